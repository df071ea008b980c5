"""A game without its window."""

from game.jobs import Jobs
from game.maze.grid import Direction
from game.player.classroom.membership import Classroom
from game.player.classroom.referee import Referee
from game.player.notices import Notices
from game.player.playing.attempt_series import AttemptSeries
from game.player.playing.ghosts import Rivals
from game.player.progress.tracker import Progress
from game.rules.inputs import Style
from game.rules.origin import ANYWHERE
from game.rules.perfect import perfect_replay


class Computer:
    def __init__(self, player=""):
        self.notices = Notices()
        self.jobs = Jobs(self.notices.tell_error)
        self.player = player
        self.progress = Progress(lambda: self.player, self.jobs, self.notices)
        self.classroom = Classroom(self.jobs)
        self.referee = Referee(self.classroom, self.progress)
        self.progress.load()
        self.jobs.settle(60)

    def series(self, maze, first_sight=False, origin=ANYWHERE, now=0):
        rivals = Rivals(maze, "best", self.progress, self.jobs)
        series = AttemptSeries(maze, origin, Style.MANUAL, rivals, self.progress, self.classroom)
        series.start(now, first_sight)
        return series


def press(series, inputs, zero=0):
    """Keys at the moments that give them these stamps, if tick 0 is at `zero` seconds."""
    for tick, action in inputs:
        now = zero + max(0, tick - 0.5) / 100
        key = series.attempt.press if action[0] == "+" else series.attempt.release
        key(Direction[action[1:].upper()], now)
        series.update(now)


def run_perfectly(series, zero=0):
    press(series, perfect_replay(series.maze).inputs, zero)
    series.update(zero + 1000)
    return series.finish
