"""A pupil's view of the room, and the ways into one."""

from functools import partial
from pathlib import Path

from pygame import FRect

from game.language import tr, trn
from game.player.referee import Access
from game.room.folder import Round
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.draw.canvas import BODY, HEADING, LARGE, SMALL
from game.ui.scenes.common import labels
from game.ui.scenes.common.players import PlayersScene
from game.ui.scenes.race.play import quick_play
from game.ui.scenes.room.folder_picker import FolderPickerScene
from game.ui.scenes.room.host import HostScene
from game.ui.scenes.room.join_round import race, race_leader, rules_of
from game.ui.scenes.room.tables import draw_table, standing_row
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import Button, Click, Label, Picture, Widget, columns, strip

_TABLE_ROWS = 10


def _start_folder(app: App) -> Path:
    hosted = app.settings.hosted
    return Path(hosted) if hosted else Path.home()


def join_room(app: App, folder: Path) -> None:
    app.pop_to(app.scenes[0])
    app.join(folder)
    show_room(app)


def choose_room_to_host(app: App) -> None:
    def host(folder: Path) -> None:
        app.push(HostScene(app, folder))

    app.push(FolderPickerScene(app, _start_folder(app), host, may_create=True))


def show_room(app: App) -> None:
    """Log-ins are shared, so the name is asked for unless the command line gave it."""
    app.push(LobbyScene(app))
    if not app.classroom.named:
        app.push(PlayersScene(app))


class LobbyScene(Page[App]):
    @property
    def heading(self) -> str:
        folder = self.app.classroom.folder
        name = folder and (folder.name or folder)
        return tr("Room: {name}", name=name) if folder else tr("Classroom")

    def body(self, box: FRect) -> list[Widget]:
        return self._inside(box) if self.app.classroom.folder else self._outside(box)

    def _browse(self) -> None:
        app = self.app
        app.push(
            FolderPickerScene(app, _start_folder(app), partial(join_room, app), may_create=False)
        )

    def _outside(self, box: FRect) -> list[Widget]:
        sides: tuple[tuple[str, str, str, Click], ...] = (
            (
                tr("Pupils"),
                tr("Pick the folder that your teacher names, or drop it on this window."),
                tr("Join a room"),
                self._browse,
            ),
            (
                tr("Teachers"),
                tr("A room is a folder that every computer can open. Host it on the projector."),
                tr("Host a room"),
                partial(choose_room_to_host, self.app),
            ),
        )
        widgets: list[Widget] = []
        for (who, about, verb, click), panel in zip(
            sides, columns(strip(box, 30, 290), 1, 1, gap=24), strict=True
        ):
            inside = panel.inflate(-56, -48)
            widgets += [
                Picture(panel),
                Label(strip(inside, 0, 44), who, HEADING, bold=True),
                Label(strip(inside, 56, 100), about, BODY, self.theme.muted),
                Button(strip(inside, -54, 54), verb, click, size=LARGE),
            ]
        note = tr("No shared folder? Write a maze code on the board. Everybody picks Enter code.")
        return [*widgets, Label(strip(box, 350, 30), note, BODY, self.theme.muted, "centre")]

    def _inside(self, box: FRect) -> list[Widget]:
        app, theme, link = self.app, self.theme, self.app.classroom
        round = link.round
        left, right = columns(strip(box, 0, 390), 1, 1, gap=24)
        player, host, leave = columns(strip(box, -44, 44), 2, 1, 1)
        name = (
            tr("You are {player}", player=self.app.player)
            if self.app.player
            else tr("Choose a name")
        )
        trouble = tr("The room cannot be reached: {why}.", why=link.trouble) if link.trouble else ""
        if trouble and link.waiting:
            trouble += " " + trn(
                "{count} time is waiting on this computer.",
                "{count} times are waiting on this computer.",
                link.waiting,
            )
        widgets: list[Widget] = [
            Picture(left),
            *self._round(left.inflate(-56, -48), round),
            Label(strip(box, 400, 44), trouble, SMALL + 1, theme.warning),
            self.button(player, name, lambda: app.push(PlayersScene(app)), Action.PLAYER),
            Button(host, tr("Host a room"), partial(choose_room_to_host, app)),
            Button(leave, tr("Leave the room"), self.app.leave_room),
        ]
        if not (round and link.standings):
            return [
                *widgets,
                Label(right, tr("The times will appear here."), BODY, theme.muted, "centre"),
            ]
        mine, shown = link.standing_of(self.app.player), list(link.standings[:_TABLE_ROWS])
        if mine and mine not in shown:
            shown[-1] = mine
        table = [standing_row(standing, round, standing is mine) for standing in shown]
        return [
            *widgets,
            Picture(right, partial(draw_table, entries=table, shape=(1, _TABLE_ROWS))),
        ]

    def _round(self, box: FRect, round: Round | None) -> list[Widget]:
        app, muted, link = self.app, self.theme.muted, self.app.classroom
        access = app.referee.access()
        if not round:
            return [
                Label(
                    strip(box, 0, 44),
                    tr("Waiting for a round") if link.hosted else tr("No host here yet"),
                    HEADING,
                    bold=True,
                ),
                Label(
                    strip(box, 56, 80),
                    rules_of(access),
                    BODY,
                    muted,
                ),
                Button(
                    strip(box, -54, 54),
                    tr("Quick play"),
                    partial(quick_play, app),
                    size=LARGE,
                    icon="play",
                ),
            ]
        mine, place = link.standing_of(app.player), ""
        if mine:
            place = tr(
                "You are {place} of {total}",
                place=labels.ordinal(mine.rank),
                total=len(link.standings),
            )
        widgets: list[Widget] = [
            Label(strip(box, 0, 44), tr("Round {number}", number=round.number), HEADING, bold=True),
            Label(strip(box, 52, 80), rules_of(access), BODY, muted),
            Label(strip(box, 140, 44), place, HEADING, self.theme.accent, bold=True),
            Button(
                strip(box, -112, 58),
                tr("Race") if access.open else tr("Practise"),
                partial(race, app),
                size=LARGE,
                icon="play",
            ),
        ]
        if link.standings and access is not Access.ONE_TRY:
            widgets.append(
                Button(
                    strip(box, -44, 44), tr("Race the leader's ghost"), partial(race_leader, app)
                )
            )
        return widgets
