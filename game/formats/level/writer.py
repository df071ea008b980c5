"""Level files as the game writes them. Every level reads back equal."""

import json
from collections.abc import Iterator
from decimal import Decimal

from game.formats.drawing.writer import layout_text, marked_drawing
from game.formats.level.keys import KEYS, LEVEL_FORMAT
from game.maze.grid import show
from game.maze.level import PIECE_KEYS, Level, Share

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
_MARKED = ("start", "exit", "portals", *PIECE_KEYS)


def write_level(level: Level) -> str:
    picture = _HOW_TO_DRAW
    if level.drawn:
        drawing, level = marked_drawing(level)
        picture = f"drawing = '''\n{drawing}'''\n"
    elif level.layout:
        picture = f"shape = '''\n{layout_text(level)}'''\n"
    return "\n".join([f"{_HEAD}format = {LEVEL_FORMAT}", *_lines(level), "", picture])


def _lines(level: Level) -> Iterator[str]:
    for key in KEYS.values():
        value, note = getattr(level, key.field), f"  # {key.note}" if key.note else ""
        if key.name in _FIRST_OF_GROUP:
            yield ""
        if level.layout and key.name in ("width", "height"):
            continue
        if key.name == "exit" and len(value) == 1:
            value = value[0]
        if value:
            yield f"{key.name} = {_value(value)}{note}"
        elif not (level.drawn and key.name in _MARKED):
            sample = show(level.exit_points()[0]) if key.name == "exit" else key.sample
            yield f"# {key.name} = {sample}{note}"


def _value(value: object) -> str:
    if isinstance(value, Share):
        decimals = len(str(value.whole)) - len("100")
        return f'"{Decimal(value.parts).scaleb(-decimals):f}%"'
    # JSON's strings and lists are TOML's too, but for this one character.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
