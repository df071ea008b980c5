"""Finding themes."""

import re
from contextlib import suppress
from pathlib import Path

from game.errors import MazerunError
from game.formats.text.decoding import decode
from game.formats.theme_file import Theme, read_theme
from game.language import tr
from game.store import paths
from game.store.files import read_file

DEFAULT_THEME = "hedge"
_MAX_THEME = 16 * 1024
_SUFFIX = re.compile(r"\.toml(\.txt)?$", re.IGNORECASE)
"""Notepad adds .txt unasked."""


def shipped_themes() -> dict[str, Theme]:
    """Reads them by file name. They are UTF-8, so the menu need not wait for `decode`."""
    themes = {}
    for path in _files(paths.shipped("assets")):
        # In the portable folder, a teacher may have added one of their own.
        with suppress(MazerunError, UnicodeError):
            themes[_name_of(path)] = read_theme(read_file(path, _MAX_THEME).decode())
    return themes


def load_themes() -> tuple[dict[str, Theme], list[str]]:
    """Returns the shipped themes and the user's, and a message for each broken one."""
    themes, problems = shipped_themes(), []
    added = [path for path in _files(paths.shipped("assets")) if _name_of(path) not in themes]
    for path in added + _files(paths.home()):
        try:
            themes[_name_of(path)] = read_theme(decode(read_file(path, _MAX_THEME)).text)
        except MazerunError as error:
            problems.append(tr("The theme {name} was skipped: {why}", name=path.name, why=error))
    return themes, problems


def theme_names() -> list[str]:
    return [_name_of(path) for path in _files(paths.shipped("assets")) + _files(paths.home())]


def _name_of(path: Path) -> str:
    return _SUFFIX.sub("", path.name).lower()


def _files(parent: Path) -> list[Path]:
    try:
        return sorted(path for path in (parent / "themes").iterdir() if _SUFFIX.search(path.name))
    except OSError:
        return []
