"""A maze for paper, in cell units: its walls, symbols and legend. SVG and PNG both draw this."""

import math
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.formats.drawing.strict import DOOR_MARKS, KEY_MARKS
from game.formats.level.codes import title_of, write_code
from game.formats.text.clean import printable
from game.language import tr
from game.maze.grid import DOWN, LEFT, RIGHT, UP, VECTOR, Direction
from game.maze.maze import Maze

Span = tuple[int, int, int]
"""A row or column, and where a run along it begins and ends."""

ROUTE_COLOUR = "#d6452c"


def _spans(lines: Iterable[bytes]) -> Iterator[Span]:
    for index, flags in enumerate(lines):
        yield from ((index, *run.span()) for run in re.finditer(b"\1+", flags))


def _wall_flags(lines: list[bytes], before: int, after: int) -> Iterator[bytes]:
    """The walls between rows (or columns) of cells. None stands between two solid cells."""
    closed = [
        bytes(bool(cell) and not cell & side for cell in range(256)) for side in (before, after)
    ]
    size = len(lines[0])
    padded = [bytes(size), *lines, bytes(size)]
    for index in range(len(lines) + 1):
        first = int.from_bytes(padded[index].translate(closed[1]))
        second = int.from_bytes(padded[index + 1].translate(closed[0]))
        yield (first | second).to_bytes(size)


def _rows(maze: Maze) -> list[bytes]:
    return [maze.cells[at : at + maze.width] for at in range(0, len(maze.cells), maze.width)]


def level_flags(maze: Maze) -> Iterator[bytes]:
    return _wall_flags(_rows(maze), UP, DOWN)


def upright_flags(maze: Maze) -> Iterator[bytes]:
    return _wall_flags([maze.cells[x :: maze.width] for x in range(maze.width)], LEFT, RIGHT)


def level_walls(maze: Maze) -> Iterator[Span]:
    return _spans(level_flags(maze))


def upright_walls(maze: Maze) -> Iterator[Span]:
    return _spans(upright_flags(maze))


def solid_spans(maze: Maze) -> Iterator[Span]:
    """Cells to fill in. The outside of a shape stays blank."""
    if not maze.level.shape:
        yield from _spans(row.translate(b"\1" + bytes(255)) for row in _rows(maze))


def caption(maze: Maze) -> str:
    parts = dict.fromkeys([title_of(maze.level), write_code(maze.level), maze.level.author])
    return printable("  ·  ".join(filter(None, parts)), 90)


Corners = tuple[tuple[float, float], ...]
_RING = tuple(
    (0.36 * math.cos(math.tau * n / 24), 0.36 * math.sin(math.tau * n / 24)) for n in range(24)
)
_TAG = (
    (-0.42, -0.26),
    (0.04, -0.26),
    (0.08, -0.07),
    (0.44, -0.07),
    (0.44, 0.2),
    (0.34, 0.2),
    (0.34, 0.07),
    (0.28, 0.07),
    (0.28, 0.16),
    (0.2, 0.16),
    (0.2, 0.07),
    (0.08, 0.07),
    (0.04, 0.26),
    (-0.42, 0.26),
)
_DOOR = (
    (-0.34, 0.38),
    (-0.34, -0.16),
    (-0.2, -0.34),
    (0, -0.4),
    (0.2, -0.34),
    (0.34, -0.16),
    (0.34, 0.38),
)
_WEDGE = (
    (-0.38, 0),
    (0.16, -0.3),
    (0.38, -0.06),
    (-0.38, 0),
    (0.38, -0.06),
    (0.38, 0.24),
    (-0.38, 0.28),
)
_ARROW = ((-0.34, -0.09), (0, -0.09), (0, -0.28), (0.36, 0), (0, 0.28), (0, 0.09), (-0.34, 0.09))


class Symbol(NamedTuple):
    """Black and white, so that it survives a photocopier."""

    outline: Corners
    text: str = ""
    filled: bool = False
    text_at: float = 0
    """How far right of the middle its text is."""

    @property
    def type_size(self) -> float:
        return 0.44 if self.text_at else 0.55 if len(self.text) < 2 else 0.9 / len(self.text)


def _key(number: int) -> Symbol:
    return Symbol(_TAG, KEY_MARKS[number], text_at=-0.18)


def _door(number: int) -> Symbol:
    return Symbol(_DOOR, DOOR_MARKS[number], filled=True)


def _gate(way: Direction) -> Symbol:
    dx, dy = VECTOR[way]
    return Symbol(tuple((x * dx - y * dy, x * dy + y * dx) for x, y in _ARROW), filled=True)


def symbols(maze: Maze) -> dict[int, Symbol]:
    found = {
        pad: Symbol(_RING, str(number)) for number, pair in enumerate(maze.pairs, 1) for pad in pair
    }
    found |= dict.fromkeys(maze.pieces.cheese, Symbol(_WEDGE))
    found |= {cell: _gate(way) for cell, way in maze.pieces.gates}
    for number, (key, *doors) in enumerate(maze.pieces.keys):
        found |= {key: _key(number)} | dict.fromkeys(doors, _door(number))
    return found | dict.fromkeys(maze.exits, Symbol(_RING, "E")) | {maze.start: Symbol(_RING, "S")}


def legend(maze: Maze) -> list[tuple[Symbol, str]]:
    pieces = maze.pieces
    entries = (
        (True, Symbol(_RING, "S"), tr("Start here")),
        (True, Symbol(_RING, "E"), tr("Finish here")),
        (pieces.keys, _key(0), tr("A key opens the doors with its letter")),
        (pieces.keys, _door(0), tr("A door: fetch its key first")),
        (pieces.cheese, Symbol(_WEDGE), tr("Collect all the cheese before you finish")),
        (pieces.gates, _gate(RIGHT), tr("A gate: pass only this way")),
        (maze.pairs, Symbol(_RING, "1"), tr("Jump to the same number")),
    )
    return [(symbol, text) for wanted, symbol, text in entries if wanted]


class Sheet(NamedTuple):
    """Where things go. The maze's top-left corner is at (0, 0)."""

    margin: float
    width: float
    height: float
    caption_size: float
    caption_y: float
    legend_size: float
    legend: list[tuple[Symbol, str, float, float]]
    """Each entry with the centre of its symbol."""


def lay_out(maze: Maze, with_legend: bool) -> Sheet:
    margin, entries = max(0.5, maze.width / 50), legend(maze) if with_legend else []
    size = min(max(maze.width, maze.height) / 30, maze.width * 1.6 / (len(caption(maze)) or 1))
    small, top = maze.width / 46, maze.height + margin + 2 * size
    placed = [
        (symbol, text, small + at % 2 * maze.width / 2, top + small * (0.6 + 2.2 * (at // 2)))
        for at, (symbol, text) in enumerate(entries)
    ]
    height = top + margin + 2.2 * small * math.ceil(len(entries) / 2)
    return Sheet(margin, maze.width + 2 * margin, height, size, top - size, small, placed)
