"""Level files as the game writes them."""

import json

from game.formats.level.reader import LEVEL_FORMAT
from game.maze.level import Level

_TEMPLATE = """\
# A Mazerun level. Change a line, save, and the open game shows the change.
# A line that starts with # is a note. Remove the # to switch a setting on.
format = {format}
name = {name}
# author = "Class 4b"
# description = "A line that is shown before the first step."

width = {level.width}
height = {level.height}
seed = {seed}  # any word; without this line the maze is new each time

{extras}
# portals = [[[3, 0], [0, 3]]]  # pads placed by hand, as [x, y] from the top-left
# start = [0, 0]
# exit = [{last_x}, {last_y}]
# time_limit = 90  # seconds
# theme = "hedge"  # or blueprint, neon, contrast, paper

# To draw the maze yourself, remove width and height and switch these lines on.
# drawing = '''
# +--+--+--+
# |S    |  |
# +--+  +  +
# |E       |
# +--+--+--+
# '''
"""
_EXTRAS = (
    ("remove_walls", 3, 'makes loops; a count, or a share such as "5%"'),
    ("add_walls", 2, "closes loops, then side branches"),
    ("teleports", 1, "pairs of pads in dead ends"),
    ("sight", 5, "how many cells the runner can see"),
)


def _quote(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "")


def write_level(level: Level) -> str:
    """A commented file for a seeded level that a maze code could describe."""
    extras = (
        f"{'' if getattr(level, key) else '# '}{key} = {getattr(level, key) or sample}  # {note}"
        for key, sample, note in _EXTRAS
    )
    return _TEMPLATE.format(
        format=LEVEL_FORMAT,
        level=level,
        name=_quote(level.name),
        seed=_quote(level.seed or ""),
        extras="\n".join(extras),
        last_x=level.width - 1,
        last_y=level.height - 1,
    )
