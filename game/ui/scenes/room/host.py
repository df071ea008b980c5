"""The teacher's screen, for the projector."""

import time
from functools import partial
from pathlib import Path

from pygame import FRect

from game.errors import MazerunError
from game.formats.level.codes import write_code
from game.formats.level.strict import from_strict
from game.formats.text.clean import name_key
from game.maze.generate.build import Report
from game.maze.maze import Maze
from game.player.maze_source import round_maze
from game.room.connection import NOT_ANSWERING
from game.room.folder import Round
from game.room.host import Change, Host, HostView, close_round
from game.room.launchers import WINDOWS_LAUNCHER
from game.room.markbook import results_csv
from game.room.standings import had_seen
from game.rules.replay import Replay
from game.store import paths
from game.store.files import write_new
from game.ui.app import App
from game.ui.draw.canvas import BODY, GAP, HEADING, HUGE, LARGE, SMALL
from game.ui.scenes.common.dialog import BACK, Choice, Dialog, show_saved
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.room.tables import Row, draw_table, standing_row
from game.ui.toolkit.scene import Scene
from game.ui.toolkit.widgets import Button, Click, Label, Picture, Widget, columns, strip

_SYNC_SECONDS = 0.5
_MOST_GHOSTS = 60


class HostScene(Scene):
    def __init__(self, app: App, folder: Path) -> None:
        super().__init__(app)
        self.host = Host(folder.absolute())
        self.view = HostView()
        self._points = False
        self._hung = False
        self._job = self.profile.jobs.repeat(self.host.sync, self._seen, _SYNC_SECONDS)
        self.profile.change(hosted=str(self.host.folder))
        app.speaker.hushed = True

    def close(self) -> None:
        self._job.cancel()

    def _seen(self, view: HostView) -> None:
        if view != self.view:
            self.view = view
            self.profile.touch()

    def update(self, now: float) -> None:
        if self._job.hung != self._hung:
            self._hung = not self._hung
            self.refresh()

    def change(self, change: Change) -> None:
        self.host.changes.append(change)
        self._job.wake()

    def back(self) -> None:
        """A stray Esc must not take the board off the projector."""
        self.focus = len(self.buttons) - 1

    def new_round(self) -> None:
        from game.ui.scenes.room.round_setup import RoundSetupScene

        self._points, self.focus = False, None
        self.app.push(RoundSetupScene(self))

    def _end_round(self, round: Round) -> None:
        self.change(close_round)
        self._finale(round)

    def _finale(self, round: Round) -> None:
        from game.ui.scenes.race.viewer import ViewerScene
        from game.ui.scenes.room.podium import PodiumScene

        standings = self.view.rounds[self.view.room.rounds.index(round)][:_MOST_GHOSTS]

        def work(report: Report) -> tuple[Maze, list[Replay]]:
            return round_maze(round, report).solved(), [one.result.replay() for one in standings]

        def show(found: tuple[Maze, list[Replay]]) -> None:
            podium = partial(PodiumScene, self)
            self.app.push(ViewerScene(self.app, *found, then=podium))

        if standings:
            wait_for(self.app, "Gathering the runs", work, show)

    def _export(self) -> None:
        """To this computer, where pupils cannot change it."""
        view, stem = self.view, f"results-{time.strftime('%Y-%m-%d')}"
        self.profile.jobs.write(
            lambda: write_new(paths.exports(), stem, ".csv", results_csv(view)),
            partial(show_saved, self.app),
        )

    def _ask_to_close(self) -> None:
        if self.host.changes:
            why = "The folder has not taken your last change yet. If you close now, it is lost."
            self.app.push(
                Dialog(self.app, "Not saved yet", why, (BACK, Choice("Close", self.app.pop)))
            )
        else:
            self.app.pop()

    def _toggle_points(self) -> None:
        self._points = not self._points

    def _tools(self) -> list[tuple[str, Click]]:
        from game.ui.scenes.room.moderation import ModerationScene

        latest = self.view.room.latest
        tools: list[tuple[str, Click]] = [("New round", self.new_round)]
        if latest and latest.open:
            tools = [
                (
                    "Ending…" if close_round in self.host.changes else "End round",
                    partial(self._end_round, latest),
                )
            ]
        elif latest and self.view.rounds[-1]:
            tools.append(("Replay", partial(self._finale, latest)))
        if latest:
            tools += [
                ("Times" if self._points else "Points", self._toggle_points),
                ("Save CSV", self._export),
            ]
        moderate = lambda: self.app.push(ModerationScene(self))  # noqa: E731
        return [*tools, ("Names and runs", moderate), ("Close", self._ask_to_close)]

    def layout(self, area: FRect) -> list[Widget]:
        box, theme = area.inflate(-4 * GAP, -2 * GAP), self.theme
        heading, detail, table = self._table()
        title, about = columns(strip(box, 0, 72), 1, 1.5)
        tools = self._tools()
        middle = strip(box, 82, box.height - 82 - 76)
        widgets: list[Widget] = [
            Label(title, heading, HUGE, bold=True),
            Label(about, detail, LARGE, theme.accent, "right", bold=True),
            Picture(middle, partial(draw_table, entries=table)),
            Label(
                strip(box, -72, 26),
                self._status(),
                SMALL + 1,
                theme.warning if self._trouble() else theme.muted,
            ),
        ]
        if not table:
            widgets.append(
                Label(middle.inflate(-120, -120), self._invitation(), HEADING, align="centre")
            )
        places = columns(strip(box, -42, 42), *[1] * 6, gap=8)
        return widgets + [
            Button(place, *tool, size=BODY - 2) for tool, place in zip(tools, places, strict=False)
        ]

    def _invitation(self) -> str:
        launcher = Path(WINDOWS_LAUNCHER).stem
        return f"To join, open this folder:\n{self.host.folder}\nand double-click “{launcher}”."

    def _table(self) -> tuple[str, str, list[Row]]:
        view, round, players = self.view, self.view.room.latest, self.view.shown_players
        if not round:
            return (
                "Who is here",
                f"{len(players)} joined\n{self.host.folder}",
                [Row("", name, "") for name in players],
            )
        if self._points:
            table = [Row(str(total.rank), total.player, str(total.points)) for total in view.totals]
            return "Points", f"After round {round.number}", table
        standings = view.rounds[-1]
        home = {standing.result.player_key for standing in standings}
        table = [standing_row(standing, round) for standing in standings]
        hinted = {one.player_key for one in view.results if one.assisted and one.round == round.id}
        others = (name for name in players if name_key(name) not in home)
        table += [
            Row("", name, "hint" * (name_key(name) in hinted), waiting=True) for name in others
        ]
        state = round.kind.label if round.open else "Over"
        return (
            f"Round {round.number}",
            f"{_round_title(round)}\n{state}  ·  {len(home)} of {len(players)} home",
            table,
        )

    def _trouble(self) -> str:
        return NOT_ANSWERING if self._hung else self.view.trouble

    def _status(self) -> str:
        view, round = self.view, self.view.room.latest
        if trouble := self._trouble():
            return f"Trying again: {trouble}"
        notes = [f"Join: {self.host.folder}"]
        if view.roster.note:
            notes.insert(0, view.roster.note)
        if view.skipped:
            notes.insert(0, f"Files skipped: {len(view.skipped)} (see Names and runs)")
        if round and not self._points and any(had_seen(one, round) for one in view.rounds[-1]):
            notes.insert(0, "* had seen this maze before")
        return "   ·   ".join(notes)


def _round_title(round: Round) -> str:
    """The code of a first-sight round stays off the projector until the round is over."""
    level = round.level
    if level.name or level.drawing or level.shape:
        return level.name or "A drawn maze"
    size = f"{level.width}x{level.height}"
    if round.open and round.one_try:
        return size
    try:
        return write_code(from_strict(level)) or size
    except MazerunError:
        return size
