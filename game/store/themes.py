"""Finding themes."""

from game.errors import MazerunError
from game.formats.theme_file import Theme, read_theme
from game.language import tr
from game.store import paths
from game.store.files import read_file

DEFAULT_THEME = "hedge"
_MAX_THEME = 16 * 1024


def load_themes() -> tuple[dict[str, Theme], list[str]]:
    """The shipped themes and the user's by file name, and a message for each broken one."""
    themes, problems = {}, []
    for folder in (paths.shipped("assets") / "themes", paths.home() / "themes"):
        try:
            files = sorted(folder.glob("*.toml"))
        except OSError:
            continue
        for path in files:
            try:
                themes[path.stem.lower()] = read_theme(read_file(path, _MAX_THEME))
            except MazerunError as error:
                problems.append(
                    tr("The theme {name} was skipped: {why}", name=path.name, why=error)
                )
    return themes, problems
