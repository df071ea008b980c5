"""What a press, a drag and a release of each tool do to a level.

A spot is measured in cells, with whole numbers at their centres.
"""

import math
from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise

from game.maze.editing import things, walls
from game.maze.editing.fitting import fixed
from game.maze.editing.track import Spot, Track
from game.maze.editing.walls import Box, Edge
from game.maze.grid import DOWN, RIGHT, VECTOR, Point
from game.maze.level import Level
from game.maze.maze import Maze
from game.maze.piece_kinds import KIND_OF, MINOTAUR, Part

_SAMPLES_A_CELL = 8
_RUB = 0.28
"""How near to the middle of a wall the eraser has to come."""


class Tool(Enum):
    WALL = auto()
    ERASER = auto()
    START = auto()
    EXIT = auto()
    PADS = auto()
    SHAPE = auto()


AnyTool = Tool | Part
TOOLS: tuple[AnyTool, ...] = (
    Tool.WALL,
    Tool.ERASER,
    Tool.START,
    Tool.EXIT,
    *(part for part in KIND_OF if part is not MINOTAUR),
    Tool.PADS,
    Tool.SHAPE,
    MINOTAUR,
)


def cell_at(spot: Spot) -> Point:
    return math.floor(spot[0] + 0.5), math.floor(spot[1] + 0.5)


def nearest_edge(spot: Spot) -> Edge:
    x, y = cell_at(spot)
    dx, dy = spot[0] - x, spot[1] - y
    if abs(dx) > abs(dy):
        return (x - (dx < 0), y), RIGHT
    return (x, y - (dy < 0)), DOWN


def _middle(edge: Edge) -> Spot:
    (x, y), side = edge
    return x + VECTOR[side][0] / 2, y + VECTOR[side][1] / 2


def _between(start: Spot, end: Spot) -> list[Spot]:
    count = max(1, math.ceil(math.dist(start, end) * _SAMPLES_A_CELL))
    (x, y), (far_x, far_y) = start, end
    return [(x + (far_x - x) * n / count, y + (far_y - y) * n / count) for n in range(count + 1)]


def _steps(points: list[Point]) -> Iterator[tuple[Point, bool]]:
    """Gives, for each move between neighbours, the lesser point and whether it is level."""
    for (x, y), (next_x, next_y) in pairwise(points):
        if x != next_x:
            yield (min(x, next_x), y), True
        if y != next_y:
            yield (next_x, min(y, next_y)), False


def _edges_along(posts: list[Point]) -> list[Edge]:
    """Follows the edges from post to post. Post (x, y) is at the bottom right of cell (x, y)."""
    return [((x + 1, y), DOWN) if level else ((x, y + 1), RIGHT) for (x, y), level in _steps(posts)]


def _edges_rubbed(spots: list[Spot]) -> list[Edge]:
    near = (edge for spot in spots if math.dist(spot, _middle(edge := nearest_edge(spot))) < _RUB)
    return list(near)


def brush_at(level: Level, point: Point) -> Box:
    """Makes a brush so wide that a few strokes fill a shape with room for a maze."""
    side = max(2, min(level.width, level.height) // 8)
    left, top = (value - (side - 1) // 2 for value in point)
    return range(left, left + side), range(top, top + side)


def _swept(level: Level, points: list[Point]) -> Iterator[Box]:
    """Finds what a brush covers. It moves by cells, so after the first only its rim is new."""
    yield brush_at(level, points[0])
    for point in set(points):
        columns, rows = brush_at(level, point)
        yield from ((columns, rows[:1]), (columns, rows[-1:]))
        yield from ((columns[:1], rows), (columns[-1:], rows))


class Stroke:
    """A stroke is one use of a tool. A refused part raises LevelError, and the stroke goes on."""

    def __init__(
        self, tool: AnyTool, level: Level, maze: Maze, spot: Spot, seed: str, another: bool = False
    ) -> None:
        """`maze` is the level's. `seed` is for a new shape, and `another` adds an exit."""
        self.tool, self.level = tool, level
        self._before, self._maze, self._seed, self._another = level, maze, seed, another
        self._first = self._last = spot
        self._track: Track | None = None
        self.origin = self._inside(spot)
        self._adds = not (walls.has_shape(level) and level.is_floor(level.cell(self.origin)))
        self.grabs = tool not in (Tool.WALL, Tool.ERASER, Tool.SHAPE) and self._is_taken(
            self.origin
        )
        self.has_left = False
        """Whether it has been beyond the cell in which it began."""

    def _inside(self, spot: Spot) -> Point:
        x, y = cell_at(spot)
        return min(max(x, 0), self.level.width - 1), min(max(y, 0), self.level.height - 1)

    def _is_taken(self, point: Point) -> bool:
        return things.is_taken(things.ready_for_things(self._before, self._maze), point)

    def drag(self, *path: Spot) -> None:
        """Takes the press or a movement. However long the path, it makes one edit."""
        spots = [spot for ends in pairwise((self._last, *path)) for spot in _between(*ends)]
        self._last, point = path[-1], self._inside(path[-1])
        self.has_left |= point != self.origin
        if self.tool is Tool.SHAPE:
            dabs = _swept(self.level, list(map(cell_at, spots)))
            self.level = walls.painted(self.level, dabs, self._adds, self._seed)
        elif self.tool in (Tool.WALL, Tool.ERASER):
            self._build(spots)
        elif self.grabs and not self.has_left:
            return
        else:
            self.level = self._placed(point)

    def _build(self, spots: list[Spot]) -> None:
        level, standing = fixed(self.level, self._maze), self.tool is Tool.WALL
        self._track = self._track or Track(self._first, 0 if walls.has_blocks(level) else 0.5)
        points = list(self._track.follow(spots))
        if walls.has_blocks(level):
            changed = walls.with_blocks(level, points, standing)
        else:
            edges = _edges_along(points) if standing else _edges_rubbed(spots)
            changed = walls.with_walls(level, edges, standing) if edges else level
        if changed != level:
            self.level = changed

    def _placed(self, point: Point) -> Level:
        maze = self._maze
        level = things.ready_for_things(self._before, maze)
        if self.grabs:
            same = point == self.origin
            return self._before if same else things.moved(level, maze, self.origin, point)
        match self.tool:
            case Tool.START:
                return things.with_start(level, maze, point)
            case Tool.EXIT:
                return things.with_exit(level, point, self._another)
            case Part():
                return things.with_part(level, maze, self.tool, point)
        return (
            things.with_pads(level, maze, self.origin, point)
            if point != self.origin
            else self._before
        )

    def release(self) -> None:
        """A click that has done nothing yet sets a wall, erases a thing or turns one."""
        # A drag that stops short of the next dot still means the wall that it went along.
        reach = 1 if self.tool is Tool.WALL else 0.5
        if self.level is not self._before or math.dist(self._first, self._last) > reach:
            return
        level = changed = fixed(self._before, self._maze)
        if self.grabs:
            level = things.ready_for_things(self._before, self._maze)
            changed = things.turned(level, self.origin)
        elif self.tool is Tool.ERASER and self._is_taken(self.origin):
            level = things.ready_for_things(self._before, self._maze)
            changed = things.without(level, self._maze, self.origin)
        elif self.tool in (Tool.WALL, Tool.ERASER) and not walls.has_blocks(level):
            (x, y), (far_x, far_y) = self._first, self._last
            edge = nearest_edge(((x + far_x) / 2, (y + far_y) / 2))
            changed = walls.with_walls(level, [edge], self.tool is Tool.WALL)
        if changed != level:
            self.level = changed
