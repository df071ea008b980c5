"""First-sight presets: mazes whose routes are so near one length that their times compare."""

from collections.abc import Iterable
from typing import NamedTuple

from game.maze.generate.build import build
from game.maze.level import Level
from game.maze.maze import Maze


def is_near(steps: int, wanted: int) -> bool:
    """Says whether a route is within a twentieth of the wanted length."""
    return abs(steps - wanted) * 20 <= wanted


class Preset(NamedTuple):
    id: str
    """The name by which records and the command line know the preset. It is never translated."""
    width: int
    height: int
    route_steps: int
    remove_walls: int = 0
    cheese: int = 0

    def level(self, name: str, seed: str | None) -> Level:
        return Level(
            name,
            width=self.width,
            height=self.height,
            seed=seed,
            remove_walls=self.remove_walls,
            cheese=self.cheese,
        )

    def suits(self, maze: Maze) -> bool:
        level = maze.level
        bare = self.level(level.name, level.seed)
        return level == bare and is_near(maze.route_steps, self.route_steps)

    def find_maze(self, seeds: Iterable[str], name: str = "") -> Maze:
        """Builds the maze of each seed in turn, and returns the first that suits."""
        levels = (self.level(name, seed) for seed in seeds)
        return next(filter(self.suits, map(build, levels)))


SMALL, MEDIUM, LARGE, CHEESE_HUNT = PRESETS = (
    Preset("Small", 10, 10, 46),
    Preset("Medium", 20, 15, 120),
    Preset("Large", 32, 22, 250),
    Preset("Cheese hunt", 20, 15, 217, remove_walls=10, cheese=5),
)


def preset_of(maze: Maze) -> Preset | None:
    return next((preset for preset in PRESETS if preset.suits(maze)), None)


def daily_maze(day: str) -> Maze:
    """Returns the maze for a date such as 2026-12-25, which is the same on every computer."""
    return MEDIUM.find_maze(
        (f"daily-{day}-{number}" for number in range(1, 10_000)), f"Daily {day}"
    )
