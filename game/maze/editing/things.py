"""Edits to what stands on the floor: the start, exits, pads and pieces."""

from dataclasses import replace
from typing import get_args

from game.errors import Kind, LevelError, Problem
from game.language import tr
from game.maze.editing.fitting import fixed, sound
from game.maze.grid import Direction, Point
from game.maze.level import Level, Way, asked, placed
from game.maze.maze import Maze

_WAYS: tuple[Way, ...] = get_args(Way)


def ready_for_things(level: Level, maze: Maze) -> Level:
    """A level keeps its seed where pieces and exits cannot change what that seed gives."""
    counts = level.add_walls, level.teleports, *map(asked, (level.keys, level.cheese, level.gates))
    return level if level.seed and not any(counts) else fixed(level, maze)


def is_taken(level: Level, point: Point) -> bool:
    pads = (pad for pair in level.portals for pad in pair)
    return point in (level.start_point(), *level.exit_points(), *pads, *level.piece_points())


def with_start(level: Level, maze: Maze, point: Point) -> Level:
    """Carving begins at the start, so the walls are fixed first."""
    return sound(replace(fixed(level, maze), start=point))


def with_exit(level: Level, point: Point, another: bool) -> Level:
    others = level.exit_points()[: None if another else -1]
    return sound(replace(level, exits=(*others, point)))


def with_pads(level: Level, maze: Maze, first: Point, second: Point) -> Level:
    level = fixed(level, maze)
    return sound(replace(level, portals=(*level.portals, (first, second))))


def with_key(level: Level, point: Point) -> Level:
    return sound(replace(level, keys=(*placed(level.keys), (point,))))


def with_door(level: Level, point: Point) -> Level:
    """For the key that was placed last."""
    if not placed(level.keys):
        message = tr("place a key first; a door needs one")
        raise LevelError([Problem(Kind.DOOR_WITHOUT_KEY, message, cell=point)])
    *others, lock = placed(level.keys)
    return sound(replace(level, keys=(*others, (*lock, point))))


def with_cheese(level: Level, point: Point) -> Level:
    return sound(replace(level, cheese=(*placed(level.cheese), point)))


def with_gate(level: Level, maze: Maze, point: Point) -> Level:
    """It points the first way that is open, trying right and down first."""
    sides = maze.cells[level.cell(point)]
    way = next((way for way in (*_WAYS[1:], "up") if sides & Direction[way.upper()]), _WAYS[1])
    return sound(replace(level, gates=(*placed(level.gates), (*point, way))))


def turned(level: Level, point: Point) -> Level:
    """A gate turns clockwise, and a door goes to the next key."""
    gates = tuple(
        (x, y, _WAYS[(_WAYS.index(way) + ((x, y) == point)) % len(_WAYS)])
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
    if any(source in pair for pair in level.portals):
        level = fixed(level, maze)
    exits = level.exit_points()
    return sound(
        replace(
            level,
            exits=tuple(map(move, exits)) if source in exits else level.exits,
            portals=tuple((move(a), move(b)) for a, b in level.portals),
            keys=tuple(tuple(map(move, lock)) for lock in placed(level.keys)) or level.keys,
            cheese=tuple(map(move, placed(level.cheese))) or level.cheese,
            gates=tuple((*move((x, y)), way) for x, y, way in placed(level.gates)) or level.gates,
        )
    )


def without(level: Level, point: Point) -> Level:
    """For a fixed level. A key takes its doors along, and a pad its partner.

    The start and the last exit stay.
    """
    locks = (lock for lock in placed(level.keys) if lock[0] != point)
    return replace(
        level,
        exits=tuple(one for one in level.exits if one != point) or level.exits,
        portals=tuple(pair for pair in level.portals if point not in pair),
        keys=tuple(tuple(one for one in lock if one != point) for lock in locks) or 0,
        cheese=tuple(one for one in placed(level.cheese) if one != point) or 0,
        gates=tuple(gate for gate in placed(level.gates) if gate[:2] != point) or 0,
    )
