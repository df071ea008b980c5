"""A pupil's view of the room, and the ways into one."""

from functools import partial
from pathlib import Path

from pygame import FRect

from game.room.connection import Connection
from game.room.folder import Round
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.draw.canvas import BODY, HEADING, LARGE, SMALL
from game.ui.scenes.common.players import PlayersScene
from game.ui.scenes.room.folder_picker import FolderPickerScene
from game.ui.scenes.room.join_round import RULES, race, race_leader
from game.ui.scenes.room.tables import draw_table, ordinal, standing_row
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import Button, Click, Label, Picture, Widget, columns, strip

_TABLE_ROWS = 10


def _start_folder(app: App) -> Path:
    hosted = app.profile.settings.hosted
    return Path(hosted) if hosted else Path.home()


def join_room(app: App, folder: Path) -> None:
    app.pop_to(app.scenes[0])
    app.join(folder)
    show_room(app)


def choose_room_to_host(app: App) -> None:
    from game.ui.scenes.room.host import HostScene

    def host(folder: Path) -> None:
        app.push(HostScene(app, folder))

    app.push(FolderPickerScene(app, _start_folder(app), host, may_create=True))


def show_room(app: App) -> None:
    """Log-ins are shared, so the name is asked for unless the command line gave it."""
    app.push(LobbyScene(app))
    if app.profile.link and not app.profile.link.pupil.player:
        app.push(PlayersScene(app))


class LobbyScene(Page):
    _trouble = ""

    def update(self, now: float) -> None:
        if self.profile.link and self.profile.link.trouble != self._trouble:
            self._trouble = self.profile.link.trouble
            self.refresh()

    def body(self, box: FRect) -> list[Widget]:
        link = self.profile.link
        self.heading = f"Room: {link.folder.name or link.folder}" if link else "Classroom"
        return self._inside(box, link) if link else self._outside(box)

    def _browse(self) -> None:
        app = self.app
        app.push(
            FolderPickerScene(app, _start_folder(app), partial(join_room, app), may_create=False)
        )

    def _outside(self, box: FRect) -> list[Widget]:
        sides: tuple[tuple[str, str, str, Click], ...] = (
            (
                "Pupils",
                "Pick the folder that your teacher names, or drop it on this window.",
                "Join a room",
                self._browse,
            ),
            (
                "Teachers",
                "A room is a folder that every computer can open. Host it on the projector.",
                "Host a room",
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
        note = "No shared folder? Write a maze code on the board. Everybody picks Enter code."
        return [*widgets, Label(strip(box, 350, 30), note, BODY, self.theme.muted, "centre")]

    def _inside(self, box: FRect, link: Connection) -> list[Widget]:
        app, theme, round = self.app, self.theme, link.latest_round
        left, right = columns(strip(box, 0, 390), 1, 1, gap=24)
        player, host, leave = columns(strip(box, -44, 44), 2, 1, 1)
        name = f"You are {self.profile.player}" if self.profile.player else "Choose a name"
        waiting = f" Times waiting on this computer: {link.view.waiting}." * bool(link.view.waiting)
        trouble = f"The room cannot be reached: {link.trouble}.{waiting}" if link.trouble else ""
        widgets: list[Widget] = [
            Picture(left),
            *self._round(left.inflate(-56, -48), link, round),
            Label(strip(box, 400, 44), trouble, SMALL + 1, theme.warning),
            self.button(player, name, lambda: app.push(PlayersScene(app)), Action.PLAYER),
            Button(host, "Host a room", partial(choose_room_to_host, app)),
            Button(leave, "Leave the room", self.profile.leave_room),
        ]
        if not (round and link.view.standings):
            return [
                *widgets,
                Label(right, "The times will appear here.", BODY, theme.muted, "centre"),
            ]
        mine, shown = link.standing_of(self.profile.player), list(link.view.standings[:_TABLE_ROWS])
        if mine and mine not in shown:
            shown[-1] = mine
        table = [standing_row(standing, round, standing is mine) for standing in shown]
        return [
            *widgets,
            Picture(right, partial(draw_table, entries=table, shape=(1, _TABLE_ROWS))),
        ]

    def _round(self, box: FRect, link: Connection, round: Round | None) -> list[Widget]:
        from game.ui.scenes.common.loading import quick_play

        app, muted = self.app, self.theme.muted
        if not round:
            return [
                Label(
                    strip(box, 0, 44),
                    "Waiting for a round" if link.view.room else "No host here yet",
                    HEADING,
                    bold=True,
                ),
                Label(
                    strip(box, 56, 80),
                    "Play what you like meanwhile. You will be told when it starts.",
                    BODY,
                    muted,
                ),
                Button(
                    strip(box, -54, 54),
                    "Quick play",
                    partial(quick_play, app),
                    size=LARGE,
                    icon="play",
                ),
            ]
        counts = round.open and not self.profile.has_had_try(round)
        mine = link.standing_of(self.profile.player)
        about = (
            RULES[round.kind]
            if counts
            else "You have had your try."
            if round.open
            else "This round is over."
        )
        place = f"You are {ordinal(mine.rank)} of {len(link.view.standings)}" if mine else ""
        widgets: list[Widget] = [
            Label(strip(box, 0, 44), f"Round {round.number}", HEADING, bold=True),
            Label(strip(box, 52, 80), about, BODY, muted),
            Label(strip(box, 140, 44), place, HEADING, self.theme.accent, bold=True),
            Button(
                strip(box, -112, 58),
                "Race" if counts else "Practise",
                partial(race, app),
                size=LARGE,
                icon="play",
            ),
        ]
        if link.view.standings and not (counts and round.one_try):
            widgets.append(
                Button(
                    strip(box, -44, 44), "Race the leader's ghost", partial(race_leader, app, round)
                )
            )
        return widgets
