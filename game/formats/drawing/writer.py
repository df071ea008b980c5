"""Mazes as drawings that load back the same."""

import textwrap
from dataclasses import replace

from game.formats.drawing.cells import is_spaced
from game.formats.drawing.strict import DIGITS
from game.language import tr
from game.maze.directions import directions
from game.maze.grid import DOWN, RIGHT, SOLID, Point
from game.maze.level import LayoutKind, Level
from game.maze.maze import Maze
from game.maze.piece_kinds import WAYS
from game.maze.pieces import Pieces
from game.maze.sides import solid_cells

_PAD_ORDER = DIGITS[1:] + DIGITS[0]


def maze_text(maze: Maze, solution: bool = False, as_toml: bool = False) -> str:
    """Writes a bare drawing, unless TOML is asked for or is needed for what cannot be drawn."""
    values = {key: getattr(maze.level, key) for key in ("sight", "time_limit")}
    settings = "".join(f"{key} = {value}\n" for key, value in values.items() if value)
    if maze.by_turns and maze.minotaur is None:
        settings += "turns = true\n"
    if solution and (moves := directions(maze, [f"{way} " for way in (*WAYS, "wait")])):
        settings += text_of([f"# {line}" for line in textwrap.wrap(f"Solution: {moves}", 78)])
    drawing = text_of(_drawing(maze, solution))
    return f"{settings}drawing = '''\n{drawing}'''\n" if settings or as_toml else drawing


def text_of(lines: list[str]) -> str:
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
    return {cell: figure.mark for cell, figure in pieces.figures().items()}


def text_warnings(maze: Maze) -> list[str]:
    """Returns what a drawing of this maze leaves out."""
    lost = len(maze.pairs) - len(DIGITS)
    return (
        [tr("a drawing holds ten teleport pairs, which leaves out {lost}", lost=lost)]
        if lost > 0
        else []
    )


def marked_drawing(level: Level) -> tuple[list[str], Level]:
    """Returns a drawing with the marks that read back the same, and the level without those."""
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
    # The keys' letters tell their order. Everything else is read back from the top left.
    in_order = replace(pieces, keys=tuple(sorted(pieces.keys))) == pieces.in_reading_order()
    if in_order and _has_a_border(level):
        marks |= {level.point(cell): mark for cell, mark in piece_marks(pieces).items()}
        rest = rest.with_pieces(lambda *_: ())
    cells = level.layout.cells
    if level.layout.kind is LayoutKind.LINES:
        return _lines(cells, level.width, marks), rest
    return _blocks(cells, level.width, marks), rest


def _has_a_border(level: Level) -> bool:
    """Letters in a top or bottom row of blocks could be taken for a title."""
    assert level.layout
    rows = level.floor()[: level.width] + level.floor()[-level.width :]
    return level.layout.kind is LayoutKind.LINES or 1 not in rows


def drawing_rows(level: Level) -> list[str]:
    """Returns a level's drawing, without its marks."""
    assert level.layout
    cells, width = level.layout.cells, level.width
    if level.layout.kind is LayoutKind.LINES:
        return _lines(cells, width, {})
    return _rows(cells, width, SOLID, "#", ".")


def shape_rows(level: Level) -> list[str]:
    """Returns a level's shape, without its marks."""
    assert level.layout
    return _rows(level.layout.cells, level.width, SOLID, ".", "#")


def _rows(cells: bytes, width: int, bit: int, when_set: str, when_clear: str) -> list[str]:
    table = {value: when_set if value & bit else when_clear for value in range(32)}
    starts = range(0, len(cells), width)
    return [cells[at : at + width].decode("latin-1").translate(table) for at in starts]


def _stamp(rows: list[str], marks: dict[Point, str]) -> list[str]:
    marked = {y: bytearray(rows[y], "ascii") for y in {y for _, y in marks}}
    for (x, y), mark in marks.items():
        marked[y][x] = ord(mark)
    return [marked[y].decode() if y in marked else row for y, row in enumerate(rows)]


def _lines(cells: bytes, width: int, marks: dict[Point, str]) -> list[str]:
    rows = ["+" + "---+" * width]
    sides = _rows(cells, width, RIGHT, "    ", "   |")
    floors = _rows(cells, width, DOWN, "   +", "---+")
    for side, floor in zip(sides, floors, strict=True):
        rows += ["|" + side, "+" + floor]
    return _stamp(rows, {(4 * x + 2, 2 * y + 1): mark for (x, y), mark in marks.items()})


def _blocks(cells: bytes, width: int, marks: dict[Point, str]) -> list[str]:
    rows = _rows(cells, width, SOLID, "#", " ")
    # Editors and the reader drop spaces at the edges, so open floor there is written as dots.
    open_edge = any(row[0] == " " or row[-1] == " " for row in rows)
    rows = _stamp(rows, {point: mark.replace(".", "+") for point, mark in marks.items()})
    # So is floor that would pass for the spaces between a grid's cells.
    return [row.replace(" ", ".") for row in rows] if open_edge or is_spaced(rows) else rows
