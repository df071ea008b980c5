"""What can be told of a level without building it: its problems, and its room for extras."""

from collections.abc import Iterator
from dataclasses import replace
from math import isqrt
from typing import Any

from game.errors import Kind, Problem
from game.language import grouped, tr
from game.maze.grid import Point, offsets, show
from game.maze.level import (
    MAX_SECONDS,
    MAX_SIDE,
    MAX_SIGHT,
    MAX_STATES,
    MIN_SIDE,
    Amount,
    Level,
    Share,
    how_many,
    placed,
)
from game.maze.piece_kinds import PIECE_KEYS, PieceKind


def find_problems(level: Level) -> list[Problem]:
    problems = list(_size_problems(level))
    if not problems:
        problems += _place_problems(level)
        problems += _carving_problems(level)
        problems += _count_problems(level)
        problems += _piece_problems(level)
    if level.by_turns and level.time_limit:
        message = tr("a level that goes by turns has no clock; remove time_limit")
        problems.append(Problem(Kind.CLASHING_KEYS, message, "time_limit"))
    for key, value, most in (
        ("sight", level.sight, MAX_SIGHT),
        ("time_limit", level.time_limit, MAX_SECONDS),
    ):
        if value is not None and not 1 <= value <= most:
            message = tr(
                "{key} is {value}; use 1 to {most}, or leave it out",
                key=key,
                value=value,
                most=most,
            )
            problems.append(Problem(Kind.OUT_OF_RANGE, message, key))
    return problems


def _size_problems(level: Level) -> Iterator[Problem]:
    least, most = MIN_SIDE, MAX_SIDE
    for key, side in (("width", level.width), ("height", level.height)):
        if not least <= side <= most:
            yield Problem(
                Kind.OUT_OF_RANGE,
                tr(
                    "{key} is {side}; a side is {least} to {most} cells",
                    key=key,
                    side=side,
                    least=least,
                    most=most,
                ),
                key,
            )
    if level.layout and not level.has_room:
        yield Problem(
            Kind.NO_MAZE, tr("there is no room to walk; draw at least two floor cells"), "drawing"
        )


def _places(level: Level) -> Iterator[tuple[str, str, Point]]:
    """Returns the key, the name and the cell of each thing that needs a cell to itself."""
    yield "start", tr("the start"), level.start_point()
    an_exit, a_pad = tr("an exit"), tr("a pad")
    yield from (("exit", an_exit, point) for point in level.exit_points())
    yield from (("portals", a_pad, point) for pair in level.portals for point in pair)
    for kind, pieces in level.pieces.items():
        first, later = kind.parts[0].noun(), kind.parts[-1].noun()
        for points in map(kind.points, placed(pieces)):
            yield from ((kind.key, later if at else first, one) for at, one in enumerate(points))


def _place_problems(level: Level) -> Iterator[Problem]:
    taken: dict[Point, str] = {}
    pads: set[int] = set()
    for key, thing, cell in _places(level):
        if message := _off_the_floor(level, thing, cell):
            yield Problem(Kind.OFF_THE_FLOOR, message, key, cell=cell)
        elif other := taken.get(cell):
            message = tr(
                "{thing} and {other} are both at {cell}; move one",
                thing=thing,
                other=other,
                cell=show(cell),
            )
            yield Problem(Kind.SHARED_CELL, message, key, cell=cell)
        else:
            taken[cell] = thing
            if key == "portals":
                pads.add(level.cell(cell))
    yield from _pad_problems(level, pads)


def _carving_problems(level: Level) -> Iterator[Problem]:
    if level.carve_from and (message := _off_the_floor(level, "carve_from", level.carve_from)):
        yield Problem(Kind.OFF_THE_FLOOR, message, "carve_from", cell=level.carve_from)


def _off_the_floor(level: Level, thing: str, cell: Point) -> str:
    """Says what is wrong with a thing that is off the floor, and nothing of one that is on it."""
    if not (0 <= cell[0] < level.width and 0 <= cell[1] < level.height):
        return tr(
            "{thing} at {cell} is outside the maze; use [0, 0] to {last}",
            thing=thing,
            cell=show(cell),
            last=show((level.width - 1, level.height - 1)),
        )
    if not level.is_floor(level.cell(cell)):
        return tr("{thing} at {cell} is not on the floor; move it", thing=thing, cell=show(cell))
    return ""


def _pad_problems(level: Level, pads: set[int]) -> Iterator[Problem]:
    for pad in sorted(pads):
        cell, neighbours = level.point(pad), _possible_neighbours(level, pad)
        if not neighbours:
            message = tr("the pad at {cell} is walled in; give it an open side", cell=show(cell))
            yield Problem(Kind.BAD_PAD, message, "portals", cell=cell)
        for other in neighbours:
            if other > pad and other in pads:
                message = tr(
                    "the pads at {cell} and {other} could trap the runner; move them apart",
                    cell=show(cell),
                    other=show(level.point(other)),
                )
                yield Problem(Kind.BAD_PAD, message, "portals", cell=cell)


def _possible_neighbours(level: Level, cell: int) -> list[int]:
    """Returns the cells that have a passage to this one, or could get one by carving."""
    steps = offsets(level.width)
    if level.layout and level.drawn:
        return [cell + step for side, step in steps.items() if level.layout.cells[cell] & side]
    x, y = level.point(cell)
    inside = (y > 0, x < level.width - 1, y < level.height - 1, x > 0)
    return [
        cell + step
        for step, ok in zip(steps.values(), inside, strict=True)
        if ok and level.is_floor(cell + step)
    ]


def most_extras(level: Level) -> dict[str, int]:
    """Gives each extra a count beyond which no maze of this size has room."""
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
                yield Problem(
                    Kind.OUT_OF_RANGE, tr('{key} must be a share from "0%" to "100%"', key=key), key
                )
        elif not 0 <= amount <= most:
            size = f"{level.width}x{level.height}"
            message = tr(
                "{key} is {amount}, but a {size} maze has room for 0 to {most}",
                key=key,
                amount=amount,
                size=size,
                most=most,
            )
            yield Problem(Kind.OUT_OF_RANGE, message, key)


def _most_of(kind: PieceKind, level: Level) -> int:
    return kind.most or level.width * level.height


def _piece_problems(level: Level) -> Iterator[Problem]:
    counts = {kind: how_many(pieces) for kind, pieces in level.pieces.items()}
    wrong = [kind for kind in counts if not 0 <= counts[kind] <= _most_of(kind, level)]
    for kind in wrong:
        message = tr(
            "{key} has {number}; a maze takes 0 to {most}",
            key=kind.key,
            number=counts[kind],
            most=_most_of(kind, level),
        )
        if kind.most == 1 and counts[kind] > 1:
            message = tr("{thing} is there more than once; keep one", thing=kind.parts[0].noun())
        second = placed(level.pieces[kind])[1:2] if kind.most == 1 else ()
        yield Problem(Kind.OUT_OF_RANGE, message, kind.key, cell=next(iter(second), None))
    if () in placed(level.keys):
        yield Problem(
            Kind.BAD_VALUE, tr("a key has no cell; give its cell, then its doors'"), "keys"
        )
    if not wrong and level.states > MAX_STATES:
        yield too_large_for(level, MAX_STATES)


def too_large_for(level: Level, states: int) -> Problem:
    """Blames the Minotaur, or else what there is to pick up, for more states than these."""
    carried = [kind.key for kind, pieces in level.pieces.items() if kind.carried and pieces]
    blamed = "minotaur" if level.positions > states else carried[-1]
    lair = next(iter(placed(level.minotaur)), None)
    return Problem(Kind.TOO_LARGE, too_many_pieces(level, states), blamed, cell=lair)


def room_for_pickups(level: Level, states: int = MAX_STATES) -> int:
    """Each thing to pick up doubles the work of proving a maze."""
    return max(0, (states // level.positions).bit_length() - 1)


def too_many_pieces(level: Level, states: int) -> str:
    size, most = f"{level.width}x{level.height}", room_for_pickups(level, states)
    if level.positions > states:
        return tr(
            "a {size} maze is too large for the Minotaur; use at most {most} cells",
            size=size,
            most=grouped(isqrt(states)),
        )
    return tr(
        "a {size} maze is too large for so many keys and cheeses; use at most {most} in all",
        size=size,
        most=most,
    )


def limits_of(level: Level, key: str) -> tuple[int, int]:
    """Returns the least and the most that one of its numbers may be. 0 leaves it out."""
    if key in ("width", "height"):
        other = level.height if key == "width" else level.width
        has_him = level.minotaur and level.positions <= MAX_STATES
        return MIN_SIDE, isqrt(MAX_STATES) // other if has_him else MAX_SIDE
    spare = room_for_pickups(level) - level.pickups
    most = {"sight": MAX_SIGHT, "time_limit": MAX_SECONDS}
    for kind, pieces in level.pieces.items():
        most[kind.key] = _most_of(kind, level)
        if kind.carried:
            most[kind.key] = max(0, min(most[kind.key], how_many(pieces) + spare))
    return 0, (most | most_extras(level))[key]


def with_number(level: Level, key: str, value: int) -> Level:
    """Changes one number as far as it may be changed, and trims the extras to fit."""
    least, most = limits_of(level, key)
    changes: dict[str, Any] = {key: min(max(value, least), most)}
    level = replace(level, **changes)
    level = replace(level, sight=level.sight or None, time_limit=level.time_limit or None)
    # A smaller maze has room for fewer extras, and fewer loops leave room for fewer walls.
    for extra in (*most_extras(level), *reversed(PIECE_KEYS)):
        if isinstance(count := getattr(level, extra), int):
            changes = {extra: min(count, limits_of(level, extra)[1])}
            level = replace(level, **changes)
    return level
