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
from game.maze.piece_kinds import GATE, KIND_OF, PieceKind
from game.maze.pieces import Pieces
from game.maze.routes import UNREACHED

_MOST_STATES = 2 * MAX_STATES
"""In all, for trying a maze without each of its pieces in turn."""
_REAL_DEPTH = 6


class NoRouteError(LevelError):
    """It keeps the maze, so that an editor can show where the break is."""

    def __init__(self, maze: Maze, problem: Problem | None = None) -> None:
        self.maze = maze
        self.reached = solver.cells_reached(
            maze.terrain, solver.steps_taken(maze.terrain, maze.start)
        )
        super().__init__([problem or _why_no_route(maze, self.reached)])


def without_minotaur(maze: Maze) -> Maze:
    """A maze that has none is returned itself, with the search that it has made."""
    if maze.minotaur is None:
        return maze
    return replace(maze, pieces=replace(maze.pieces, minotaur=()))


def _why_no_route(maze: Maze, reached: bytes) -> Problem:
    level, start = maze.level, show(maze.point(maze.start))
    if maze.minotaur is not None and without_minotaur(maze).route_steps != UNREACHED:
        cell = maze.point(maze.minotaur)
        message = tr(
            "there is no way past the Minotaur at {cell}; move him, or open a loop", cell=show(cell)
        )
        return Problem(Kind.NO_ROUTE, message, "minotaur", cell=cell)
    maze = without_minotaur(maze)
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
    blamed = (
        cell for cell, fewer in _without_each(maze, KIND_OF[GATE]) if fewer.route_steps != UNREACHED
    )
    cell = maze.point(next(blamed, gates[0]))
    message = tr(
        "there is no route that obeys every gate; try turning the one at {cell}", cell=show(cell)
    )
    return Problem(Kind.NO_ROUTE, message, "gates", cell=cell)


def _tries(maze: Maze) -> int:
    return _MOST_STATES // len(maze.distances)


def _without_each(maze: Maze, kind: PieceKind) -> Iterator[tuple[int, Maze]]:
    """Yields each piece's cell, and the maze without it. A key goes together with its doors."""
    pieces = maze.pieces.of(kind)
    for piece in pieces[: min(_tries(maze), 200)]:
        cell, _ = next(kind.figures([piece]))
        others = {kind.key: tuple(one for one in pieces if one != piece)}
        yield cell, replace(maze, pieces=replace(maze.pieces, **others))


def _trap(maze: Maze) -> int | None:
    return solver.find_trap(maze.terrain, maze.start, maze.distances)


def piece_warnings(maze: Maze, between: Callable[[], None] = lambda: None) -> Iterator[Problem]:
    """`between` is called before each search, and may raise to stop them."""
    trap = _trap(maze) if placed(maze.level.gates) and not maze.by_turns else None
    if trap is not None:
        message = tr(
            "a runner can be trapped at {cell}, and must then restart", cell=show(maze.point(trap))
        )
        yield Problem(Kind.TRAP, message, "gates", cell=maze.point(trap))
    by_hand = (kind for kind, pieces in maze.level.pieces.items() if placed(pieces))
    trials = ((kind, *trial) for kind in by_hand for trial in _without_each(maze, kind))
    for kind, at, fewer in islice(trials, _tries(maze)):
        between()
        if fewer.route_steps == maze.route_steps and (trap is None or _trap(fewer) == trap):
            yield Problem(Kind.IDLE_PIECE, _why_idle(maze, kind, at), kind.key, cell=maze.point(at))


def _why_idle(maze: Maze, kind: PieceKind, at: int) -> str:
    cell = show(maze.point(at))
    if (at,) in maze.pieces.keys:
        return tr("the key at {cell} has no door", cell=cell)
    return kind.why_idle(cell)


def count_decisions(maze: Maze) -> int:
    """Counts the places on the route where another way leads too far to be seen for a dead end."""
    decisions, behind, maze = 0, -1, without_minotaur(maze)
    for cell, carried, way in maze.route_states(maze.start):
        others = (ahead for other, *ahead in maze.terrain.moves(cell, carried) if other is not way)
        decisions += any(
            ahead != behind and _leads_on(maze, cell, ahead, held) for ahead, held in others
        )
        behind = cell
    return decisions


def _leads_on(maze: Maze, fork: int, cell: int, carried: int) -> bool:
    """Says whether the way goes on for some steps, or has something to pick up."""
    seen, frontier = {fork, cell}, [cell]
    for _ in range(_REAL_DEPTH - 1):
        if any(maze.terrain.pickups.get(one, 0) & ~carried for one in frontier):
            return True
        ahead = {landing for one in frontier for _, landing, _ in maze.terrain.moves(one, carried)}
        frontier = list(ahead - seen)
        seen |= ahead
    return bool(frontier)
