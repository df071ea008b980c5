"""Running a whole pack, with no menu between its levels."""

from collections.abc import Callable

from game.language import tr
from game.maze.generate.build import Report
from game.player.attempt import Phase
from game.player.ghosts import Rival, Rivals
from game.player.maze_source import MazeSource
from game.player.pack_run import Course, PackRival, PackRun, rival_on
from game.rules.inputs import Category
from game.rules.pack_replay import pack_print
from game.ui.app import App
from game.ui.scenes.common import labels
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.race.pack_finish import PackFinishScene
from game.ui.scenes.race.play import PlayScene, show_play
from game.ui.scenes.race.run_status import Status, chips_of, time_left

_CHIPS = 4


def run_pack(app: App, make: Callable[[Report], Course]) -> None:
    def work(report: Report) -> tuple[Course, PackRival | None]:
        course = make(report)
        app.jobs.flush()
        best = app.progress.records.on_board(pack_print(course.mazes), Category.SET_SEED).best
        return course, rival_on(course, best)

    def done(found: tuple[Course, PackRival | None]) -> None:
        show_play(PackRunScene(app, PackRun(found[0], app.progress, found[1])))

    wait_for(app, tr("Building the mazes"), work, done)


class PackRunScene(PlayScene):
    """One level of it. The next takes its place."""

    shows_key_pictures = False

    def __init__(self, app: App, run: PackRun) -> None:
        self.run, self._number, self._before = run, len(run.runs), run.ticks
        maze, origin = run.course.mazes[self._number], run.course.origins[self._number]
        rival = run.rival.levels[self._number] if run.rival else None
        super().__init__(app, MazeSource(lambda _: maze, origin=origin), maze, rival)

    def take_on(self, rivals: Rivals, rival: Rival) -> None:
        if self.run.course.friend:
            rivals.befriend(rival)
        else:
            rivals.take_as_best(rival)

    @property
    def worth_keeping(self) -> bool:
        return not self.run.done and (self._number > 0 or super().worth_keeping)

    @property
    def hint_is_costly(self) -> bool:
        assisted = self.series.attempt.assisted or any(run.assisted for run in self.run.runs)
        return not assisted or super().hint_is_costly

    @property
    def between_runs(self) -> bool:
        return False

    @property
    def clock(self) -> int:
        return self._before + super().clock

    def following(self) -> None:
        """There is no skipping a level."""

    def restart(self) -> None:
        if self._number or self.run.runs:
            run_pack(self.app, lambda _: self.run.course)
        else:
            self.run = PackRun(self.run.course, self.app.progress, self.run.rival)
            super().restart()

    def switch_style(self) -> None:
        """Before a level's first step it costs nothing."""
        if self.series.attempt.phase is Phase.READY:
            self.app.preferences.change(style=self.series.style.other)
            super().restart()
        else:
            super().switch_style()

    def leave(self) -> None:
        super().leave()
        self._count()

    def update(self, now: float) -> None:
        super().update(now)
        self._count()

    def _count(self) -> None:
        if self.series.attempt.phase is Phase.RUNNING:
            self.run.begin()
        if self.series.finish and len(self.run.runs) == self._number:
            self.run.add(self.series.finish.replay)

    def show_result(self) -> None:
        self._advance()
        self._count()
        if self.run.done:
            self.app.push(PackFinishScene(self.app, self.run, self.restart, self.exit))
        elif self.series.finish:
            self.app.pop_from(self, PackRunScene(self.app, self.run))
        else:
            super().show_result()

    def status(self) -> Status:
        run, status = self.run, super().status()
        numbers = map(str, range(1, len(run.runs) + 1))
        rival = None
        if run.rival:
            rival = (
                labels.rival("friend" if run.course.friend else "best", run.rival.run),
                run.rival.run.ticks,
            )
        quiet = self._number and self.series.attempt.phase is Phase.READY and not self.asking
        return status._replace(
            facts=labels.joined(
                tr(
                    "Level {number} of {total}",
                    number=self._number + 1,
                    total=len(run.course.mazes),
                ),
                time_left(self.series),
            ),
            splits=chips_of(numbers, run.splits, run.gaps())[-_CHIPS:],
            prompt="" if quiet else status.prompt,
            rival=rival,
        )
