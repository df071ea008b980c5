"""The teacher's screen, for the projector."""

from functools import partial
from pathlib import Path

from pygame import FRect

from game.errors import MazerunError
from game.formats.level.codes import write_code
from game.formats.level.strict import from_strict
from game.formats.text.clean import name_key
from game.language import tr, trn
from game.maze.generate.build import Report
from game.maze.maze import Maze
from game.player.maze_source import round_maze
from game.room.connection import not_answering
from game.room.folder import Round
from game.room.host import Change, Host, HostView, close_round
from game.room.launchers import WINDOWS_LAUNCHER
from game.room.markbook import save_results
from game.room.standings import had_seen
from game.rules.replay import Replay
from game.ui.app import App
from game.ui.draw.canvas import BODY, GAP, HEADING, HUGE, LARGE, SMALL
from game.ui.scenes.common import labels
from game.ui.scenes.common.dialog import Choice, Dialog, back_choice, show_saved
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.room.finale import FinaleScene
from game.ui.scenes.room.moderation import ModerationScene
from game.ui.scenes.room.podium import PodiumScene
from game.ui.scenes.room.round_setup import RoundSetupScene
from game.ui.scenes.room.tables import Row, draw_table, kind_label, standing_row
from game.ui.toolkit.scene import Scene
from game.ui.toolkit.widgets import Button, Click, Label, Picture, Widget, columns, strip

_SYNC_SECONDS = 0.5
_MOST_GHOSTS = 60


class HostScene(Scene[App]):
    def __init__(self, app: App, folder: Path) -> None:
        super().__init__(app)
        self.host = Host(folder.absolute())
        self.view = HostView()
        self._points = False
        self._hung = False
        self._job = self.app.jobs.repeat(self.host.sync, self._seen, _SYNC_SECONDS)
        self.app.preferences.change(hosted=str(self.host.folder))
        app.speaker.hushed = True

    def close(self) -> None:
        self._job.cancel()

    def _seen(self, view: HostView) -> None:
        if view != self.view:
            self.view = view
            self.app.touch()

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
        self._points, self.focus = False, None
        self.app.push(RoundSetupScene(self))

    def _end_round(self, round: Round) -> None:
        self.change(close_round)
        self._finale(round)

    def _finale(self, round: Round) -> None:
        standings = self.view.rounds[self.view.room.rounds.index(round)][:_MOST_GHOSTS]

        def work(report: Report) -> tuple[Maze, list[Replay]]:
            return round_maze(round, report).solved(), [one.result.replay() for one in standings]

        def show(found: tuple[Maze, list[Replay]]) -> None:
            podium = partial(PodiumScene, self)
            self.app.push(FinaleScene(self.app, *found, podium))

        if standings:
            wait_for(self.app, tr("Gathering the runs"), work, show)

    def _export(self) -> None:
        self.app.jobs.write(partial(save_results, self.view), partial(show_saved, self.app))

    def _ask_to_close(self) -> None:
        if self.host.changes:
            why = tr("The folder has not taken your last change yet. If you close now, it is lost.")
            self.app.push(
                Dialog(
                    self.app,
                    tr("Not saved yet"),
                    why,
                    (back_choice(), Choice(tr("Close"), self.app.pop)),
                )
            )
        else:
            self.app.pop()

    def _toggle_points(self) -> None:
        self._points = not self._points

    def _tools(self) -> list[tuple[str, Click]]:
        latest = self.view.room.latest
        tools: list[tuple[str, Click]] = [(tr("New round"), self.new_round)]
        if latest and latest.open:
            tools = [
                (
                    tr("Ending…") if close_round in self.host.changes else tr("End round"),
                    partial(self._end_round, latest),
                )
            ]
        elif latest and self.view.rounds[-1]:
            tools.append((tr("Replay"), partial(self._finale, latest)))
        if latest:
            tools += [
                (tr("Times") if self._points else tr("Points"), self._toggle_points),
                (tr("Save CSV"), self._export),
            ]
        moderate = lambda: self.app.push(ModerationScene(self))  # noqa: E731
        return [*tools, (tr("Names and runs"), moderate), (tr("Close"), self._ask_to_close)]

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
        return tr(
            "To join, open this folder:\n{folder}\nand double-click “{launcher}”.",
            folder=self.host.folder,
            launcher=launcher,
        )

    def _table(self) -> tuple[str, str, list[Row]]:
        view, round, players = self.view, self.view.room.latest, self.view.shown_players
        if not round:
            return (
                tr("Who is here"),
                trn("{count} joined", "{count} joined", len(players)) + f"\n{self.host.folder}",
                [Row("", name, "") for name in players],
            )
        if self._points:
            table = [Row(str(total.rank), total.player, str(total.points)) for total in view.totals]
            return tr("Points"), tr("After round {number}", number=round.number), table
        standings = view.rounds[-1]
        home = {standing.result.player_key for standing in standings}
        table = [standing_row(standing, round) for standing in standings]
        hinted = {one.player_key for one in view.results if one.assisted and one.round == round.id}
        others = (name for name in players if name_key(name) not in home)
        table += [
            Row("", name, tr("hint") if name_key(name) in hinted else "", waiting=True)
            for name in others
        ]
        state = kind_label(round.kind) if round.open else tr("Over")
        return (
            tr("Round {number}", number=round.number),
            _round_title(round)
            + "\n"
            + labels.joined(
                state, tr("{home} of {total} home", home=len(home), total=len(players))
            ),
            table,
        )

    def _trouble(self) -> str:
        return not_answering() if self._hung else self.view.trouble

    def _status(self) -> str:
        view, round = self.view, self.view.room.latest
        if trouble := self._trouble():
            return tr("Trying again: {trouble}", trouble=trouble)
        notes = [tr("Join: {folder}", folder=self.host.folder)]
        if view.roster.note:
            notes.insert(0, view.roster.note)
        if view.skipped:
            notes.insert(
                0, tr("Files skipped: {skipped} (see Names and runs)", skipped=len(view.skipped))
            )
        if round and not self._points and any(had_seen(one, round) for one in view.rounds[-1]):
            notes.insert(0, tr("* had seen this maze before"))
        return "   ·   ".join(notes)


def _round_title(round: Round) -> str:
    """The code of a first-sight round stays off the projector until the round is over."""
    level = round.level
    if level.name or level.drawing or level.shape:
        return level.name or tr("A drawn maze")
    size = f"{level.width}x{level.height}"
    if round.open and round.one_try:
        return size
    try:
        return write_code(from_strict(level)) or size
    except MazerunError:
        return size
