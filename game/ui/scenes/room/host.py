"""The teacher's screen, for the projector."""

import math
from enum import Enum, auto
from functools import partial
from pathlib import Path

from pygame import FRect

from game.formats.text.clean import name_key
from game.language import tr, trn
from game.room.bulletin import LessonPhase
from game.room.host_view import HostView, Role
from game.room.hosting import Hosting
from game.room.live_runners import Status
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.draw.canvas import BODY, GAP, HEADING, HUGE, LARGE, SMALL, Canvas
from game.ui.scenes.common import labels
from game.ui.scenes.common.dialog import Choice, Dialog, back_choice
from game.ui.scenes.race import hud
from game.ui.scenes.room.boards import headings, invitation, results, role_text, status_line
from game.ui.scenes.room.champion import ChampionScene
from game.ui.scenes.room.classes import ClassesScene
from game.ui.scenes.room.eyes_up import draw_eyes_up
from game.ui.scenes.room.finale import show_finale
from game.ui.scenes.room.gathering import draw_gathering
from game.ui.scenes.room.progress_grid import ProgressScene
from game.ui.scenes.room.race_board import RaceBoard, draw_legend
from game.ui.scenes.room.round_setup import RoundSetupScene, SetWorkScene
from game.ui.scenes.room.teacher_menu import TeacherMenuScene
from game.ui.toolkit.scene import Scene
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


class HostScene(Scene[App]):
    keeps_awake = True

    notices_at = 90

    def __init__(self, app: App, folder: Path) -> None:
        super().__init__(app)
        app.classroom.leave()
        self.hosting = Hosting(folder.absolute(), app.jobs)
        self.host = self.hosting.host
        self.show = Show.OPENING
        self._statuses: dict[str, Status] = {}
        self._board: RaceBoard | None = None
        self._shown: object = None
        self._racing_at = app.now
        app.preferences.change(hosted=str(self.host.folder))
        app.speaker.hushed = True

    @property
    def view(self) -> HostView:
        return self.hosting.view

    @property
    def moving(self) -> bool:
        if self.view.eyes_up or self.show is Show.LOBBY:
            return not (self.view.eyes_up or self.app.settings.reduced_motion) and bool(
                self.view.players
            )
        return self.show in (Show.COUNTDOWN, Show.RACE, Show.LAST_RUNS)

    def close(self) -> None:
        self.hosting.close()

    def back(self) -> None:
        """A stray Esc must not take the board off the projector."""
        self.focus = len(self.buttons) - 1

    def keep_up(self, now: float) -> None:
        self.hosting.update(now)
        self._statuses = self.hosting.statuses(now)
        if self._running:
            self._racing_at = now
        shown = self.view, self.hosting.trouble, self.hosting.race, self._statuses
        if shown != self._shown:
            self._shown = shown
            self.app.touch()
            for note in self.view.notes:
                self.app.notices.tell_once(note, note)
            if count := self.view.sent:
                text = trn(
                    "{count} level has been sent in. It is under More.",
                    "{count} levels have been sent in. They are under More.",
                    count,
                )
                self.app.notices.tell_once((self.view.lesson.id, count), text)
        if self.view.role is Role.REPLACED:
            self.app.pop_to(self)

    def update(self, now: float) -> None:
        if (show := self._next_show()) is not self.show:
            before, self.show, self.focus = self.show, show, None
            self.refresh()
            if before is Show.LAST_RUNS and show is Show.TIMES:
                self.replay_round()
            elif before in (Show.OPENING, Show.SECOND_HOST) and self._needs_class:
                self.app.push(ClassesScene(self))

    @property
    def _needs_class(self) -> bool:
        return self.view.role is Role.HOSTING and self.view.phase is LessonPhase.CHOOSING

    def _next_show(self) -> Show:
        view, round = self.view, self.view.lesson.latest
        if view.role is not Role.HOSTING:
            return Show.OPENING if view.role is Role.OPENING else Show.SECOND_HOST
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
            name_key(name) for name, status in self._statuses.items() if status is Status.HOME
        }
        missing = seen_home - set(self.view.home) and self.app.now - self._racing_at < _PATIENCE
        return bool(self._running or missing or self.view.standings is None)

    def replay_round(self) -> None:
        self.show = Show.TIMES
        if (race := self.hosting.race) and self.view.standings:
            show_finale(self.app, race.maze, self.view)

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
        self.show = Show.POINTS
        self.app.pop_to(self, then=ChampionScene(self))

    def ask_to_close(self) -> None:
        close = partial(self.app.pop_from, self)
        if self.host.unsaved:
            why = tr("The folder has not taken your last change yet. If you close now, it is lost.")
            self.app.push(
                Dialog(
                    self.app, tr("Not saved yet"), why, (back_choice(), Choice(tr("Close"), close))
                )
            )
        else:
            close()

    def _switch(self, show: Show) -> None:
        self.show = show

    def _tools(self) -> list[tuple[str, Click]]:
        app, host, close = self.app, self.host, (tr("Close"), self.ask_to_close)
        if self.show is Show.OPENING:
            return [close]
        if self.show is Show.SECOND_HOST:
            return [close, (tr("Take it over"), host.take_over)]
        if self.view.eyes_up:
            return [(tr("Carry on"), partial(host.call_eyes_up, False))]
        new = tr("New round"), lambda: app.push(RoundSetupScene(self))
        work = tr("Set work"), lambda: app.push(SetWorkScene(self))
        progress = tr("Progress"), lambda: app.push(ProgressScene(self))
        reopen, end = (tr("Reopen round"), host.reopen_round), (tr("End lesson"), self.end_lesson)
        tools: dict[Show, list[tuple[str, Click]]] = {
            Show.LOBBY: [new, work, progress],
            Show.LAST_RUNS: [(tr("To the podium"), self.replay_round), reopen],
            Show.TIMES: [new, (tr("Points"), partial(self._switch, Show.POINTS)), reopen, end],
            Show.POINTS: [new, (tr("Times"), partial(self._switch, Show.TIMES)), progress, end],
        }
        return [
            *tools.get(self.show, [(tr("End round"), self._end_round)]),
            (tr("Eyes up"), partial(host.call_eyes_up, True)),
            (tr("More…"), lambda: app.push(TeacherMenuScene(self))),
        ]

    def layout(self, area: FRect) -> list[Widget]:
        box, theme = area.inflate(-3 * GAP, -1.5 * GAP), self.theme
        title, self._clock_box, about = columns(strip(box, 0, 66), 2, 1, 2)
        self._middle = strip(box, 74, box.height - 74 - 72)
        heading, detail = headings(self.view, self.show is Show.POINTS)
        note, legend = columns(strip(box, -68, 24), 1, 1)
        status, troubled = status_line(self.hosting)
        racing = self.show in (Show.RACE, Show.LAST_RUNS) and not troubled
        places = columns(strip(box, -40, 40), *[1] * 6, gap=8)
        return [
            Label(title, heading, HUGE - 6, bold=True),
            Label(about, detail, LARGE - 2, theme.accent, "right", bold=True),
            *self._body(self._middle),
            Label(
                note if racing else note.union(legend),
                status,
                SMALL + 1,
                theme.warning if troubled else theme.muted,
            ),
            *([Picture(legend.inflate(0, -4), draw_legend)] if racing else []),
            *(
                Button(place, *tool, size=BODY - 2)
                for tool, place in zip(self._tools(), places, strict=False)
            ),
        ]

    def _body(self, box: FRect) -> list[Widget]:
        view = self.view
        if self.show in (Show.OPENING, Show.SECOND_HOST):
            return [Label(box.inflate(-160, -60), role_text(view.role), HEADING, align="centre")]
        if view.eyes_up:
            return [Picture(box, draw_eyes_up)]
        if self.show is Show.LOBBY:
            self._middle = strip(box, 112, box.height - 112)
            return invitation(strip(box, 0, 104), self.host.folder, self.theme)
        if self.show in (Show.TIMES, Show.POINTS):
            return results(box, view, self.show is Show.POINTS, self.theme)
        return []

    def draw(self, canvas: Canvas) -> None:
        """Between changes, only what moves is drawn."""
        if self.dirty:
            super().draw(canvas)
        if self.view.eyes_up:
            return
        if self.show is Show.LOBBY:
            now = None if self.app.settings.reduced_motion else self.app.now
            draw_gathering(canvas, self._middle, self.view, now)
        elif self.show is Show.COUNTDOWN:
            count = max(1, math.ceil(-self.host.clock.elapsed))
            hud.draw_countdown(canvas, self._middle, count, tr("Everybody: press Enter to race"))
        elif self.show in (Show.RACE, Show.LAST_RUNS):
            self._draw_race(canvas)

    def _draw_race(self, canvas: Canvas) -> None:
        race, round, clock = self.hosting.race, self.view.lesson.latest, self.host.clock
        if not (race and round):
            return
        left = clock.left(round)
        canvas.fill(self._clock_box, canvas.theme.backdrop)
        seconds = max(0, clock.elapsed) if left is None else math.ceil(left)
        ink = canvas.theme.warning if left is not None and left < 10 else None
        canvas.text(labels.minutes(seconds), self._clock_box, HUGE - 6, ink, "centre", bold=True)
        if not self._board or self._board.race is not race:
            self._board = RaceBoard(race, hides_walls=round.one_try or bool(race.maze.level.sight))
            self.dirty = True
        if self.dirty:
            self._board.draw_still(canvas, self._middle, self.view, self._statuses)
        self._board.draw_runners(canvas, self.view, self.app.now)
