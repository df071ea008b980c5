"""The teacher picks the next round."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.formats.level.codes import example, fresh_seed, read_code
from game.language import tr, trc, trn
from game.maze.generate.build import Report
from game.maze.maze import Maze
from game.player.playing.maze_source import MazeSource, file_source, level_source, preset_source
from game.room.model.facts import PlayMode, RoundKind
from game.room.model.handouts import check_fits
from game.room.teacher.commands import RoundPlan
from game.rules.presets import PRESETS
from game.rules.quick_play import FOR_A_ROUND, minotaur_maze
from game.store.levels.packs import Listing
from game.ui.draw.canvas import BODY, LARGE
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.common.text_entry import TextEntryScene
from game.ui.scenes.menus.levels import LevelsScene
from game.ui.scenes.room.teacher.manage.teams import Teams, TeamsScene
from game.ui.scenes.room.teacher.projector import Projector, TeacherPage
from game.ui.scenes.room.teacher.sent import SentLevelsScene
from game.ui.scenes.room.teacher.setting_work import set_pack, set_work
from game.ui.toolkit.widgets import (
    Button,
    Click,
    Label,
    Widget,
    chooser,
    columns,
    rows,
    step_through,
    strip,
)

_LIMITS = (0, 60, 120, 180, 300, 600)


def _kinds() -> dict[RoundKind, str]:
    return {
        RoundKind.FIRST_SIGHT: tr(
            "Each pupil has one try at a maze that appears after a countdown."
        ),
        RoundKind.BEST_TIME: tr("Pupils try as often as they like until you end the round."),
    }


class RoundSetupScene(TeacherPage):
    def __init__(self, projector: Projector) -> None:
        super().__init__(projector)
        latest = projector.view.round
        self._kind = latest.kind if latest else RoundKind.FIRST_SIGHT
        self._seconds = latest.seconds if latest and latest.seconds in _LIMITS else 0
        self._mode = latest.mode if latest else PlayMode.SOLO
        self._teams = Teams(projector.view)

    @property
    def heading(self) -> str:
        return tr("New round")

    def _step_limit(self, by: int) -> None:
        self._seconds = step_through(_LIMITS, self._seconds, by)

    def _step_mode(self, by: int) -> None:
        self._mode = step_through(list(PlayMode), self._mode, by)

    def _ways_to_play(self, box: FRect) -> list[Widget]:
        if self._projector.view.school_class.no_rankings:
            return []
        widgets: list[Widget] = [
            chooser(strip(box, 0, 52), tr("Play as"), self._mode.label, self._step_mode)
        ]
        if self._mode is PlayMode.TEAMS:
            see = partial(self.app.push, TeamsScene(self._projector, self._teams))
            count = trn("{count} team", "{count} teams", self._teams.count)
            widgets.append(Button(strip(box, 64, 52), tr("See the teams"), see, detail=count))
        elif self._mode is PlayMode.GOAL:
            about = tr("Everybody's finishes fill one bar, and nobody is ranked.")
            widgets.append(Label(strip(box, 56, 52), about, BODY, self.theme.muted))
        return widgets

    def _set_kind(self, kind: RoundKind) -> None:
        self._kind = kind

    def start(self, source: MazeSource, maker: str = "") -> None:
        def work(report: Report) -> Maze:
            maze = source.make(report)
            check_fits(maze.level)
            return maze

        def done(maze: Maze) -> None:
            teams = self._teams.count, self._teams.dealt(self._projector.view)
            plan = RoundPlan(self._kind, self._seconds, self._mode, *teams, maker)
            self._projector.host.start_round(maze, plan)
            self.app.pop_to(self._projector)

        wait_for(self.app, tr("Building the maze"), work, done)

    def _ask_code(self) -> None:
        def accept(text: str) -> Click:
            level = read_code(text.strip())
            check_fits(level)
            return partial(self.start, level_source(level))

        prompt = example() + " " + tr("Without a seed, the maze is one that nobody has seen.")
        self.app.push(
            TextEntryScene(
                self.app, tr("Maze for the round"), prompt, {tr("Start the round"): accept}
            )
        )

    def body(self, box: FRect) -> list[Widget]:
        left, right = columns(box, 1, 1, gap=36)
        widgets: list[Widget] = [
            Label(strip(left, 0, 36), tr("1. The kind of round"), LARGE, bold=True),
            Label(strip(right, 0, 36), tr("2. The maze: this starts the round"), LARGE, bold=True),
        ]
        for (kind, about), place in zip(
            _kinds().items(), rows(strip(left, 48, 0), 2, 52, 76), strict=True
        ):
            chosen = "chosen" if kind is self._kind else "not chosen"
            widgets.append(Button(place, kind.label, partial(self._set_kind, kind), icon=chosen))
            widgets.append(Label(strip(place, 56, 52), about, BODY, self.theme.muted))
        minutes = self._seconds // 60
        limit = (
            trn("{count} minute", "{count} minutes", minutes)
            if minutes
            else trc("time limit", "None")
        )
        widgets.append(chooser(strip(left, 304, 52), tr("Time limit"), limit, self._step_limit))
        widgets += self._ways_to_play(strip(left, 368, 120))
        names = (
            tr("A new small maze"),
            tr("A new medium maze"),
            tr("A new large maze"),
            tr("A new cheese hunt"),
        )
        mazes: list[tuple[str, Click, str]] = [
            (
                name,
                partial(self.start, preset_source(one)),
                f"{one.width}x{one.height}",
            )
            for name, one in zip(names, PRESETS, strict=True)
        ]
        puzzle = MazeSource(lambda report: minotaur_maze(iter(fresh_seed, None), report))
        size = f"{FOR_A_ROUND.width}x{FOR_A_ROUND.height}"
        mazes.append((tr("A new Minotaur puzzle"), partial(self.start, puzzle), size))
        mazes.append(
            (
                tr("A level…"),
                lambda: self.app.push(RoundLevelsScene(self._projector, self.start)),
                "",
            )
        )
        sent = partial(SentLevelsScene, self._projector, self.start)
        mazes.append((tr("A level from the class…"), lambda: self.app.push(sent()), ""))
        mazes.append((tr("A maze code…"), self._ask_code, ""))
        for (text, click, size), place in zip(
            mazes, rows(strip(right, 48, 0), 8, 48, 8), strict=True
        ):
            widgets.append(Button(place, text, click, detail=size, first=click is mazes[0][1]))
        return widgets


class RoundLevelsScene(LevelsScene):
    def __init__(self, projector: Projector, start: Callable[[MazeSource], None]) -> None:
        super().__init__(projector.app)
        self._projector, self._start = projector, start

    @property
    def heading(self) -> str:
        return tr("Level for the round")

    def room_levels(self) -> tuple[Listing, ...]:
        return self._projector.room.levels

    def choose(self, listing: Listing) -> None:
        self._start(file_source(listing))


class SetWorkScene(LevelsScene):
    def __init__(self, projector: Projector) -> None:
        super().__init__(projector.app)
        self._projector = projector

    @property
    def heading(self) -> str:
        return tr("Set a pack for the class")

    def room_levels(self) -> tuple[Listing, ...]:
        return self._projector.room.levels

    def choose(self, listing: Listing) -> None:
        set_pack(self._projector, self.packs()[listing.pack])

    def pack_tools(self, middle: FRect, right: FRect, listings: list[Listing]) -> list[Widget]:
        tools: list[Widget] = []
        if self._projector.view.school_class.work:
            tools.append(
                Button(
                    middle,
                    tr("Set no work"),
                    partial(set_work, self._projector, None),
                    icon="cross",
                )
            )
        if listings:
            choose = partial(self.choose, listings[0])
            tools.append(Button(right, tr("Set this pack"), choose, icon="tick"))
        return tools
