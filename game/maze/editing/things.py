"""Edits to what stands on the floor: the start, exits, pads and pieces."""

from dataclasses import replace

from game.errors import Kind, LevelError, Problem
from game.language import tr
from game.maze.editing.fitting import fixed, sound, with_pieces_on
from game.maze.generate.lair import best_lair
from game.maze.grid import Direction, Point
from game.maze.level import Level, asked, placed
from game.maze.maze import Maze
from game.maze.piece_kinds import DOOR, GATE, KIND_OF, MINOTAUR, WAYS, Part


def ready_for_things(level: Level, maze: Maze) -> Level:
    """A level keeps its seed where pieces and exits cannot change what that seed gives."""
    counts = level.add_walls, level.teleports, *map(asked, level.pieces.values())
    return level if level.seed and not any(counts) else fixed(level, maze)


def is_taken(level: Level, point: Point) -> bool:
    pads = level.pad_points()
    return point in (level.start_point(), *level.exit_points(), *pads, *level.piece_points())


def with_start(level: Level, maze: Maze, point: Point) -> Level:
    """Moves the start. Carving goes on beginning where it did, so that no wall moves."""
    level = ready_for_things(level, maze)
    first = None if level.drawn or level.carving_point() == point else level.carving_point()
    return sound(replace(level, start=point, carve_from=first))


def with_exit(level: Level, point: Point, another: bool) -> Level:
    others = level.exit_points()[: None if another else -1]
    return sound(replace(level, exits=(*others, point)))


def _ready_for_pads(level: Level, maze: Maze) -> Level:
    """Pads have no say in the carving, but they have in which walls are removed."""
    return fixed(level, maze) if level.remove_walls else ready_for_things(level, maze)


def with_pads(level: Level, maze: Maze, first: Point, second: Point) -> Level:
    level = _ready_for_pads(level, maze)
    return sound(replace(level, portals=(*level.portals, (first, second))))


def with_part(level: Level, maze: Maze, part: Part, point: Point) -> Level:
    if part is DOOR:
        return _with_door(level, point)
    if part is GATE:
        return _with_gate(level, maze, point)
    if part is MINOTAUR:
        return _with_minotaur(level, point)
    new = KIND_OF[part].at([point])
    return sound(level.with_pieces(lambda kind, old: (*old, new) if part in kind.parts else old))


def _with_minotaur(level: Level, point: Point) -> Level:
    """There is only one of him, and his levels have no clock."""
    return sound(replace(level, minotaur=(point,), time_limit=None))


def with_best_lair(level: Level, maze: Maze) -> Level:
    """Puts the Minotaur on the cell from which the way out is longest."""
    # A maze that is too large for him is refused before it is searched.
    sound(replace(level, minotaur=1, time_limit=None))
    best = best_lair(maze)
    if best is None or best.minotaur is None:
        message = tr("there is no way out, wherever the Minotaur stands; change some walls")
        raise LevelError([Problem(Kind.NO_ROUTE, message)])
    return _with_minotaur(ready_for_things(level, maze), maze.point(best.minotaur))


def _with_door(level: Level, point: Point) -> Level:
    """Adds a door for the key that was placed last."""
    if not placed(level.keys):
        message = tr("place a key first; a door needs one")
        raise LevelError([Problem(Kind.DOOR_WITHOUT_KEY, message, cell=point)])
    *others, lock = placed(level.keys)
    return sound(replace(level, keys=(*others, (*lock, point))))


def _with_gate(level: Level, maze: Maze, point: Point) -> Level:
    """Adds a gate that points the first way that is open, trying right and down first."""
    sides = maze.cells[level.cell(point)]
    way = next((way for way in (*WAYS[1:], "up") if sides & Direction[way.upper()]), WAYS[1])
    return sound(replace(level, gates=(*placed(level.gates), (*point, way))))


def turned(level: Level, point: Point) -> Level:
    """A gate turns clockwise, and a door goes to the next key."""
    gates = tuple(
        (x, y, WAYS[(WAYS.index(way) + ((x, y) == point)) % len(WAYS)])
        for x, y, way in placed(level.gates)
    )
    locks = [list(lock) for lock in placed(level.keys)]
    owner = next((at for at, lock in enumerate(locks) if point in lock[1:]), None)
    if owner is not None and len(locks) > 1:
        locks[owner].remove(point)
        locks[(owner + 1) % len(locks)].append(point)
    return replace(level, gates=gates or level.gates, keys=tuple(map(tuple, locks)) or level.keys)


def moved(level: Level, maze: Maze, source: Point, target: Point) -> Level:
    def move(point: Point) -> Point:
        return target if point == source else point

    if source == level.start_point():
        return with_start(level, maze, target)
    if source in level.pad_points():
        level = _ready_for_pads(level, maze)
    if source in level.exit_points():
        level = replace(level, exits=tuple(map(move, level.exit_points())))
    level = level.with_pieces(
        lambda kind, pieces: (kind.at([*map(move, kind.points(one))], one) for one in pieces)
    )
    return sound(replace(level, portals=tuple((move(a), move(b)) for a, b in level.portals)))


def without(level: Level, maze: Maze, point: Point) -> Level:
    """Removes a thing, with its doors or its partner. The start and the last exit stay."""
    if point in level.pad_points():
        level = _ready_for_pads(level, maze)
    return replace(
        with_pieces_on(level, lambda one: one != point),
        exits=tuple(one for one in level.exits if one != point) or level.exits,
        portals=tuple(pair for pair in level.portals if point not in pair),
    )
