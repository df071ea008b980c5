"""A class set is many different mazes that are as hard as one another."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count

from game.errors import LevelError, MazerunError
from game.language import tr
from game.maze.generate.build import Report, build
from game.maze.maze import Maze
from game.maze.seeds import MAX_SEED
from game.rules.presets import is_near
from game.rules.quick_play import minotaur_matters

MOST_IN_SET = 500
_MOST_MISSES, _FEWEST_MISSES, _STATES_TO_SEARCH = 1500, 100, 10_000_000
"""The search gives up after so many unsuitable mazes in a row, and sooner if they are large."""


def check_set_size(mazes: int) -> None:
    if mazes > MOST_IN_SET:
        raise MazerunError(
            tr(
                "A class set has at most {most} mazes, and this one would have {number}.",
                most=MOST_IN_SET,
                number=mazes,
            )
        )


def typical(make: Callable[[], Maze]) -> Maze:
    """Picks a maze with a middling route from several, since it has the most equals."""
    return sorted((make() for _ in range(7)), key=lambda maze: maze.route_steps)[3]


def class_set(model: Maze, name: str, wanted: int, report: Report) -> Sequence[Maze]:
    """Returns the model and its equals. Their seeds follow from its own, so a set can be redone."""
    level, found = model.level, {model.fingerprint: model}
    if wanted > 1 and not level.needs_seed:
        raise MazerunError(
            tr(
                "{name} is drawn by hand, so it cannot vary. "
                "Print it as it is, or use a carved maze.",
                name=name,
            )
        )
    patience = max(_FEWEST_MISSES, min(_MOST_MISSES, _STATES_TO_SEARCH // level.states))
    stem, numbers, misses = (level.seed or "")[: MAX_SEED - 8], count(2), 0
    while len(found) < wanted:
        report(len(found) / wanted)
        maze = _equal_of(model, f"{stem}-{next(numbers)}")
        if maze and maze.fingerprint not in found:
            found[maze.fingerprint], misses = maze, 0
        elif (misses := misses + 1) > patience:
            raise MazerunError(
                tr(
                    "Too few mazes are as hard as {name}: {found} of {wanted}. "
                    "Ask for fewer, or try another seed or a larger maze.",
                    name=name,
                    found=len(found),
                    wanted=wanted,
                )
            )
    return list(found.values())


def _equal_of(model: Maze, seed: str) -> Maze | None:
    try:
        maze = build(replace(model.level, seed=seed))
    except LevelError:
        # With some seeds, the Minotaur cannot be escaped.
        return None
    suits = (
        is_near(maze.route_steps, model.route_steps)
        and len(maze.shortfalls) <= len(model.shortfalls)
        and (minotaur_matters(maze) or not minotaur_matters(model))
    )
    return maze if suits else None
