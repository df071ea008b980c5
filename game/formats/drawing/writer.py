"""Mazes as drawings that load back the same."""

from dataclasses import replace

from game.formats.drawing.cells import is_spaced
from game.formats.drawing.strict import CHEESE_MARK, DIGITS, GATE_MARKS, KEY_MARKS
from game.language import tr
from game.maze.grid import DOWN, RIGHT, SOLID, Point
from game.maze.level import LayoutKind, Level, asked
from game.maze.maze import Maze
from game.maze.pieces import Pieces
from game.maze.sides import solid_cells
from game.memory import warm_memory

_PAD_ORDER = DIGITS[1:] + DIGITS[0]
_MOST_WIDE_CELLS = 2_000_000
"""A larger level is drawn half as wide, since each copy of its text would hold up the window."""


def maze_text(maze: Maze, solution: bool = False, as_toml: bool = False) -> str:
    """A bare drawing, unless TOML is asked for or is needed for what cannot be drawn."""
    values = {key: getattr(maze.level, key) for key in ("sight", "time_limit")}
    settings = "".join(f"{key} = {value}\n" for key, value in values.items() if value)
    drawing = text_of(_drawing(maze, solution))
    return f"{settings}drawing = '''\n{drawing}'''\n" if settings or as_toml else drawing


def text_of(lines: list[str]) -> str:
    """Drawings stay in rows until the last moment, since each copy of a huge one is a long call."""
    warm_memory(sum(map(len, lines)))
    return "\n".join([*lines, ""])


def _drawing(maze: Maze, solution: bool) -> list[str]:
    marks: dict[int, str] = {}
    if solution:
        for cell, way in maze.route():
            marks[cell] = marks[maze.beside(cell, way)] = "."
    for digit, pair in zip(_PAD_ORDER, maze.pairs, strict=False):
        marks |= dict.fromkeys(pair, digit)
    marks |= piece_marks(maze.pieces) | dict.fromkeys(maze.exits, "E") | {maze.start: "S"}
    points = {maze.point(cell): mark for cell, mark in marks.items()}
    layout = maze.level.layout
    if (
        layout
        and layout.kind is LayoutKind.BLOCKS
        and not maze.level.add_walls
        and 0 in maze.cells
        and (not maze.pieces or _has_a_border(maze.level))
    ):
        return _blocks(solid_cells(maze.cells), maze.width, points)
    return _lines(maze.cells, maze.width, points)


def piece_marks(pieces: Pieces) -> dict[int, str]:
    arrows = {way: mark for mark, way in GATE_MARKS.items()}
    marks = dict.fromkeys(pieces.cheese, CHEESE_MARK)
    marks |= {cell: arrows[way.name.lower()] for cell, way in pieces.gates}  # type: ignore[index]
    for mark, (key, *doors) in zip(KEY_MARKS, pieces.keys, strict=False):
        marks |= {key: mark} | dict.fromkeys(doors, mark.upper())
    return marks


def text_warnings(maze: Maze) -> list[str]:
    """What a drawing of this maze leaves out."""
    lost = len(maze.pairs) - len(DIGITS)
    return (
        [tr("a drawing holds ten teleport pairs, which leaves out {lost}", lost=lost)]
        if lost > 0
        else []
    )


def marked_drawing(level: Level) -> tuple[list[str], Level]:
    """A level's drawing with the marks that read back the same, and the level without those."""
    assert level.layout
    marks = {level.start: "S"} if level.start else {}
    rest = replace(level, start=None)
    if list(level.exits) == sorted(level.exits, key=level.cell):
        marks |= dict.fromkeys(level.exits, "E")
        rest = replace(rest, exits=())
    for digit, (first, second) in zip(DIGITS[1:], level.portals, strict=False):
        if level.cell(first) > level.cell(second):
            break
        marks |= dict.fromkeys((first, second), digit)
        rest = replace(rest, portals=rest.portals[1:])
    pieces = Pieces.placed_in(level)
    lists = [*(lock[1:] for lock in pieces.keys), pieces.cheese, tuple(dict(pieces.gates))]
    if all(list(one) == sorted(one) for one in lists) and _has_a_border(level):
        marks |= {level.point(cell): mark for cell, mark in piece_marks(pieces).items()}
        rest = replace(
            rest, keys=asked(level.keys), cheese=asked(level.cheese), gates=asked(level.gates)
        )
    cells = level.layout.cells
    if level.layout.kind is LayoutKind.LINES:
        return _lines(cells, level.width, marks, 2 if len(cells) > _MOST_WIDE_CELLS else 4), rest
    return _blocks(cells, level.width, marks), rest


def _has_a_border(level: Level) -> bool:
    """Letters in a top or bottom row of blocks could be taken for a title."""
    assert level.layout
    rows = level.floor()[: level.width] + level.floor()[-level.width :]
    return level.layout.kind is LayoutKind.LINES or 1 not in rows


def layout_rows(level: Level) -> list[str]:
    """A level's shape or drawing, without its marks."""
    assert level.layout
    cells, width = level.layout.cells, level.width
    if level.layout.kind is LayoutKind.LINES:
        return _lines(cells, width, {})
    solid, floor = ".#" if level.layout.kind is LayoutKind.SHAPE else "#."
    return _rows(cells, width, SOLID, solid, floor)


def _rows(cells: bytes, width: int, bit: int, when_set: str, when_clear: str) -> list[str]:
    table = {value: when_set if value & bit else when_clear for value in range(32)}
    starts = range(0, len(cells), width)
    return [cells[at : at + width].decode("latin-1").translate(table) for at in starts]


def _stamp(rows: list[str], marks: dict[Point, str]) -> list[str]:
    marked = {y: bytearray(rows[y], "ascii") for y in {y for _, y in marks}}
    for (x, y), mark in marks.items():
        marked[y][x] = ord(mark)
    return [marked[y].decode() if y in marked else row for y, row in enumerate(rows)]


def _lines(cells: bytes, width: int, marks: dict[Point, str], pitch: int = 4) -> list[str]:
    """`pitch` is the distance from one post to the next."""
    gap, wall = " " * (pitch - 1), "-" * (pitch - 1)
    rows = ["+" + (wall + "+") * width]
    sides = _rows(cells, width, RIGHT, gap + " ", gap + "|")
    floors = _rows(cells, width, DOWN, gap + "+", wall + "+")
    for side, floor in zip(sides, floors, strict=True):
        rows += ["|" + side, "+" + floor]
    places = {(pitch * x + pitch // 2, 2 * y + 1): mark for (x, y), mark in marks.items()}
    return _stamp(rows, places)


def _blocks(cells: bytes, width: int, marks: dict[Point, str]) -> list[str]:
    rows = _rows(cells, width, SOLID, "#", " ")
    # Editors and the reader drop spaces at the edges, so open floor there is written as dots.
    open_edge = any(row[0] == " " or row[-1] == " " for row in rows)
    rows = _stamp(rows, {point: mark.replace(".", "+") for point, mark in marks.items()})
    # So is floor that would pass for the spaces between a grid's cells.
    return [row.replace(" ", ".") for row in rows] if open_edge or is_spaced(rows) else rows
