"""The Minotaur comes last, and moves no wall or piece."""

from dataclasses import replace

from game.errors import Kind, Problem
from game.language import tr
from game.maze.level import placed
from game.maze.maze import Maze
from game.maze.proof import NoRouteError, without_minotaur
from game.maze.routes import UNREACHED


def _with_him_on(maze: Maze, cell: int) -> Maze:
    return replace(maze, pieces=replace(maze.pieces, minotaur=(cell,)))


def _free_cells(maze: Maze) -> list[int]:
    taken = {maze.start, *maze.exits, *maze.pads, *without_minotaur(maze).pieces.cells()}
    return [one for one in range(len(maze.cells)) if one not in taken and maze.level.is_floor(one)]


def best_lair(maze: Maze) -> Maze | None:
    """Puts him on the free cell from which the way out is longest, if there is a way from any."""
    trial = _with_him_on(maze, 0)
    turns = {cell: trial.steps_left(maze.start, 0, cell) for cell in _free_cells(maze)}
    if max(turns.values(), default=UNREACHED) == UNREACHED:
        return None
    best = _with_him_on(maze, max(turns, key=turns.__getitem__))
    # The search covers every cell that he could start on, so it need not be made again.
    vars(best)["distances"] = trial.distances
    return best


def add_minotaur(maze: Maze) -> Maze:
    level = maze.level
    for point in placed(level.minotaur):
        if (maze := _with_him_on(maze, level.cell(point))).route_steps == UNREACHED:
            raise NoRouteError(maze)
        return maze
    if best := best_lair(maze):
        return best
    message = tr("the Minotaur cannot be escaped from any cell; add loops with remove_walls")
    # The editor shows this maze, and would lose him if he stood nowhere.
    shown = _with_him_on(maze, free[-1]) if (free := _free_cells(maze)) else maze
    raise NoRouteError(shown, Problem(Kind.NO_ROUTE, message, "minotaur"))
