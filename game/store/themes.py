"""Finding themes."""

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


def shipped_themes() -> dict[str, Theme]:
    """By file name. They are known to be UTF-8, so the menu need not wait for `decode`."""
    themes = {}
    for path in _files(paths.shipped("assets")):
        # In the portable folder, a teacher may have added one of their own.
        with suppress(MazerunError, UnicodeError):
            themes[path.stem.lower()] = read_theme(read_file(path, _MAX_THEME).decode())
    return themes


def load_themes() -> tuple[dict[str, Theme], list[str]]:
    """The shipped themes and the user's, and a message for each broken one."""
    themes, problems = shipped_themes(), []
    added = [path for path in _files(paths.shipped("assets")) if path.stem.lower() not in themes]
    for path in added + _files(paths.home()):
        try:
            themes[path.stem.lower()] = read_theme(decode(read_file(path, _MAX_THEME)).text)
        except MazerunError as error:
            problems.append(tr("The theme {name} was skipped: {why}", name=path.name, why=error))
    return themes, problems


def theme_names() -> list[str]:
    return [path.stem.lower() for path in _files(paths.shipped("assets")) + _files(paths.home())]


def _files(parent: Path) -> list[Path]:
    try:
        return sorted((parent / "themes").glob("*.toml"))
    except OSError:
        return []
