"""What only a built maze can show: why it has no route, its traps, and pieces that do nothing."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from game.errors import Kind, LevelError, Problem
from game.language import tr
from game.maze import solver
from game.maze.grid import DIRECTIONS, show
from game.maze.level import MAX_STATES, placed
from game.maze.maze import Maze
from game.maze.pieces import Pieces
from game.maze.routes import UNREACHED

_MOST_STATES = 2 * MAX_STATES
"""In all, for trying a maze without each of its pieces in turn."""
_REAL_DEPTH = 6


class NoRouteError(LevelError):
    """It keeps the maze, so that an editor can show where the break is."""

    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self.reached = solver.cells_reached(
            maze.terrain, solver.steps_taken(maze.terrain, maze.start)
        )
        super().__init__([_why_no_route(maze, self.reached)])


def _why_no_route(maze: Maze, reached: bytes) -> Problem:
    level, start = maze.level, show(maze.point(maze.start))
    if maze.pieces and replace(maze, pieces=Pieces()).route_steps != UNREACHED:
        return _piece_in_the_way(maze, reached)
    exit, *others = level.exit_points()
    if others:
        fault = tr("every exit is unreachable from the start at {start}", start=start)
    else:
        fault = tr(
            "the exit at {exit} is unreachable from the start at {start}",
            exit=show(exit),
            start=start,
        )
    fix = (
        tr("open a wall between them")
        if level.drawn
        else tr("join the parts or link them with portals")
    )
    return Problem(Kind.NO_ROUTE, f"{fault}; {fix}", "exit", cell=exit)


def _piece_in_the_way(maze: Maze, reached: bytes) -> Problem:
    for key, *doors in maze.pieces.keys:
        met = (
            door
            for door in doors
            for way in DIRECTIONS
            if maze.cells[door] & way and reached[maze.beside(door, way)]
        )
        if not reached[key] and (door := next(met, None)) is not None:
            cell = maze.point(key)
            message = tr(
                "there is no route: the key at {cell} cannot be reached before its door at "
                "{door}; move one",
                cell=show(cell),
                door=show(maze.point(door)),
            )
            return Problem(Kind.NO_ROUTE, message, "keys", cell=cell)
    for cell in (maze.point(cheese) for cheese in maze.pieces.cheese if not reached[cheese]):
        message = tr(
            "there is no route: the cheese at {cell} cannot be reached; move it", cell=show(cell)
        )
        return Problem(Kind.NO_ROUTE, message, "cheese", cell=cell)
    gates = [cell for cell, _ in maze.pieces.gates] or sorted(maze.exits)
    blamed = (cell for cell, fewer in _without_each_gate(maze) if fewer.route_steps != UNREACHED)
    cell = maze.point(next(blamed, gates[0]))
    message = tr(
        "there is no route that obeys every gate; try turning the one at {cell}", cell=show(cell)
    )
    return Problem(Kind.NO_ROUTE, message, "gates", cell=cell)


def _without(maze: Maze, **pieces: object) -> Maze:
    return replace(maze, pieces=replace(maze.pieces, **pieces))  # type: ignore[arg-type]


def _tries(maze: Maze) -> int:
    return _MOST_STATES // len(maze.distances)


def _without_each_gate(maze: Maze) -> Iterator[tuple[int, Maze]]:
    gates = maze.pieces.gates
    for gate in gates[: min(_tries(maze), 200)]:
        yield gate[0], _without(maze, gates=tuple(other for other in gates if other != gate))


def _without_each_piece(maze: Maze) -> Iterator[tuple[str, int, Maze]]:
    """Of those placed by hand. A key goes together with its doors."""
    level, pieces = maze.level, maze.pieces
    for lock in pieces.keys if placed(level.keys) else ():
        yield "keys", lock[0], _without(maze, keys=tuple(one for one in pieces.keys if one != lock))
    for cell in pieces.cheese if placed(level.cheese) else ():
        yield (
            "cheese",
            cell,
            _without(maze, cheese=tuple(one for one in pieces.cheese if one != cell)),
        )
    for cell, fewer in _without_each_gate(maze) if placed(level.gates) else ():
        yield "gates", cell, fewer


def _trap(maze: Maze) -> int | None:
    return solver.find_trap(maze.terrain, maze.start, maze.distances)


def piece_warnings(maze: Maze, between: Callable[[], None] = lambda: None) -> Iterator[Problem]:
    """`between` is called before each search, and may raise to stop them."""
    trap = _trap(maze) if placed(maze.level.gates) else None
    if trap is not None:
        message = tr(
            "a runner can be trapped at {cell}, and must then restart", cell=show(maze.point(trap))
        )
        yield Problem(Kind.TRAP, message, "gates", cell=maze.point(trap))
    for key, at, fewer in islice(_without_each_piece(maze), _tries(maze)):
        between()
        if fewer.route_steps == maze.route_steps and (trap is None or _trap(fewer) == trap):
            yield Problem(Kind.IDLE_PIECE, _why_idle(maze, key, at), key, cell=maze.point(at))


def _why_idle(maze: Maze, key: str, at: int) -> str:
    cell = show(maze.point(at))
    if (at,) in maze.pieces.keys:
        return tr("the key at {cell} has no door", cell=cell)
    return {
        "keys": tr("the key at {cell} and its doors make no difference to the route", cell=cell),
        "cheese": tr("the cheese at {cell} makes no difference to the route", cell=cell),
        "gates": tr("the gate at {cell} makes no difference to the route", cell=cell),
    }[key]


def count_decisions(maze: Maze) -> int:
    """The places on the route where another way leads on too far to be seen for a dead end."""
    decisions, behind = 0, -1
    for cell, carried, way in maze.route_states(maze.start):
        others = (ahead for other, *ahead in maze.terrain.moves(cell, carried) if other is not way)
        decisions += any(
            ahead != behind and _leads_on(maze, cell, ahead, held) for ahead, held in others
        )
        behind = cell
    return decisions


def _leads_on(maze: Maze, fork: int, cell: int, carried: int) -> bool:
    """Whether the way goes on for some steps, or has something to pick up."""
    seen, frontier = {fork, cell}, [cell]
    for _ in range(_REAL_DEPTH - 1):
        if any(maze.terrain.pickups.get(one, 0) & ~carried for one in frontier):
            return True
        ahead = {landing for one in frontier for _, landing, _ in maze.terrain.moves(one, carried)}
        frontier = list(ahead - seen)
        seen |= ahead
    return bool(frontier)
