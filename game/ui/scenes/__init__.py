"""The screens. A folder's screens open each other, and those of the folders below it."""

from importlib import import_module
from pkgutil import walk_packages


def load_all() -> None:
    """For the background, so that no later frame waits for a disk or a share."""
    for module in walk_packages(__path__, f"{__name__}."):
        import_module(module.name)
