"""The Minotaur's way of moving, which is Robert Abbott's."""

from game.maze.grid import DOWN, LEFT, RIGHT, UP
from game.maze.pieces import Terrain


def _step(terrain: Terrain, minotaur: int, runner: int, carried: int) -> int:
    """He goes sideways if that is nearer and open, or else up or down, or else he stands."""
    (y, x), (to_y, to_x) = divmod(minotaur, terrain.width), divmod(runner, terrain.width)
    sides = terrain.ways(minotaur, carried)
    if x != to_x and sides & (RIGHT if x < to_x else LEFT):
        return minotaur + (1 if x < to_x else -1)
    if y != to_y and sides & (DOWN if y < to_y else UP):
        return minotaur + (terrain.width if y < to_y else -terrain.width)
    return minotaur


def chase(
    terrain: Terrain, minotaur: int, target: int, landing: int, carried: int
) -> tuple[int, int, int]:
    """Returns his cell before a turn, after his first step and after his second.

    The runner has stepped onto `target`, stands on `landing` and holds `carried`.
    """
    if minotaur in (target, landing) or terrain.is_finish(landing, carried):
        return minotaur, minotaur, minotaur
    first = _step(terrain, minotaur, landing, carried)
    return minotaur, first, _step(terrain, first, landing, carried)


def is_caught(target: int, landing: int, cells: tuple[int, ...]) -> bool:
    """Says whether a turn ends with the runner caught, given what `chase` returned for it."""
    return bool(cells) and (cells[0] == target or cells[-1] == landing)
