"""A level: everything that is needed to build a maze, and the checks on it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from game.errors import Problem
from game.maze.grid import SOLID, Point, offsets, show

MIN_SIDE, DEFAULT_SIDE, MAX_SIDE = 2, 50, 2000
MAX_SIGHT = 2 * MAX_SIDE
MAX_SECONDS = 24 * 60 * 60

Pair = tuple[Point, Point]


class Share(NamedTuple):
    """A fraction of the walls or passages that stand at that stage."""

    parts: int
    whole: int = 100


Amount = int | Share


class LayoutKind(Enum):
    SHAPE = auto()
    LINES = auto()
    BLOCKS = auto()


@dataclass(frozen=True)
class Layout:
    """What an author drew: a byte for each cell, holding its open sides or SOLID."""

    kind: LayoutKind
    cells: bytes = field(repr=False)


_IS_FLOOR = bytes(value != SOLID for value in range(256))


@dataclass(frozen=True)
class Level:
    name: str = ""
    author: str = ""
    description: str = ""
    width: int = DEFAULT_SIDE
    height: int = DEFAULT_SIDE
    seed: str | None = None
    remove_walls: Amount = 0
    add_walls: Amount = 0
    teleports: int = 0
    portals: tuple[Pair, ...] = ()
    start: Point | None = None
    exits: tuple[Point, ...] = ()
    sight: int | None = None
    time_limit: int | None = None
    theme: str | None = None
    layout: Layout | None = None

    @property
    def drawn(self) -> bool:
        """Whether the author drew the walls, so that nothing is carved."""
        return self.layout is not None and self.layout.kind is not LayoutKind.SHAPE

    @property
    def needs_seed(self) -> bool:
        return not self.drawn or bool(self.remove_walls or self.add_walls or self.teleports)

    def floor(self) -> bytes:
        """1 for each cell that can be walked on, else 0."""
        if self.layout is None:
            return b"\1" * (self.width * self.height)
        return self.layout.cells.translate(_IS_FLOOR)

    def cell(self, point: Point) -> int:
        return point[1] * self.width + point[0]

    def point(self, cell: int) -> Point:
        return cell % self.width, cell // self.width

    def start_point(self) -> Point:
        return self.start or self.point(self.floor().find(1) if self.layout else 0)

    def exit_points(self) -> tuple[Point, ...]:
        if self.exits:
            return self.exits
        return (self.point(self.floor().rfind(1) if self.layout else self.width * self.height - 1),)


def find_problems(level: Level) -> list[Problem]:
    """All that is wrong with a level and can be told without building it."""
    problems = list(_size_problems(level))
    if not problems:
        problems += _place_problems(level)
        problems += _count_problems(level)
    for key, value, most in (
        ("sight", level.sight, MAX_SIGHT),
        ("time_limit", level.time_limit, MAX_SECONDS),
    ):
        if value is not None and not 1 <= value <= most:
            problems.append(Problem(f"{key} is {value}; use 1 to {most}, or leave it out", key))
    return problems


def _size_problems(level: Level) -> Iterator[Problem]:
    for key, side in (("width", level.width), ("height", level.height)):
        if not MIN_SIDE <= side <= MAX_SIDE:
            yield Problem(f"{key} is {side}; a side is {MIN_SIDE} to {MAX_SIDE} cells", key)
    if level.layout and level.floor().count(1) < 2:
        yield Problem("there is no room to walk; draw at least two floor cells", "drawing")


def _place_problems(level: Level) -> Iterator[Problem]:
    floor = level.floor()
    places = [("start", "the start", level.start_point())]
    places += [("exit", "an exit", point) for point in level.exit_points()]
    places += [("portals", "a pad", point) for pair in level.portals for point in pair]
    taken: dict[Point, str] = {}
    pads: set[int] = set()
    for key, what, point in places:
        if not (0 <= point[0] < level.width and 0 <= point[1] < level.height):
            last = show((level.width - 1, level.height - 1))
            yield Problem(f"{what} at {show(point)} is outside the maze; use [0, 0] to {last}", key)
        elif not floor[level.cell(point)]:
            yield Problem(f"{what} at {show(point)} is not on the floor; move it", key)
        elif point in taken:
            yield Problem(f"{what} and {taken[point]} are both at {show(point)}; move one", key)
        else:
            taken[point] = what
            if key == "portals":
                pads.add(level.cell(point))
    yield from _pad_problems(level, floor, pads)


def _pad_problems(level: Level, floor: bytes, pads: set[int]) -> Iterator[Problem]:
    for pad in sorted(pads):
        here = show(level.point(pad))
        neighbours = _possible_neighbours(level, floor, pad)
        if not neighbours:
            yield Problem(f"the pad at {here} is walled in; give it an open side", "portals")
        for other in neighbours:
            if other > pad and other in pads:
                there = show(level.point(other))
                message = f"the pads at {here} and {there} could trap the runner; move them apart"
                yield Problem(message, "portals")


def _possible_neighbours(level: Level, floor: bytes, cell: int) -> list[int]:
    """The cells that have a passage to this one, or could get one by carving."""
    steps = offsets(level.width)
    if level.layout and level.drawn:
        return [cell + step for side, step in steps.items() if level.layout.cells[cell] & side]
    x, y = level.point(cell)
    inside = (y > 0, x < level.width - 1, y < level.height - 1, x > 0)
    return [
        cell + step
        for step, ok in zip(steps.values(), inside, strict=True)
        if ok and floor[cell + step]
    ]


def most_extras(level: Level) -> dict[str, int]:
    """For each extra, a count beyond which no maze of this size has room."""
    width, height = level.width, level.height
    cells, edges = width * height, 2 * width * height - width - height
    walls = edges if level.drawn else (width - 1) * (height - 1)
    removed = level.remove_walls if isinstance(level.remove_walls, int) else walls
    passages = edges if level.drawn else min(edges, cells - 1 + max(removed, 0))
    corner_to_corner = not (level.layout or level.start or level.exits or level.portals)
    return {
        "remove_walls": walls,
        "add_walls": passages - (width + height - 2 if corner_to_corner else 1),
        # A cell has four sides, so at most two thirds of the cells can be dead ends.
        "teleports": min((cells - 2) // 2, (cells + 1) // 3),
    }


def _count_problems(level: Level) -> Iterator[Problem]:
    for key, most in most_extras(level).items():
        amount: Amount = getattr(level, key)
        if isinstance(amount, Share):
            if not 0 <= amount.parts <= amount.whole:
                yield Problem(f'{key} must be a share from "0%" to "100%"', key)
        elif not 0 <= amount <= most:
            size = f"{level.width}x{level.height}"
            yield Problem(f"{key} is {amount}, but a {size} maze has room for 0 to {most}", key)
