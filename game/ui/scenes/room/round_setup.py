"""The teacher picks the next round."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from game.formats.level.codes import example, read_code
from game.language import tr, trc, trn
from game.maze.generate.build import Report
from game.maze.maze import Maze
from game.player.maze_source import MazeSource, file_source, level_source, preset_source
from game.room.facts import RoundKind
from game.room.folder import check_fits
from game.room.set_work import Work, prepare_work
from game.rules.presets import PRESETS
from game.store.packs import Listing
from game.store.shipped_words import pack_title
from game.ui.app import App
from game.ui.draw.canvas import BODY, LARGE
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.common.text_entry import TextEntryScene
from game.ui.scenes.menus.levels import LevelsScene
from game.ui.scenes.room.sent import SentLevelsScene
from game.ui.toolkit.scene import Page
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

if TYPE_CHECKING:
    from game.ui.scenes.room.host import HostScene


_LIMITS = (0, 60, 120, 180, 300, 600)


def _kinds() -> dict[RoundKind, str]:
    return {
        RoundKind.FIRST_SIGHT: tr(
            "Each pupil has one try at a maze that appears after a countdown."
        ),
        RoundKind.BEST_TIME: tr("Pupils try as often as they like until you end the round."),
    }


class RoundSetupScene(Page[App]):
    def __init__(self, host: HostScene) -> None:
        super().__init__(host.app)
        self._host = host
        latest = host.view.lesson.latest
        self._kind = latest.kind if latest else RoundKind.FIRST_SIGHT
        self._seconds = latest.seconds if latest and latest.seconds in _LIMITS else 0

    @property
    def heading(self) -> str:
        return tr("New round")

    def _step_limit(self, by: int) -> None:
        self._seconds = step_through(_LIMITS, self._seconds, by)

    def _set_kind(self, kind: RoundKind) -> None:
        self._kind = kind

    def start(self, source: MazeSource) -> None:
        def work(report: Report) -> Maze:
            maze = source.make(report)
            check_fits(maze.level)
            return maze

        def done(maze: Maze) -> None:
            self._host.host.start_round(maze, self._kind, self._seconds)
            self.app.pop_to(self._host)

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
        mazes.append(
            (tr("A level…"), lambda: self.app.push(RoundLevelsScene(self._host, self.start)), "")
        )
        sent = partial(SentLevelsScene, self._host, self.start)
        mazes.append((tr("A level from the class…"), lambda: self.app.push(sent()), ""))
        mazes.append((tr("A maze code…"), self._ask_code, ""))
        for (text, click, size), place in zip(
            mazes, rows(strip(right, 48, 0), 7, 52, 12), strict=True
        ):
            widgets.append(Button(place, text, click, detail=size, first=click is mazes[0][1]))
        return widgets


class RoundLevelsScene(LevelsScene):
    def __init__(self, host: HostScene, start: Callable[[MazeSource], None]) -> None:
        super().__init__(host.app)
        self._host, self._start = host, start

    @property
    def heading(self) -> str:
        return tr("Level for the round")

    def room_levels(self) -> tuple[Listing, ...]:
        return self._host.view.levels

    def choose(self, listing: Listing) -> None:
        self._start(file_source(listing))


class SetWorkScene(LevelsScene):
    def __init__(self, host: HostScene) -> None:
        super().__init__(host.app)
        self._host = host

    @property
    def heading(self) -> str:
        return tr("Set a pack for the class")

    def room_levels(self) -> tuple[Listing, ...]:
        return self._host.view.levels

    def choose(self, listing: Listing) -> None:
        prepare = partial(prepare_work, listing.pack.name, self.packs()[listing.pack])
        wait_for(self.app, tr("Building the mazes"), prepare, self._set)

    def _set(self, work: Work | None) -> None:
        self._host.host.set_work(work)
        self.app.pop_to(self._host)
        self.app.tell(
            tr("{pack} is set", pack=pack_title(work.name)) if work else tr("No work is set")
        )

    def pack_tools(self, middle: FRect, right: FRect, listings: list[Listing]) -> list[Widget]:
        tools: list[Widget] = []
        if self._host.view.school_class.work:
            tools.append(Button(middle, tr("Set no work"), partial(self._set, None), icon="cross"))
        if listings:
            choose = partial(self.choose, listings[0])
            tools.append(Button(right, tr("Set this pack"), choose, icon="tick"))
        return tools
