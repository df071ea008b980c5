"""The start and exits of a drawing or shape whose author did not mark both."""

from collections.abc import Iterator
from dataclasses import replace

from game.errors import Kind, Problem
from game.formats.drawing.openings import steps_from
from game.formats.drawing.strict import Drawing, Opening
from game.language import tr
from game.maze.grid import Point, show
from game.maze.level import LayoutKind, Level


def with_ends(level: Level, drawing: Drawing) -> Level:
    """Openings stand in for the missing ends. Without any, those keep off all that is marked."""
    if (level.start and level.exits) or not level.has_room:
        return level
    return _off_the_marks(_with_openings(level, _free_openings(level, drawing)))


def missing_marks(marked: Level, level: Level) -> Iterator[Problem]:
    """Makes a note for each end of a drawing that the reader chose."""
    if not level.drawn or not level.has_room:
        return
    if not marked.start:
        cell = level.start_point()
        message = tr("no S marks the start, so it is {cell}", cell=show(cell))
        yield Problem(Kind.MISSING_MARK, message, cell=cell)
    if not marked.exits:
        cells = level.exit_points()
        shown = ", ".join(map(show, cells[:5])) + ", …" * (len(cells) > 5)
        message = tr("no E marks the exit, so it is {cell}", cell=shown)
        yield Problem(Kind.MISSING_MARK, message, cell=cells[0])


def _ends(level: Level) -> set[Point]:
    return {level.start, *level.exits} if level.start else set(level.exits)


def _taken(level: Level) -> set[Point]:
    return {*_ends(level), *level.piece_points(), *level.pad_points()}


def _free_openings(level: Level, drawing: Drawing) -> list[Opening]:
    """An opening belongs to a mark in it and, in blocks, to an end that is marked just inside."""
    taken, ends = _taken(level), _ends(level)
    near = ends if drawing.layout.kind is LayoutKind.BLOCKS else set()
    return [
        opening
        for opening in drawing.openings
        if taken.isdisjoint(opening)
        and all(near.isdisjoint(steps_from(drawing, cell)) for cell in opening)
    ]


def _with_openings(level: Level, openings: list[Opening]) -> Level:
    is_only_exit = len(openings) == 1 and not level.exits and _is_late(level, openings[0][0])
    if openings and not level.start and not is_only_exit:
        level, openings = replace(level, start=openings[0][0]), openings[1:]
    exits = sorted({opening[-1] for opening in openings}, key=level.cell)
    return replace(level, exits=level.exits or tuple(exits))


def _is_late(level: Level, cell: Point) -> bool:
    """Says whether the cell is nearer to the bottom right corner than to the top left one."""
    return 2 * sum(cell) > level.width + level.height - 2


def _off_the_marks(level: Level) -> Level:
    """An end whose usual cell holds the other end goes to the far side of the maze instead."""
    if not level.start and (usual := level.start_point()) in _taken(level):
        taken = _taken(level).union(level.exit_points())
        level = replace(level, start=_free_cell(level, taken, last=usual in level.exits))
    if not level.exits and (usual := level.exit_points()[0]) in _taken(level):
        cell = _free_cell(level, _taken(level) | {level.start_point()}, last=usual != level.start)
        level = replace(level, exits=(cell,) if cell else ())
    return level


def _free_cell(level: Level, taken: set[Point], last: bool) -> Point | None:
    """Returns the first or the last floor cell that is not taken."""
    floor = level.floor()
    at = floor.rfind(1) if last else floor.find(1)
    while at >= 0 and level.point(at) in taken:
        at = floor.rfind(1, 0, at) if last else floor.find(1, at + 1)
    return level.point(at) if at >= 0 else None
