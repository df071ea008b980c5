"""A picture of a maze as a level, with whatever is in doubt about it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from game.formats.export import paper
from game.formats.picture.grid import grids_of
from game.formats.picture.ink import Ink, inks_of
from game.formats.picture.marks import Marks, marks_of, points_of
from game.formats.picture.plan import Plan, plan_of
from game.formats.picture.regions import rooms
from game.language import tr
from game.maze.editing.fitting import fitted, sound
from game.maze.grid import Point, show
from game.maze.level import MAX_SIDE, Level
from game.maze.piece_kinds import FIGURES, PieceKind

_THRESHOLDS = (50, 30, 70, 18)
"""The strengths from which a pixel counts as wall: faint lines need less, and grey cells more."""


class PicturedMaze(NamedTuple):
    """This is one way to read a picture as a maze."""

    plan: Plan
    marks: Marks
    ink: Ink

    @property
    def unclear(self) -> list[Point]:
        """Returns the cells whose walls or marks could not be made out."""
        symbols = self.marks.symbols
        odd = [*symbols[paper.START][1:], *self.marks.unknown]
        for symbol, points in symbols.items():
            if symbol.text.isdigit() and len(points) != 2:
                odd += points
        drawn = {point for figure in FIGURES for point in symbols[paper.piece_symbol(figure)]}
        odd += drawn.difference(_with_pieces(Level(), self.marks).piece_points())
        plan = self.plan
        if not (self.marks.printed or plan.grid.blocks):
            # In another program's maze, a few filled cells are more likely marks than rock.
            if plan.solid.sum() <= 4 + 0.02 * plan.floor.sum():
                odd += points_of(plan.solid, plan)
            if plan.openings.sum() > 6 and len(gaps := _gaps(plan, [])) != 2:
                odd += gaps
        return sorted({*odd, *points_of(plan.unclear, plan)})

    def ends(self) -> tuple[list[Point], list[Point]]:
        """Returns the cells that may be the start, and the exits."""
        starts, exits = (self.marks.symbols[end] for end in (paper.START, paper.EXIT))
        if starts and exits:
            return starts, exits
        dots, gaps = self.marks.dots, _gaps(self.plan, [*starts, *exits, *self.marks.dots])
        if starts or exits:
            return starts or dots or gaps, exits or dots or gaps
        found = dots if len(dots) > 1 else gaps + dots if dots else gaps
        return (found[:-1], found[-1:]) if len(found) > 1 else (found, [])

    @property
    def _has_both_marks(self) -> bool:
        return bool(self.marks.symbols[paper.START] and self.marks.symbols[paper.EXIT])

    def doubtful_ends(self) -> list[Point]:
        """Returns the cells that could be the start or the exit, if there are too many."""
        starts, exits = self.ends()
        unused = [] if self._has_both_marks else sorted(set(self.marks.dots) - {*starts, *exits})
        return [*starts, *exits, *unused] if len(starts) > 1 or unused else []

    def doubts(self) -> list[str]:
        found = []
        if cells := self.unclear:
            places = ", ".join(map(show, cells[:4])) + (" …" if cells[4:] else "")
            found.append(tr("Walls or marks are unclear at {cells}.", cells=places))
        if self.doubtful_ends() or (self.marks.printed and not self._has_both_marks):
            found.append(tr("It is not clear where the start and the exit are."))
        if not self.marks.printed and self.plan.largest_room < 0.8 * self.plan.floor.sum():
            found.append(tr("Much of it is walled off from the rest."))
        if self.plan.grid.crowded:
            found.append(tr("It holds more than one drawing, and only the largest was read."))
        if _has_lost_lines(self.plan, self.ink):
            found.append(tr("Its lines are so thin that some may be missing."))
        return found

    @property
    def rank(self) -> tuple[bool, float]:
        """Of two ways to read one picture, the likelier has the higher rank.

        The usual rival of the right way is the one that takes the floor for the walls.
        """
        plan, across = self.plan, self.plan.grid.across
        cells = plan.floor.sum()
        faults = (
            5 * len(self.unclear) / cells
            + 0.1 * len(self.doubts())
            + 0.35 * (across.wall > 0.6 * across.pitch)
            + 0.5 * plan.is_ringed
            + 0.3 * plan.has_thick_border
            + 0.1 * self.ink.fills_border
            + 0.1 * (across.is_uneven or plan.grid.down.is_uneven)
            + 0.02 * (not plan.grid.blocks)
            + 0.15 * (not self.ink.is_dark)
        )
        has_ends = all(self.ends()) and not self.doubts() and not self.ink.fills_border
        merits = plan.largest_room / cells + self.ink.contrast + 0.25 * (has_ends and cells >= 16)
        return self.marks.printed, float(merits - faults)

    @property
    def is_likely(self) -> bool:
        """Says whether it is a maze at all. Small letters can fall on a grid by chance."""
        cells, doubts = self.plan.floor.sum(), len(self.doubts())
        pitch, closed = self.plan.grid.across.pitch, not self.plan.openings.any()
        # Seen as floor, letters are rooms in a solid margin.
        flimsy = (cells < 400 and pitch < 4) or (closed and self.ink.fills_border)
        by_chance = doubts > 2 or (doubts and flimsy) or (self.unclear and pitch < 2)
        clear = len(self.unclear) <= 0.15 * cells and not by_chance
        return bool(self.marks.printed or (clear and self.plan.has_corridors))

    @property
    def may_be_askew(self) -> bool:
        """Says whether straightening could clear its doubts. Some it would only hide."""
        return bool(self.unclear) and not (
            self.plan.grid.crowded or _has_lost_lines(self.plan, self.ink)
        )

    @property
    def is_beyond_doubt(self) -> bool:
        """Says whether no other reading need be tried, such as with colours swapped."""
        plan, across = self.plan, self.plan.grid.across
        # In a huge maze, a few unclear cells are symbols that no other way would show better.
        if 0 < len(self.unclear) < plan.largest_room / 2000:
            return True
        whole = self.marks.printed or plan.largest_room == plan.floor.sum()
        thin = 0 < across.wall < across.pitch / 3
        return bool(whole and thin and not plan.is_ringed and not self.doubts())

    def level(self, level: Level) -> Level:
        """Returns the given level, with this maze in it."""
        height, width = self.plan.floor[self.plan.box].shape
        level = sound(replace(level, width=width, height=height, layout=self.plan.layout()))
        starts, exits = self.ends()
        floor = [level.start_point(), *level.exit_points()]
        start = (starts or [point for point in floor if point not in exits] or floor)[0]
        exits = exits or [point for point in floor if point != start][-1:]
        return fitted(_with_pieces(replace(level, start=start, exits=tuple(exits)), self.marks))


def maze_in(image: Image.Image) -> PicturedMaze | None:
    """Finds the likeliest maze in a picture whose lines are level and upright."""
    best = None
    for ink in inks_of(image):
        for found in _readings(ink):
            if not best or found.rank > best.rank:
                best = found
            if best is found and found.is_beyond_doubt:
                return best
        if best and best.marks.printed:
            break
    return best


def _readings(ink: Ink) -> Iterator[PicturedMaze]:
    for threshold in _THRESHOLDS:
        for grid in grids_of(ink.strength > threshold):
            if max(len(grid.across.lines), len(grid.down.lines)) > 2 * MAX_SIDE:
                continue
            plan = plan_of(ink, grid)
            if plan.unclear.sum() >= 0.4 * plan.floor.sum() or not (marks := marks_of(ink, plan)):
                continue
            found = PicturedMaze(plan, marks, ink)
            if found.is_likely:
                yield found
                if not found.unclear:
                    break


def _gaps(plan: Plan, marked: list[Point]) -> list[Point]:
    """Returns the first cell of each gap in the outer wall, but for the gaps that are marked."""
    right, down = plan.passages
    cells = plan.openings
    gap = rooms(right & cells[:, 1:] & cells[:, :-1], down & cells[1:] & cells[:-1])[plan.box]
    firsts = {gap[y, x]: (x, y) for x, y in reversed(points_of(cells, plan))}
    if len(firsts) == 1:
        return [point for point in points_of(cells, plan) if point not in marked][:2]
    taken = {gap[y, x] for x, y in marked}
    return [firsts[one] for one in sorted(firsts) if one not in taken]


def _has_lost_lines(plan: Plan, ink: Ink) -> bool:
    """Shrinking a picture without smoothing it can drop a whole line of walls one pixel thick."""
    rows, columns = plan.box
    for axis, walls in (
        (plan.grid.across, plan.upright[rows, columns.start - 1 : columns.stop]),
        (plan.grid.down, plan.level[rows.start - 1 : rows.stop, columns].T),
    ):
        uneven = abs(axis.pitch - round(axis.pitch)) > 0.01
        if 0 < axis.wall < 1.2 and uneven and not np.all(walls.any(axis=0)):
            return not ink.is_smoothed
    return False


def _with_pieces(level: Level, marks: Marks) -> Level:
    found = marks.symbols
    pads = sorted((int(one.text), found[one]) for one in found if one.text.isdigit())

    def gathered(kind: PieceKind, _: object) -> tuple[Any, ...]:
        return kind.gather(lambda figure: found[paper.piece_symbol(figure)])[: kind.most]

    portals = tuple((pair[0], pair[1]) for _, pair in pads if len(pair) == 2)
    return replace(level.with_pieces(gathered), portals=portals)
