"""The screens. A folder's screens open each other, and those of the folders below it."""

from importlib import import_module
from pkgutil import walk_packages


def load_all() -> None:
    """For the background, so that no later frame waits for a disk or a share."""
    for module in walk_packages(__path__, f"{__name__}."):
        # That one loads numpy, which most launches never need.
        if not module.name.endswith(".pictures"):
            import_module(module.name)
