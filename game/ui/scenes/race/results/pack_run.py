"""Running a whole pack, with no menu between its levels."""

from collections.abc import Callable

from game.language import tr
from game.maze.generate.build import Report
from game.player.playing.attempt import Phase
from game.player.playing.ghosts import Rival, Rivals
from game.player.playing.maze_source import MazeSource
from game.player.playing.pack_run import BuiltPack, PackRival, PackRun, rival_on
from game.rules.inputs import Category
from game.rules.pack_replay import pack_fingerprint
from game.rules.time_text import show_score
from game.ui.app import App
from game.ui.scenes.common import labels
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.race.play.hud_text import HudText, chips_of, time_left
from game.ui.scenes.race.play.launching import PlayScene, show_play
from game.ui.scenes.race.results.pack_finish import PackFinishScene

_CHIPS = 4


def run_pack(app: App, make: Callable[[Report], BuiltPack]) -> None:
    def work(report: Report) -> tuple[BuiltPack, PackRival | None]:
        built = make(report)
        app.jobs.flush()
        best = app.progress.records.on_board(pack_fingerprint(built.mazes), Category.SET_SEED).best
        return built, rival_on(built, best)

    def done(found: tuple[BuiltPack, PackRival | None]) -> None:
        show_play(PackRunScene(app, PackRun(found[0], app.progress, found[1])))

    wait_for(app, tr("Building the mazes"), work, done)


class PackRunScene(PlayScene):
    """This scene runs one level of the pack, and the next level's scene takes its place."""

    shows_key_pictures = False

    def __init__(self, app: App, run: PackRun) -> None:
        self.run, self._number, self._before = run, len(run.runs), run.ticks
        maze, origin = run.built.mazes[self._number], run.built.origins[self._number]
        rival = run.rival.levels[self._number] if run.rival else None
        super().__init__(app, MazeSource(lambda _: maze, origin=origin), maze, rival)

    def take_on(self, rivals: Rivals, rival: Rival) -> None:
        if self.run.built.friend:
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
        """Offer no next maze, since a pack run cannot skip a level."""

    def restart(self) -> None:
        if self._number or self.run.runs:
            run_pack(self.app, lambda _: self.run.built)
        else:
            self.run = PackRun(self.run.built, self.app.progress, self.run.rival)
            super().restart()

    def switch_style(self) -> None:
        """Switch the style, which restarts the pack unless this level has not begun."""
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

    def hud_text(self) -> HudText:
        run, text = self.run, super().hud_text()
        numbers = map(str, range(1, len(run.runs) + 1))
        rival = None
        if run.rival:
            rival = (
                labels.rival("friend" if run.built.friend else "best", run.rival.run),
                show_score(run.rival.run.ticks, run.built.by_turns),
            )
        quiet = self._number and self.series.attempt.phase is Phase.READY and not self.asking
        return text._replace(
            facts=labels.joined(
                tr(
                    "Level {number} of {total}",
                    number=self._number + 1,
                    total=len(run.built.mazes),
                ),
                time_left(self.series),
            ),
            splits=chips_of(numbers, run.splits, run.gaps(), run.built.by_turns)[-_CHIPS:],
            prompt="" if quiet else text.prompt,
            rival=rival,
        )
