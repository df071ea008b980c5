"""A pupil's view of the room, and the ways into one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from game.language import grouped, tr, trn
from game.player.classroom.referee import Access
from game.room.links.web.address import JoinAddress
from game.room.model.facts import Round
from game.room.model.messages import Bulletin, LessonPhase
from game.room.pupil.identity import Naming
from game.room.pupil.pupil_game import PupilGame
from game.store.assets.shipped_words import pack_title
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.draw import vignettes
from game.ui.draw.canvas import BODY, HEADING, HUGE, LARGE, SMALL, Canvas
from game.ui.scenes.common import labels
from game.ui.scenes.common.players import PlayersScene
from game.ui.scenes.common.printing import print_class_set
from game.ui.scenes.common.settings import classmates_switch
from game.ui.scenes.common.your_runner import runner_tile
from game.ui.scenes.menus.levels import LevelsScene
from game.ui.scenes.menus.make import MakeScene
from game.ui.scenes.race.play import advice
from game.ui.scenes.race.play.launching import quick_play
from game.ui.scenes.room.folder_picker import FolderPickerScene, Wanted, start_folder
from game.ui.scenes.room.pupil.by_address import ask_for_address, ask_for_code
from game.ui.scenes.room.tables import Row, draw_table, rank_row, total_row
from game.ui.scenes.room.teacher.ways_to_join import WaysToJoinScene
from game.ui.scenes.room.team_names import team_name, team_points
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import Button, Click, Label, Picture, Widget, columns, rows, strip

_TABLE_ROWS = 10


def rules_of(access: Access, round: Round | None = None) -> str:
    if round and round.turns and access.open:
        if access.one_try:
            return tr("You have one try, with no clock. Undo all you like. The fewest steps win.")
        return tr("Try as often as you like. The fewest steps win.")
    return {
        Access.NO_ROUND: tr("Play what you like meanwhile. You will be told when it starts."),
        Access.ONE_TRY: tr("You have one try. The maze appears after a countdown."),
        Access.TRY_UNDER_WAY: tr(
            "Your try has begun, and its clock is running. Run it again from the start."
        ),
        Access.JOINING: tr("Your teacher's game is letting you in."),
        Access.ANY_TRIES: tr("Try as often as you like. Your best time counts."),
        Access.TRIED: tr("You have had your try."),
        Access.OUT_OF_SIGHT: advice.out_of_sight(),
        Access.NAME_IN_DOUBT: tr("Say who you are before you race."),
        Access.OVER: tr("This round is over."),
    }[access]


def join_room(app: App, place: Path | JoinAddress) -> None:
    app.pop_to(app.scenes[0])
    app.join(place)
    show_room(app)


def show_room(app: App) -> None:
    """Log-ins are shared, so the name is asked for unless the command line gave it."""
    app.push(LobbyScene(app))
    if app.classroom.pupil and app.classroom.pupil.naming is Naming.UNASKED:
        app.push(PlayersScene(app))


class LobbyScene(Page[App]):
    @property
    def heading(self) -> str:
        place = self.app.classroom.place
        if (bulletin := self.app.classroom.bulletin) and bulletin.class_name:
            return bulletin.class_name
        name = place and (place.url if isinstance(place, JoinAddress) else place.name or place)
        return tr("Room: {name}", name=name) if place else tr("Classroom")

    def body(self, box: FRect) -> list[Widget]:
        pupil = self.app.classroom.pupil
        return self._inside(box, pupil) if pupil else self._outside(box)

    def _browse(self) -> None:
        app = self.app
        app.push(
            FolderPickerScene(app, start_folder(app), partial(join_room, app), Wanted.ROOM_TO_JOIN)
        )

    def _outside(self, box: FRect) -> list[Widget]:
        app = self.app
        sides: tuple[tuple[Callable[[Canvas, FRect], None], str, str, dict[str, Click]], ...] = (
            (
                vignettes.pupils,
                tr("Pupils"),
                tr("The projector shows a folder to find, or an address to type."),
                {
                    tr("Join a room"): self._browse,
                    tr("Type an address"): partial(ask_for_address, app, partial(join_room, app)),
                },
            ),
            (
                vignettes.projector,
                tr("Teachers"),
                tr("Pupils join your room in a browser, or through a shared folder."),
                {
                    tr("Host a room"): lambda: app.push(WaysToJoinScene(app)),
                    tr("Worksheets"): partial(print_class_set, app),
                },
            ),
        )
        widgets: list[Widget] = []
        for (paint, who, about, ways), panel in zip(
            sides, columns(strip(box, 0, 444), 1, 1, gap=24), strict=True
        ):
            inside = panel.inflate(-56, -48)
            widgets += [
                Picture(panel),
                Picture(strip(inside, 0, 140), paint),
                Label(strip(inside, 152, 44), who, HEADING, align="centre", bold=True),
                Label(strip(inside, 196, 84), about, BODY, self.theme.muted, "centre"),
                *(
                    Button(place, *way, size=LARGE)
                    for way, place in zip(
                        ways.items(), rows(strip(inside, -110, 110), 2, 51), strict=False
                    )
                ),
            ]
        note = tr("No network? Write a maze code on the board. Everybody picks Enter code.")
        return [*widgets, Label(strip(box, 448, 50), note, BODY, self.theme.muted, "centre")]

    def _inside(self, box: FRect, pupil: PupilGame) -> list[Widget]:
        app, bulletin = self.app, pupil.news.bulletin
        left, right = columns(strip(box, 0, 404), 1, 1, gap=24)
        runner, player, classmates, leave = columns(strip(box, -44, 44), 0.22, 1.4, 1.2, 1)
        name = (
            tr("You are {player}", player=pupil.label or app.player)
            if app.player
            else tr("Choose a name")
        )
        inside = left.inflate(-48, -36)
        return [
            Picture(left),
            *self._news(inside, pupil),
            *self._actions(strip(inside, -158, 158), pupil),
            self._table(right, bulletin),
            Label(strip(box, 408, 42), self._trouble(pupil), SMALL + 1, self.theme.warning),
            runner_tile(app, runner),
            self.button(player, name, lambda: app.push(PlayersScene(app)), Action.PLAYER),
            *([] if bulletin.no_rankings else [Button(classmates, *classmates_switch(app))]),
            Button(leave, tr("Leave the room"), app.leave_room),
        ]

    def _trouble(self, pupil: PupilGame) -> str:
        if self.app.classroom.needs_code:
            return ""
        if not (why := self.app.classroom.trouble) or why == pupil.news.missing:
            return why
        waiting = trn(
            "{count} time is waiting on this computer.",
            "{count} times are waiting on this computer.",
            pupil.waiting,
        )
        return tr("The room cannot be reached: {why}.", why=why) + (
            f" {waiting}" if pupil.waiting else ""
        )

    def _headline(self, pupil: PupilGame) -> tuple[str, str]:
        bulletin, round = pupil.news.bulletin, self.app.classroom.round
        if self.app.classroom.needs_code:
            return tr("The lesson's code"), tr("Type the code that the projector shows.")
        rules = rules_of(self.app.referee.access(), round)
        if bulletin.phase is LessonPhase.OVER:
            return tr("The lesson is over"), tr("Well run!")
        if pupil.naming is Naming.UNAPPROVED:
            return tr("Waiting for your teacher"), tr(
                "Your teacher has to let your name in. If it is on the list, pick it there."
            )
        if round and self.app.referee.access() is not Access.NO_ROUND:
            team = team_name(note.team) if (note := pupil.note) and note.team is not None else ""
            by = tr("A maze by {maker}.", maker=bulletin.maker) if bulletin.maker else ""
            return labels.joined(
                tr("Round {number}", number=round.number), team
            ), f"{by} {rules}".strip()
        if not pupil.news.host:
            return tr("No host here yet"), rules
        if pupil.naming is not Naming.JOINED:
            return tr("Waiting for your teacher"), rules
        if bulletin.round and bulletin.round.open:
            return tr("Round {number}", number=bulletin.round.number), tr("One moment")
        return tr("Waiting for a round"), rules

    def _news(self, box: FRect, pupil: PupilGame) -> list[Widget]:
        """The pupil's place comes first, once they have one."""
        app, theme, bulletin = self.app, self.theme, pupil.news.bulletin
        heading, about = self._headline(pupil)
        total = pupil.note.total if pupil.note else None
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
        place = (
            tr("You are {place}", place=labels.ordinal(mine.rank)) if mine.rank else tr("Well run!")
        )
        won = "" if mine is total else f"+{grouped(mine.points)}"
        return [
            Label(strip(box, 0, 64), place, HUGE - 6, theme.accent, bold=True),
            Label(strip(box, 66, 34), labels.joined(won, in_all), LARGE, bold=True),
            Label(strip(box, 116, 28), heading, BODY, bold=True),
            Label(strip(box, 144, 52), "" if about == place else about, BODY, theme.muted),
        ]

    def _actions(self, box: FRect, pupil: PupilGame) -> list[Widget]:
        app, access = self.app, self.app.referee.access()
        actions: list[tuple[str, Click]] = []
        if pupil.news.work_levels:
            work = pupil.news.bulletin.work_name
            actions.append(
                (tr("Play {pack}", pack=pack_title(work)), lambda: app.push(LevelsScene(app)))
            )
        if access in (Access.TRIED, Access.OVER):
            actions.append((tr("Practise"), partial(app.hooks.join_round, app)))
        elif access is not Access.NO_ROUND:
            actions.insert(0, (tr("Race"), partial(app.hooks.join_round, app)))
        if app.classroom.has_leader_run and access in (Access.ANY_TRIES, Access.TRIED, Access.OVER):
            actions.append(
                (tr("Race the leader's ghost"), partial(app.hooks.race_leader, app, None))
            )
        if address := app.classroom.needs_code:
            actions = [(tr("Type the code"), partial(ask_for_code, app, address))]
        actions = actions or [(tr("Quick play"), partial(quick_play, app))]
        if not pupil.news.bulletin.no_making:
            actions.append((tr("Make a maze"), lambda: app.push(MakeScene(app))))
        main, *others = actions
        top = box.height - 58 - 50 * min(2, len(others))
        places = rows(strip(box, top + 66, 0), min(2, len(others)), 42, 8)
        if len(others) > 2:
            places[1:] = columns(places[1], 1, 1, gap=8)
            others.insert(0, others.pop(1))
        return [
            Button(strip(box, top, 58), *main, size=LARGE, icon="play"),
            *(Button(place, *other) for other, place in zip(others, places, strict=True)),
        ]

    def _table(self, box: FRect, bulletin: Bulletin) -> Widget:
        """The leaders, and the pupil's own row."""
        note = self.app.classroom.note
        if bulletin.phase is LessonPhase.OVER:
            table = [total_row(total) for total in bulletin.totals]
            own = total_row(note.total) if note and note.total else None
        else:
            table = [rank_row(rank) for rank in self.app.classroom.ranks]
            own = rank_row(note.rank) if note and note.rank and self.app.classroom.round else None
            if bulletin.teams:
                table = [
                    Row(str(one.rank), team_name(one.team), team_points(one))
                    for one in bulletin.teams
                ]
                mine = (
                    row
                    for row, one in zip(table, bulletin.teams, strict=True)
                    if note and one.team == note.team
                )
                own = next(mine, None)
        if not (table or own):
            return Label(box, tr("The times will appear here."), BODY, self.theme.muted, "centre")
        table = table[: _TABLE_ROWS - 1]
        table += [own] if own and own not in table else []
        shown = [row._replace(marked=row == own) for row in table]
        return Picture(box, partial(draw_table, entries=shown, lines=_TABLE_ROWS))
