"""The openings in a drawing's outer wall."""

from collections.abc import Iterator

from game.formats.drawing.rows import usual_length
from game.formats.drawing.strict import Drawing, Opening, cell_pitch
from game.maze.grid import SOLID, VECTOR, Point
from game.maze.level import LayoutKind

_Edge = list[tuple[Point, bool]]
"""Each cell along the outer wall, clockwise, and whether the wall is open there."""


def find_openings(drawing: Drawing, rows: list[str]) -> tuple[Opening, ...]:
    """Lists the openings in reading order. A drawing with a largely open edge has no outer wall."""
    in_lines = drawing.layout.kind is LayoutKind.LINES
    edge = _edge_of_lines(drawing, rows) if in_lines else _edge_of_blocks(drawing, rows)
    width = max(x for (x, _), _ in edge) + 1
    runs = [run for run in _runs(drawing, edge) if in_lines or _leads_in(drawing, run, width)]
    share = sum(is_open for _, is_open in edge) / len(edge)
    if share > (0.5 if len(runs) <= 2 else 0.25):
        return ()
    openings = (tuple(sorted(run, key=_reading_order)) for run in runs)
    return tuple(sorted(openings, key=lambda opening: _reading_order(opening[0])))


def steps_from(drawing: Drawing, cell: Point) -> Iterator[Point]:
    """Returns the cells to which this one has a passage."""
    x, y = cell
    sides = drawing.layout.cells[y * drawing.width + x]
    return ((x + dx, y + dy) for way, (dx, dy) in VECTOR.items() if sides & way)


def _reading_order(cell: Point) -> Point:
    return cell[1], cell[0]


def _clockwise(top: _Edge, right: _Edge, bottom: _Edge, left: _Edge) -> _Edge:
    return top + right + bottom[::-1] + left[::-1]


def _edge_of_lines(drawing: Drawing, rows: list[str]) -> _Edge:
    pitch, width, height = cell_pitch(rows), drawing.width, drawing.height

    def across(y: int, row: str) -> _Edge:
        middles = (x * pitch + pitch // 2 for x in range(width))
        return [((at // pitch, y), "-" not in row[at : at + 1 + pitch % 2]) for at in middles]

    def down(x: int, at: int) -> _Edge:
        return [((x, y), row[at : at + 1] != "|") for y, row in enumerate(rows[1::2])]

    right = down(width - 1, width * pitch)
    return _clockwise(across(0, rows[0]), right, across(height - 1, rows[-1]), down(0, 0))


def _edge_of_blocks(drawing: Drawing, rows: list[str]) -> _Edge:
    """A row that sticks out does not move the outer wall, and is no opening in it."""
    width, height, cells = usual_length(rows) or drawing.width, drawing.height, drawing.layout.cells

    def is_open(x: int, y: int) -> bool:
        is_walled = x == width - 1 and "#" in rows[y][width:]
        return not (is_walled or cells[y * drawing.width + x] & SOLID)

    top, bottom = ([((x, y), is_open(x, y)) for x in range(width)] for y in (0, height - 1))
    left, right = ([((x, y), is_open(x, y)) for y in range(height)] for x in (0, width - 1))
    return _clockwise(top, right, bottom, left)


def _runs(drawing: Drawing, edge: _Edge) -> list[set[Point]]:
    """Open cells side by side are one wide opening, unless a wall stands between them."""
    first_wall = next((at for at, (_, is_open) in enumerate(edge) if not is_open), 0)
    runs: list[set[Point]] = []
    last = None
    for cell, is_open in edge[first_wall:] + edge[:first_wall]:
        if is_open and last in (cell, *steps_from(drawing, cell)):
            runs[-1].add(cell)
        elif is_open:
            runs.append({cell})
        last = cell if is_open else None
    return runs


def _leads_in(drawing: Drawing, run: set[Point], width: int) -> bool:
    """Says whether a gap leads in. A missing corner does not, nor does a short row's notch."""
    steps = (step for cell in run for step in steps_from(drawing, cell))
    return any(step not in run and step[0] < width for step in steps)
