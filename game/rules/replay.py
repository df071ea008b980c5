"""A finished run, as data."""

from dataclasses import dataclass, field

from game.maze.level import Level
from game.maze.maze import Maze
from game.rules.inputs import Category, Input, Style
from game.rules.looks import USUAL_LOOK, Look
from game.rules.origin import Origin
from game.rules.run import PLAIN_RULES, Run


@dataclass(frozen=True)
class Replay:
    level: Level
    inputs: tuple[Input, ...] = field(repr=False)
    ticks: int
    """The run's time, which is only a claim until the replay is verified."""
    player: str = ""
    category: Category = Category.SET_SEED
    style: Style = Style.MANUAL
    assisted: bool = False
    id: str = ""
    date: str = ""
    fingerprint: str = ""
    round: str = ""
    origin: Origin | None = None
    rules: int = PLAIN_RULES
    """The version of the rules that it was run under."""
    look: Look = USUAL_LOOK

    @property
    def by_turns(self) -> bool:
        return self.level.by_turns

    def start(self, maze: Maze) -> Run:
        return Run(maze, self.style, self.inputs)
