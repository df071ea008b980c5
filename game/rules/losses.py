"""Where a run lost its time."""

from collections import Counter
from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from game.maze.maze import Maze
from game.maze.routes import UNREACHED
from game.rules.events import Event, Scraped, Stepped
from game.rules.inputs import Style
from game.rules.perfect import perfect_pace
from game.rules.run import SLOWEST


class Cause(Enum):
    WRONG_TURN = auto()
    STOP = auto()
    SCRAPE = auto()


class Loss(NamedTuple):
    cause: Cause
    cell: int
    ticks: int
    when: int
    """The tick on which it first cost time."""


def find_losses(maze: Maze, style: Style, events: Iterable[Event]) -> list[Loss]:
    """Lists a run's losses, largest first. Regaining pace is charged to what cost the pace."""
    lost: Counter[tuple[Cause, int]] = Counter()
    began: dict[tuple[Cause, int], int] = {}
    nearest, arrived = maze.route_steps, 0
    culprit, astray = (Cause.STOP, maze.start), False
    for event in events:
        if isinstance(event, Scraped) and not astray:
            culprit = Cause.SCRAPE, event.cell
        if not isinstance(event, Stepped):
            continue
        if not astray and event.tick > arrived:
            culprit = Cause.STOP, event.origin
        lost[culprit] += event.tick - arrived
        since = arrived
        arrived = event.tick + event.ticks
        if UNREACHED < maze.steps_left(event.landing, event.carried, event.minotaur) < nearest:
            is_steady = style is Style.GLIDE or maze.by_turns
            ideal = SLOWEST if is_steady else perfect_pace(maze.route_steps - nearest)
            lost[culprit] += event.ticks - ideal
            nearest, astray = nearest - 1, False
        else:
            if not astray:
                culprit, astray = (Cause.WRONG_TURN, event.origin), True
            lost[culprit] += event.ticks
        began.setdefault(culprit, since)
    ranked = ((culprit, ticks) for culprit, ticks in lost.most_common() if ticks > 0)
    return [Loss(*culprit, ticks, began.get(culprit, 0)) for culprit, ticks in ranked]
