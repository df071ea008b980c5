"""Each screen is a scene. `pyproject.toml` says which folders of them may open which."""

from importlib import import_module
from pkgutil import walk_packages


def load_all() -> None:
    """Import every screen in the background, so that no later frame waits for a disk."""
    for module in walk_packages(__path__, f"{__name__}."):
        import_module(module.name)
