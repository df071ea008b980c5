"""Level files as the game writes them. Every level reads back equal."""

import json
from collections.abc import Iterator
from decimal import Decimal

from game.formats.drawing.writer import marked_drawing, shape_rows, text_of
from game.formats.level.keys import KEYS, LEVEL_FORMAT, PICTURE_KEYS
from game.maze.grid import show
from game.maze.level import Level, Share
from game.maze.piece_kinds import PIECE_KEYS

_HEAD = """\
# A Mazerun level. Change a line, save, and the open game shows the change.
# A line that starts with # is a note. Remove the # to switch a setting on.
"""
_HOW_TO_DRAW = """\
# To draw the maze yourself, remove width and height and switch these lines on.
# drawing = '''
# +--+--+--+
# |S    |  |
# +--+  +  +
# |E       |
# +--+--+--+
# '''
"""
_FIRST_OF_GROUP = ("width", "remove_walls")
MARKED = ("start", "exit", "portals", *PIECE_KEYS)
"""The keys that marks in a drawing can stand for."""


def write_level(level: Level) -> str:
    settings = settings_of(level)
    picture = [line for key in PICTURE_KEYS for line in settings.get(key, ())]
    head = [f"{_HEAD}format = {LEVEL_FORMAT}", *_lines(level, settings), ""]
    return text_of(head + (picture or _HOW_TO_DRAW.splitlines()))


def settings_of(level: Level) -> dict[str, list[str]]:
    """Returns the lines that set each key that the level needs."""
    settings = {}
    if level.drawn:
        rows, level = marked_drawing(level)
        settings["drawing"] = ["drawing = '''", *rows, "'''"]
    if level.shape:
        settings["shape"] = ["shape = '''", *shape_rows(level), "'''"]
    for key in KEYS.values():
        value = key.written(getattr(level, key.field))
        if value and not (level.layout and key.name in ("width", "height")):
            value = value[0] if key.name == "exit" and len(value) == 1 else value
            settings[key.name] = [f"{key.name} = {_value(value)}"]
    return settings


def _lines(level: Level, settings: dict[str, list[str]]) -> Iterator[str]:
    for key in KEYS.values():
        note = f"  # {key.note}" if key.note else ""
        if key.name in _FIRST_OF_GROUP:
            yield ""
        if key.name in settings:
            yield settings[key.name][0] + note
        elif key.sample and not (level.drawn and key.name in MARKED):
            sample = show(level.exit_points()[0]) if key.name == "exit" else key.sample
            yield f"# {key.name} = {sample}{note}"


def _value(value: object) -> str:
    if isinstance(value, Share):
        decimals = len(str(value.whole)) - len("100")
        return f'"{Decimal(value.parts).scaleb(-decimals):f}%"'
    # JSON's strings and lists are TOML's too, but for this one character.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
