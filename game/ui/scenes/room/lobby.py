"""A pupil's view of the room, and the ways into one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from game.formats.text.clean import name_key
from game.language import grouped, tr, trn
from game.player.referee import Access
from game.room.bulletin import Bulletin, LessonPhase
from game.room.pupil import Pupil
from game.room.seat import Naming
from game.room.standings import leaders
from game.store.shipped_words import pack_title
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.draw import vignettes
from game.ui.draw.canvas import BODY, HEADING, HUGE, LARGE, SMALL, Canvas
from game.ui.scenes.common import labels
from game.ui.scenes.common.players import PlayersScene
from game.ui.scenes.common.settings import classmates_switch
from game.ui.scenes.common.your_runner import runner_tile
from game.ui.scenes.menus.levels import LevelsScene
from game.ui.scenes.menus.make import MakeScene
from game.ui.scenes.race.launching import quick_play
from game.ui.scenes.room.folder_picker import FolderPickerScene
from game.ui.scenes.room.host import HostScene
from game.ui.scenes.room.join_round import race, race_leader, rules_of
from game.ui.scenes.room.tables import draw_table, rank_row, total_row
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import Button, Click, Label, Picture, Widget, columns, rows, strip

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
        app.pop_to(app.scenes[0])
        app.push(HostScene(app, folder))

    app.push(FolderPickerScene(app, _start_folder(app), host, may_create=True))


def show_room(app: App) -> None:
    """Log-ins are shared, so the name is asked for unless the command line gave it."""
    app.push(LobbyScene(app))
    if app.classroom.pupil and app.classroom.pupil.naming is Naming.UNASKED:
        app.push(PlayersScene(app))


class LobbyScene(Page[App]):
    @property
    def heading(self) -> str:
        folder = self.app.classroom.folder
        if (bulletin := self.app.classroom.bulletin) and bulletin.class_name:
            return bulletin.class_name
        name = folder and (folder.name or folder)
        return tr("Room: {name}", name=name) if folder else tr("Classroom")

    def body(self, box: FRect) -> list[Widget]:
        pupil = self.app.classroom.pupil
        return self._inside(box, pupil) if pupil else self._outside(box)

    def _browse(self) -> None:
        app = self.app
        app.push(
            FolderPickerScene(app, _start_folder(app), partial(join_room, app), may_create=False)
        )

    def _outside(self, box: FRect) -> list[Widget]:
        sides: tuple[tuple[Callable[[Canvas, FRect], None], str, str, str, Click], ...] = (
            (
                vignettes.pupils,
                tr("Pupils"),
                tr("Pick the folder that your teacher names, or drop it on this window."),
                tr("Join a room"),
                self._browse,
            ),
            (
                vignettes.projector,
                tr("Teachers"),
                tr("A room is a folder that every computer can open. Host it on the projector."),
                tr("Host a room"),
                partial(choose_room_to_host, self.app),
            ),
        )
        widgets: list[Widget] = []
        for (paint, who, about, verb, click), panel in zip(
            sides, columns(strip(box, 10, 420), 1, 1, gap=24), strict=True
        ):
            inside = panel.inflate(-56, -48)
            widgets += [
                Picture(panel),
                Picture(strip(inside, 4, 146), paint),
                Label(strip(inside, 166, 44), who, HEADING, align="centre", bold=True),
                Label(strip(inside, 210, 100), about, BODY, self.theme.muted, "centre"),
                Button(strip(inside, -54, 54), verb, click, size=LARGE),
            ]
        note = tr("No shared folder? Write a maze code on the board. Everybody picks Enter code.")
        return [*widgets, Label(strip(box, 444, 52), note, BODY, self.theme.muted, "centre")]

    def _inside(self, box: FRect, pupil: Pupil) -> list[Widget]:
        app, bulletin = self.app, pupil.news.bulletin
        left, right = columns(strip(box, 0, 404), 1, 1, gap=24)
        runner, player, classmates, leave = columns(strip(box, -44, 44), 0.22, 1.4, 1.2, 1)
        name = tr("You are {player}", player=app.player) if app.player else tr("Choose a name")
        inside = left.inflate(-48, -36)
        return [
            Picture(left),
            *self._news(inside, pupil),
            *self._actions(strip(inside, -158, 158), pupil),
            self._table(right, bulletin),
            Label(strip(box, 408, 42), self._trouble(pupil), SMALL + 1, self.theme.warning),
            runner_tile(app, runner),
            self.button(player, name, lambda: app.push(PlayersScene(app)), Action.PLAYER),
            Button(classmates, *classmates_switch(app)),
            Button(leave, tr("Leave the room"), app.leave_room),
        ]

    def _trouble(self, pupil: Pupil) -> str:
        if not (why := self.app.classroom.trouble):
            return ""
        waiting = trn(
            "{count} time is waiting on this computer.",
            "{count} times are waiting on this computer.",
            pupil.waiting,
        )
        return tr("The room cannot be reached: {why}.", why=why) + (
            f" {waiting}" if pupil.waiting else ""
        )

    def _headline(self, pupil: Pupil) -> tuple[str, str]:
        bulletin, round = pupil.news.bulletin, self.app.classroom.round
        rules = rules_of(self.app.referee.access())
        if bulletin.phase is LessonPhase.OVER:
            return tr("The lesson is over"), tr("Well run!")
        if round:
            return tr("Round {number}", number=round.number), rules
        if not pupil.news.is_room:
            return tr("No host here yet"), rules
        return tr("Waiting for a round") if pupil.naming is Naming.JOINED else tr(
            "Waiting for your teacher"
        ), rules

    def _news(self, box: FRect, pupil: Pupil) -> list[Widget]:
        """The pupil's place comes first, once they have one."""
        app, theme, bulletin = self.app, self.theme, pupil.news.bulletin
        heading, about = self._headline(pupil)
        total = next(
            (one for one in bulletin.totals if name_key(one.player) == name_key(app.player)), None
        )
        in_all = (
            trn("{count} point in this lesson", "{count} points in this lesson", total.points)
            if total
            else ""
        )
        mine = total if bulletin.phase is LessonPhase.OVER else app.classroom.rank_of(app.player)
        if not mine:
            return [
                Label(strip(box, 0, 44), heading, HEADING, bold=True),
                Label(strip(box, 50, 80), about, BODY, theme.muted),
                Label(strip(box, 140, 34), in_all, LARGE, theme.accent, bold=True),
            ]
        place = tr("You are {place}", place=labels.ordinal(mine.rank))
        won = "" if mine is total else f"+{grouped(mine.points)}"
        return [
            Label(strip(box, 0, 64), place, HUGE - 6, theme.accent, bold=True),
            Label(strip(box, 66, 34), labels.joined(won, in_all), LARGE, bold=True),
            Label(strip(box, 116, 28), heading, BODY, bold=True),
            Label(strip(box, 144, 52), about, BODY, theme.muted),
        ]

    def _actions(self, box: FRect, pupil: Pupil) -> list[Widget]:
        app, access = self.app, self.app.referee.access()
        actions: list[tuple[str, Click]] = []
        if work := pupil.news.work:
            actions.append(
                (tr("Play {pack}", pack=pack_title(work.name)), lambda: app.push(LevelsScene(app)))
            )
        if access in (Access.TRIED, Access.OVER):
            actions.append((tr("Practise"), partial(race, app)))
        elif access is not Access.NO_ROUND:
            actions.insert(0, (tr("Race"), partial(race, app)))
        if app.classroom.ranks and access in (Access.ANY_TRIES, Access.TRIED, Access.OVER):
            actions.append((tr("Race the leader's ghost"), partial(race_leader, app)))
        actions = actions or [(tr("Quick play"), partial(quick_play, app))]
        if access is Access.NO_ROUND:
            actions.append((tr("Make a maze"), lambda: app.push(MakeScene(app))))
        main, *others = actions
        top = box.height - 58 - 50 * len(others)
        places = rows(strip(box, top + 66, 0), len(others), 42, 8)
        return [
            Button(strip(box, top, 58), *main, size=LARGE, icon="play"),
            *(Button(place, *other) for other, place in zip(others, places, strict=True)),
        ]

    def _table(self, box: FRect, bulletin: Bulletin) -> Widget:
        """The leaders, and the pupil's own row."""
        if bulletin.phase is LessonPhase.OVER:
            table = [total_row(total) for total in bulletin.totals]
        else:
            table = [rank_row(rank) for rank in self.app.classroom.ranks]
        if not table:
            return Label(box, tr("The times will appear here."), BODY, self.theme.muted, "centre")
        most = min(leaders(max(len(bulletin.seats), len(table))), _TABLE_ROWS - 1)
        table = [
            row._replace(marked=name_key(row.name) == name_key(self.app.player)) for row in table
        ]
        shown = [row for place, row in enumerate(table) if place < most or row.marked]
        return Picture(box, partial(draw_table, entries=shown, lines=_TABLE_ROWS))
