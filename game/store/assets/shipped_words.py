"""The names and lines of shipped levels, packs and themes, as shown. English is what is stored."""

import tomllib
from contextlib import suppress
from functools import cache

from game.errors import MazerunError
from game.formats.level.codes import title_of
from game.language import look_up
from game.maze.level import Level
from game.store import paths
from game.store.files import MEGABYTE, read_file

LEVEL, ABOUT, PACK, THEME = "level", "level's line", "pack", "theme"
"""Their contexts in a language's file."""


@cache
def shipped_levels() -> frozenset[tuple[str, str]]:
    """Gives the name and the description of each shipped level."""
    found = set()
    for path in paths.shipped("levels").glob("*/*.toml"):
        # In the portable folder, a teacher may have added levels of their own.
        with suppress(MazerunError, ValueError, RecursionError):
            keys = tomllib.loads(read_file(path, MEGABYTE).decode())
            found.add((str(keys.get("name")), str(keys.get("description", ""))))
    return frozenset(found)


def level_title(level: Level) -> str:
    """Somebody's own level keeps its name, even if a shipped one has it too."""
    name = look_up(LEVEL, level.name)
    if name != level.name and (level.name, level.description) in shipped_levels():
        return name
    return title_of(level)


def level_description(level: Level) -> str:
    return look_up(ABOUT, level.description)


def pack_title(name: str) -> str:
    return look_up(PACK, name)


def stored_title(name: str) -> str:
    """Translates the name by which a record or a round knows its level or its pack."""
    return pack_title(look_up(LEVEL, name))


def theme_title(name: str) -> str:
    return look_up(THEME, name)
