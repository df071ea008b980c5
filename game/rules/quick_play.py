"""Quick play's stages bring in one new thing at a time, and then mix them for ever."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from game.errors import LevelError
from game.maze.generate.build import Report, build
from game.maze.level import Level
from game.maze.maze import Maze
from game.maze.proof import without_minotaur
from game.maze.routes import UNREACHED
from game.rules.origin import Origin, OriginKind

_FIRST_STAGES = (
    Level(width=6, height=4),
    Level(width=8, height=5),
    Level(width=10, height=7),
    Level(width=12, height=8, remove_walls=5),
    Level(width=13, height=8, teleports=1),
    Level(width=14, height=9, keys=1),
    Level(width=14, height=9, remove_walls=6, cheese=3),
    Level(width=5, height=5, remove_walls=4, minotaur=1),
    Level(width=12, height=8, sight=4),
    Level(width=16, height=10, remove_walls=8, gates=3),
)
_MIXES = (
    Level(remove_walls=8, teleports=3),
    Level(keys=2, cheese=2),
    Level(remove_walls=10, sight=5),
    Level(remove_walls=12, cheese=4, gates=4),
    Level(keys=3),
    Level(remove_walls=6, teleports=2, cheese=3),
    Level(keys=1, sight=6),
    Level(remove_walls=16, teleports=1, gates=6),
    Level(remove_walls=3, keys=1, cheese=3, gates=2),
    Level(),
    Level(teleports=1, keys=2),
)
_LAIRS = (
    Level(width=6, height=5, remove_walls=6, minotaur=1),
    Level(width=6, height=6, remove_walls=7, minotaur=1),
    Level(width=7, height=6, remove_walls=9, minotaur=1, cheese=1),
    Level(width=7, height=7, remove_walls=10, minotaur=1, teleports=1),
    Level(width=8, height=7, remove_walls=13, minotaur=1, gates=2),
)
FOR_A_ROUND = Level(width=7, height=7, remove_walls=10, minotaur=1)
_LAIR_EVERY = 4
_WIDEST, _WIDEST_DARK = 28, 20
"""A phone can show such a maze, and it fits in the pause between two rounds."""


def stage_origin(stage: int) -> Origin:
    return Origin(OriginKind.QUICK_PLAY, str(stage))


def stage_level(stage: int) -> Level:
    return replace(_recipe(stage), name=f"Quick play {stage}")


def _recipe(stage: int) -> Level:
    later = stage - len(_FIRST_STAGES) - 1
    if later < 0:
        return _FIRST_STAGES[stage - 1]
    lairs, place = divmod(later, _LAIR_EVERY)
    if place == _LAIR_EVERY - 1:
        return _LAIRS[lairs % len(_LAIRS)]
    mix = _MIXES[(later - lairs) % len(_MIXES)]
    width = min(17 + later, _WIDEST_DARK if mix.sight else _WIDEST)
    return replace(mix, width=width, height=width * 3 // 5 + 1)


def stage_maze(stage: int, seeds: Iterable[str], report: Report = lambda _: None) -> Maze:
    """Builds the stage from the first seed that suits it, so that its code gives the same maze."""
    return _suitable(stage_level(stage), seeds, report)


def minotaur_maze(seeds: Iterable[str], report: Report = lambda _: None) -> Maze:
    """Builds a puzzle for a class's round."""
    return _suitable(FOR_A_ROUND, seeds, report)


def _suitable(level: Level, seeds: Iterable[str], report: Report) -> Maze:
    return next(
        maze
        for maze in _mazes(level, seeds, report)
        if not maze.shortfalls and _doors_matter(maze) and minotaur_matters(maze)
    )


def _mazes(level: Level, seeds: Iterable[str], report: Report) -> Iterator[Maze]:
    for seed in seeds:
        # With some seeds, the Minotaur cannot be escaped.
        with suppress(LevelError):
            yield build(replace(level, seed=seed), report)


def _doors_matter(maze: Maze) -> bool:
    return all(maze.walled_off(door).route_steps == UNREACHED for _, door in maze.pieces.keys)


def minotaur_matters(maze: Maze) -> bool:
    """Says whether he forces a longer way, but not one so long that a child would give up."""
    if maze.minotaur is None:
        return True
    plain = without_minotaur(maze).route_steps
    return plain < maze.route_steps <= plain + 2 * maze.width
