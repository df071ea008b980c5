"""A maze for paper, in cell units: its walls, symbols and legend. SVG and PNG both draw this."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from game.formats.level.codes import title_of, write_code
from game.formats.text.clean import printable
from game.language import isolated, tr
from game.maze.directions import directions
from game.maze.grid import DIRECTIONS, DOWN, LEFT, RIGHT, UP, VECTOR
from game.maze.maze import Maze
from game.maze.piece_kinds import CHEESE, DOOR, GATE, KEY, KIND_OF, MINOTAUR, Figure, Part
from game.rules.time_text import fewest_steps

Span = tuple[int, int, int]
"""A row or column, and where a run along it begins and ends."""

ROUTE_COLOUR = "#d6452c"
_BETWEEN = "  ·  "


def _spans(lines: Iterable[bytes]) -> Iterator[Span]:
    for index, flags in enumerate(lines):
        yield from ((index, *run.span()) for run in re.finditer(b"\1+", flags))


def _wall_flags(lines: list[bytes], before: int, after: int) -> Iterator[bytes]:
    """Yields the walls between rows (or columns) of cells. None stands between two solid cells."""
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
    """Yields the cells to fill in. The outside of a shape stays blank."""
    if not maze.level.shape:
        yield from _spans(row.translate(b"\1" + bytes(255)) for row in _rows(maze))


def floor_spans(maze: Maze) -> Iterator[Span]:
    return _spans(row.translate(b"\0" + b"\1" * 255) for row in _rows(maze))


def caption(maze: Maze) -> str:
    parts = dict.fromkeys([title_of(maze.level), write_code(maze.level), maze.level.author])
    line = printable(_BETWEEN.join(filter(None, parts)), 90)
    return _BETWEEN.join(map(isolated, line.split(_BETWEEN)))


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
_HALF_A_BULL = (
    (0.16, -0.14), (0.28, -0.22), (0.3, -0.42), (0.42, -0.2), (0.25, 0.0), (0.2, 0.3), (0.1, 0.4),
)  # fmt: skip
_BULL = (*_HALF_A_BULL, *((-x, y) for x, y in reversed(_HALF_A_BULL)))
_ARROW = ((-0.34, -0.09), (0, -0.09), (0, -0.28), (0.36, 0), (0, 0.28), (0, 0.09), (-0.34, 0.09))


class Symbol(NamedTuple):
    """A symbol is black and white, so that it survives a photocopier."""

    outline: Corners
    text: str = ""
    filled: bool = False
    text_at: float = 0
    """How far right of the middle its text is."""

    @property
    def type_size(self) -> float:
        return 0.44 if self.text_at else 0.55 if len(self.text) < 2 else 0.9 / len(self.text)


START, EXIT = Symbol(_RING, "S"), Symbol(_RING, "E")


def pad_symbol(number: int) -> Symbol:
    return Symbol(_RING, str(number))


def _arrow(gate: Figure) -> Symbol:
    dx, dy = VECTOR[DIRECTIONS[gate.number]]
    return Symbol(tuple((x * dx - y * dy, x * dy + y * dx) for x, y in _ARROW), filled=True)


_PIECE_SYMBOLS: dict[Part, Callable[[Figure], Symbol]] = {
    KEY: lambda key: Symbol(_TAG, key.mark, text_at=-0.18),
    DOOR: lambda door: Symbol(_DOOR, door.mark, filled=True),
    CHEESE: lambda _: Symbol(_WEDGE),
    GATE: _arrow,
    MINOTAUR: lambda _: Symbol(_BULL, filled=True),
}


def piece_symbol(figure: Figure) -> Symbol:
    return _PIECE_SYMBOLS[figure.part](figure)


def symbols(maze: Maze) -> dict[int, Symbol]:
    found = {pad: pad_symbol(number) for number, pair in enumerate(maze.pairs, 1) for pad in pair}
    found |= {cell: piece_symbol(figure) for cell, figure in maze.pieces.figures().items()}
    return found | dict.fromkeys(maze.exits, EXIT) | {maze.start: START}


def notes(maze: Maze, solution: bool) -> list[str]:
    """Gives the paragraphs under the legend of a maze that goes by turns."""
    found = scores(maze, solution)
    return [*found[:1], *rules(maze), *found[1:]]


def scores(maze: Maze, solution: bool) -> list[str]:
    """Gives the fewest steps of a maze that goes by turns, and with its solution, the moves."""
    if not maze.by_turns:
        return []
    moves = solution and directions(maze, (*"↑→↓←", tr("wait") + "\xa0"))
    return [fewest_steps(maze.route_steps), *([moves] if moves else [])]


def rules(maze: Maze) -> list[str]:
    if maze.minotaur is None:
        return []
    return [tr("You may wait, which counts as a step. Walls stop him too.")]


def legend(maze: Maze) -> list[tuple[Symbol, str]]:
    parts = (part for part, kind in KIND_OF.items() if maze.pieces.of(kind))
    entries = [(START, tr("Start here")), (EXIT, tr("Finish here"))]
    entries += [(piece_symbol(Figure(part, part.shown)), part.legend()) for part in parts]
    return [*entries, (pad_symbol(1), tr("Jump to the same number"))] if maze.pairs else entries
