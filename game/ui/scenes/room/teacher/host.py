"""The teacher's screen, for the projector."""

import math
from enum import Enum, auto
from functools import partial

from pygame import FRect

from game.formats.text.clean import name_key
from game.language import tr, trn
from game.room.model.live_runners import RunnerState
from game.room.model.messages import LessonPhase
from game.room.teacher.share.class_lists import FoundList
from game.room.teacher.share.host_lock import Role
from game.room.teacher.share.shared_room import SharedRoom
from game.room.teacher.web_server import WebServer
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.draw.canvas import BODY, GAP, HEADING, HUGE, LARGE, SMALL, Canvas
from game.ui.scenes.common import labels
from game.ui.scenes.common.dialog import Choice, Dialog
from game.ui.scenes.race.play import hud
from game.ui.scenes.room.eyes_up import draw_eyes_up
from game.ui.scenes.room.teacher.board.champion import ChampionScene
from game.ui.scenes.room.teacher.board.finale import show_finale
from game.ui.scenes.room.teacher.board.gathering import draw_gathering
from game.ui.scenes.room.teacher.board.invitation import invitation
from game.ui.scenes.room.teacher.board.race_board import RaceBoard
from game.ui.scenes.room.teacher.board.together import GOAL_HEIGHT, draw_goal
from game.ui.scenes.room.teacher.board.words import (
    headings,
    results,
    role_text,
    status_line,
)
from game.ui.scenes.room.teacher.manage.class_list import offer_found_list
from game.ui.scenes.room.teacher.manage.class_page import ClassScene
from game.ui.scenes.room.teacher.manage.classes import ClassesScene, is_unfinished
from game.ui.scenes.room.teacher.manage.progress_grid import ProgressScene
from game.ui.scenes.room.teacher.manage.room_menu import make_launcher
from game.ui.scenes.room.teacher.projector import Projector
from game.ui.scenes.room.teacher.round_setup import RoundSetupScene, SetWorkScene
from game.ui.scenes.room.teacher.teacher_menu import TeacherMenuScene
from game.ui.toolkit.widgets import Button, Click, Label, Picture, Widget, columns, strip

_PATIENCE = 12.0
"""How long the podium waits for the file of a run that was seen to finish. Shares are slow."""


class Show(Enum):
    OPENING = auto()
    SECOND_HOST = auto()
    LOBBY = auto()
    COUNTDOWN = auto()
    RACE = auto()
    LAST_RUNS = auto()
    """The round is over, and runs that began in it are still coming home."""
    TIMES = auto()
    POINTS = auto()


class HostScene(Projector):
    def __init__(
        self,
        app: App,
        room: SharedRoom,
        server: WebServer,
        mend_book: Click,
        asks_class: bool = True,
    ) -> None:
        """Without `asks_class`, a room that has only one class opens with it."""
        super().__init__(app, room, server)
        self._asks_class = asks_class
        self._mend_book = mend_book
        self.show = Show.OPENING
        self._statuses: dict[str, RunnerState] = {}
        self._board: RaceBoard | None = None
        self._shown: object = None
        self._asked_for = ""
        """The teacher was last asked for the class while the room was at this lesson."""
        self._offered: set[FoundList] = set()
        self._racing_at = app.now
        self._gathering: FRect | None = None
        if room.is_shared:
            app.preferences.change(last_hosted_room=str(room.folder))
        app.speaker.hushed = True

    @property
    def moving(self) -> bool:
        if self.view.eyes_up or self.show is Show.LOBBY:
            return not (self.view.eyes_up or self.app.settings.reduced_motion) and bool(
                self.view.present
            )
        return self.show in (Show.COUNTDOWN, Show.RACE, Show.LAST_RUNS)

    def back(self) -> None:
        """A stray Esc must not take the board off the projector."""
        self.focus = len(self.buttons) - 1

    def keep_up(self, now: float) -> None:
        self.hosting.update(now)
        self.keep_serving(now)
        self._statuses = self.hosting.statuses(now)
        if self._running:
            self._racing_at = now
        hosting, room = self.hosting, self.room
        of_folder = (
            hosting.role,
            hosting.trouble,
            hosting.skipped,
            room.levels,
            room.found_lists,
            room.launcher,
        )
        shown = self.view, of_folder, self.server.shown, hosting.race, self._statuses
        if shown != self._shown:
            self._shown = shown
            self.app.touch()
            self.app.hosted_names = (*self.view.names.values(), *self.view.unapproved)
            for note, times in self.view.said.items():
                self.app.notices.tell_once((note, times), note)
            if count := self.view.sent:
                text = trn(
                    "{count} level has been sent in. It is under More.",
                    "{count} levels have been sent in. They are under More.",
                    count,
                )
                self.app.notices.tell_once((self.view.lesson.id, count), text)
        if self.hosting.role is Role.REPLACED:
            self.app.pop_to(self)
        if self.host.damaged:
            self.app.pop_from(self)
            self._mend_book()

    def update(self, now: float) -> None:
        if (show := self._next_show()) is not self.show:
            before, self.show, self.focus = self.show, show, None
            # A notice covers neither a race's clock nor the way to join.
            self.notices_at = 90 if show in (Show.RACE, Show.LAST_RUNS) else 20
            self.refresh()
            if before is Show.LAST_RUNS and show is Show.TIMES:
                self.replay_round()
        is_new = self.view.lesson.id != self._asked_for
        if self.app.top is self and self._needs_class and is_new:
            self._asked_for = self.view.lesson.id
            self._choose_class()
        if self.app.top is self and not (self._needs_class or self.view.open_round):
            self._offer_a_list()

    def _choose_class(self) -> None:
        view = self.view
        if self._asks_class or len(view.classes) > 1:
            self.app.push(ClassesScene(self))
        elif is_unfinished(view):
            self.host.carry_on()
        else:
            self.host.begin_lesson(view.school_class.id)

    def _is_for_this_class(self, found: FoundList) -> bool:
        """One that lay in the room itself may be for any class."""
        others = {one.id for one in self.view.classes} - {self.view.school_class.id}
        return found.class_id not in others

    def _offer_a_list(self) -> None:
        for found in self.room.found_lists:
            if self._is_for_this_class(found) and found not in self._offered:
                self._offered.add(found)
                offer_found_list(self, found)
                return

    @property
    def _needs_class(self) -> bool:
        return self.hosting.role is Role.HOSTING and self.view.phase is LessonPhase.CHOOSING

    def _next_show(self) -> Show:
        role, round = self.hosting.role, self.view.round
        if role is not Role.HOSTING:
            return Show.OPENING if role is Role.OPENING else Show.SECOND_HOST
        if not round:
            return Show.LOBBY
        if round.open:
            return Show.COUNTDOWN if self.host.clock.elapsed < 0 else Show.RACE
        if self.show in (Show.COUNTDOWN, Show.RACE):
            self._racing_at = self.app.now
            return Show.LAST_RUNS
        if self.show is Show.LAST_RUNS and self._runs_are_due():
            return Show.LAST_RUNS
        return Show.POINTS if self.show is Show.POINTS else Show.TIMES

    @property
    def _running(self) -> int:
        return sum(status.racing for status in self._statuses.values())

    def _runs_are_due(self) -> bool:
        seen_home = {
            name_key(name) for name, status in self._statuses.items() if status is RunnerState.HOME
        }
        missing = seen_home - set(self.view.home) and self.app.now - self._racing_at < _PATIENCE
        return bool(self._running or missing)

    def replay_round(self) -> None:
        self.show = Show.TIMES
        if (race := self.hosting.race) and self.view.ranks and not self.view.teams:
            show_finale(self.app, race.maze, self.view, self.room.book)

    def _end_round(self) -> None:
        if count := self._running:
            text = trn(
                "{count} pupil is still running. A run that has begun still counts.",
                "{count} pupils are still running. Runs that have begun still count.",
                count,
            )
        elif not self.view.home:
            text = tr("Nobody has finished yet.")
        else:
            self.host.end_round()
            return
        choices = (
            Choice(tr("Keep going"), shortcut=Action.BACK),
            Choice(tr("End round"), self.host.end_round),
        )
        self.app.push(Dialog(self.app, tr("End the round?"), text, choices))

    def end_lesson(self) -> None:
        self.host.end_lesson()
        self.show = Show.POINTS if self.view.totals else Show.TIMES
        self.app.pop_to(self, then=ChampionScene(self))

    def _switch(self, show: Show) -> None:
        self.show = show

    def _tools(self) -> list[tuple[str, Click]]:
        app, host, close = self.app, self.host, (tr("Close"), self.ask_to_close)
        if self.show is Show.OPENING:
            return [close]
        if self.show is Show.SECOND_HOST:
            return [close, (tr("Take it over"), self.room.take_over)]
        if self.view.eyes_up:
            return [(tr("Carry on"), partial(host.call_eyes_up, False))]
        new = tr("New round"), lambda: app.push(RoundSetupScene(self))
        work = tr("Set work"), lambda: app.push(SetWorkScene(self))
        progress = tr("Progress"), lambda: app.push(ProgressScene(self))
        launcher = tr("Make a launcher"), partial(make_launcher, self)
        needs_launcher = self.room.is_shared and not (self.room.launcher or self.view.present)
        pupils = tr("The class"), lambda: app.push(ClassScene(self))
        points: list[tuple[str, Click]] = (
            [(tr("Points"), partial(self._switch, Show.POINTS))] if self.view.totals else []
        )
        podium = (
            tr("To the podium") if self.view.ranks and not self.view.teams else tr("To the results")
        )
        reopen, end = (tr("Reopen round"), host.reopen_round), (tr("End lesson"), self.end_lesson)
        tools: dict[Show, list[tuple[str, Click]]] = {
            Show.LOBBY: [
                new,
                work,
                pupils,
                launcher if needs_launcher else progress,
            ],
            Show.LAST_RUNS: [(podium, self.replay_round), reopen, progress],
            Show.TIMES: [new, *(points or [progress]), reopen, end],
            Show.POINTS: [new, (tr("Times"), partial(self._switch, Show.TIMES)), progress, end],
        }
        return [
            *tools.get(self.show, [(tr("End round"), self._end_round), pupils, progress]),
            (tr("Eyes up"), partial(host.call_eyes_up, True)),
            (
                tr("More…"),
                lambda: app.push(TeacherMenuScene(self, self.end_lesson, self.replay_round)),
            ),
        ]

    def layout(self, area: FRect) -> list[Widget]:
        box, theme = area.inflate(-3 * GAP, -1.5 * GAP), self.theme
        title, self._clock_box, about = columns(strip(box, 0, 66), 2, 1, 2)
        self._middle = strip(box, 74, box.height - 74 - 72)
        heading, detail = headings(self.hosting, self.show is Show.POINTS)
        tools, places = self._tools(), columns(strip(box, -40, 40), *[1] * 6, gap=8)
        status, troubled = status_line(self, tr("The class") in dict(tools))
        if len(tools) > 2:
            # Eyes up and More stay put, or a hand that knows its way would hit End lesson.
            places = [*places[: len(tools) - 2], *places[-2:]]
        return [
            Label(title, heading, HUGE - 6, bold=True),
            Label(about, detail, LARGE - 2, theme.accent, "right", bold=True),
            *self._body(self._middle),
            Label(
                strip(box, -68, 24),
                status,
                BODY - 1 if self.server.address else SMALL + 1,
                theme.warning if troubled else theme.muted,
            ),
            *(
                Button(place, *tool, size=BODY - 2)
                for tool, place in zip(tools, places, strict=False)
            ),
        ]

    def _body(self, box: FRect) -> list[Widget]:
        view = self.view
        if self.show in (Show.OPENING, Show.SECOND_HOST):
            return [
                Label(box.inflate(-160, -60), role_text(self.hosting.role), HEADING, align="centre")
            ]
        if view.eyes_up:
            return [Picture(box, draw_eyes_up)]
        if self.show is Show.LOBBY:
            widgets, self._gathering = invitation(box, self)
            return widgets
        if view.goal and self.show not in (Show.COUNTDOWN, Show.POINTS):
            self._middle = strip(box, GOAL_HEIGHT, box.height - GOAL_HEIGHT)
            still = Picture(self._middle, partial(draw_gathering, view=view, now=None))
            return [Picture(strip(box, 0, GOAL_HEIGHT), partial(draw_goal, goal=view.goal)), still]
        if self.show in (Show.TIMES, Show.POINTS):
            return results(box, view, self.show is Show.POINTS)
        return []

    def draw(self, canvas: Canvas) -> None:
        """Between changes, only what moves is drawn."""
        if self.dirty:
            super().draw(canvas)
        if self.view.eyes_up:
            return
        if self.show is Show.LOBBY and self._gathering:
            now = None if self.app.settings.reduced_motion else self.app.now
            draw_gathering(canvas, self._gathering, self.view, now)
        elif self.show is Show.COUNTDOWN:
            count = max(1, math.ceil(-self.host.clock.elapsed))
            hud.draw_countdown(
                canvas, self._middle, count, tr("Everybody: press Enter, or tap Race")
            )
        elif self.show in (Show.RACE, Show.LAST_RUNS):
            self._draw_race(canvas)

    def _draw_race(self, canvas: Canvas) -> None:
        race, round, clock = self.hosting.race, self.view.round, self.host.clock
        if not (race and round):
            return
        left = clock.left(round)
        canvas.fill(self._clock_box, canvas.theme.backdrop)
        seconds = max(0, clock.elapsed) if left is None else math.ceil(left)
        ink = canvas.theme.warning if left is not None and left < 10 else None
        canvas.text(labels.minutes(seconds), self._clock_box, HUGE - 6, ink, "centre", bold=True)
        if self.view.goal:
            return
        if not self._board or self._board.race is not race:
            self._board = RaceBoard(
                race, hides_walls=round.one_try or round.turns or bool(race.maze.level.sight)
            )
            self.dirty = True
        if self.dirty:
            self._board.draw_still(canvas, self._middle, self.view, self._statuses)
        self._board.draw_runners(canvas, self.view, self.app.now)
