"""Every screen on which one player runs a maze builds on this scene."""

from abc import ABC, abstractmethod
from dataclasses import replace
from functools import partial

import pygame
from pygame import FRect

from game.language import tr
from game.maze.maze import Maze
from game.player.playing.attempt import Phase
from game.player.playing.attempt_series import AttemptSeries
from game.player.playing.ghosts import Ghost, Rival, Rivals
from game.player.playing.maze_source import MazeSource, after
from game.rules.inputs import TICKS_PER_SECOND, Category, Style
from game.ui.app import App
from game.ui.devices.controls import DIRECTION, Action
from game.ui.draw.canvas import Canvas
from game.ui.maze_view.moving.run_view import RunView
from game.ui.scenes.common import labels
from game.ui.scenes.common.dialog import ask_if_ready, copy_code
from game.ui.scenes.common.players import PlayersScene
from game.ui.scenes.race.play import advice, hud, teaching
from game.ui.scenes.race.play.cues import Cues
from game.ui.scenes.race.play.file_follower import LevelFileFollower
from game.ui.scenes.race.play.first_meetings import FirstMeetings
from game.ui.scenes.race.play.hud_text import HudText, hud_text_of, round_note
from game.ui.scenes.race.play.no_way_on import draw_no_way_on
from game.ui.scenes.race.play.second_press import SecondPress
from game.ui.scenes.race.play.steering import Steering
from game.ui.scenes.race.play.turn_taking import TurnTaking
from game.ui.toolkit.scene import Scene
from game.ui.toolkit.widgets import Click, Widget, strip

_CELEBRATION_SECONDS, _AWAKE_SECONDS = 0.9, 6.0


class RunScene(Scene[App], ABC):
    """One player runs a maze here. A subclass says which screens the run leads to."""

    repeats = False
    navigable = False
    shows_key_pictures = True

    def __init__(
        self,
        app: App,
        source: MazeSource,
        maze: Maze,
        friend: Rival | None = None,
        view: RunView | None = None,
    ) -> None:
        super().__init__(app)
        self.source = source
        self._updated = app.now
        self._classmates: list[Ghost] = []
        self._bars = hud.Bars()
        self._open(maze, source.first_sight, friend, view)
        self._file_follower = LevelFileFollower(self, source.listing, maze, self._replace_maze)

    def _open(
        self,
        maze: Maze,
        first_sight: bool = False,
        friend: Rival | None = None,
        view: RunView | None = None,
    ) -> None:
        app, self.theme_wish = self.app, maze.level.theme
        rivals = Rivals(maze, app.settings.ghost, app.progress, app.jobs)
        if friend:
            self.take_on(rivals, friend)
        origin, counts = self.source.origin, self.source.counts
        self.series = AttemptSeries(
            maze, origin, self._style, rivals, app.progress, app.classroom, counts
        )
        self.series.start(app.now, first_sight)
        self.view = view or RunView(maze, self.theme)
        self._steering = Steering(app, self.view)
        self.turns = TurnTaking(app, self.series, self.view, self._advance)
        self.meetings = FirstMeetings(self.series, self.view, app.progress)
        self._begin()
        if first_sight and self.series.category is Category.SET_SEED:
            self.app.tell(tr("You have seen this maze before, so it counts as set-seed"))

    def take_on(self, rivals: Rivals, rival: Rival) -> None:
        rivals.befriend(rival)

    def _begin(self) -> None:
        self._second_press = SecondPress()
        self._ended: float | None = None
        self._cues = Cues(self.app.speaker, self.series)
        self.key_tip = teaching.key_tip_for(self.series) if self.shows_key_pictures else None
        self.series.look = self.view.look = self.app.look
        self.app.last_input = self.app.now
        self.series.attempt.held = self.app.controls.held_directions()
        self.refresh()

    @property
    def _style(self) -> Style:
        return self.source.style or self.app.settings.style

    @property
    def busy(self) -> bool:
        return self.series.attempt.phase in (Phase.COUNTDOWN, Phase.RUNNING)

    @property
    def worth_keeping(self) -> bool:
        return self.series.counts and self.series.attempt.worth_keeping

    @property
    def between_runs(self) -> bool:
        """Says whether other things may be done with this maze just now."""
        return not self.busy

    @property
    def timed(self) -> bool:
        return self.busy and not self.series.maze.by_turns

    @property
    def moving(self) -> bool:
        awake = self.app.now - self.app.last_input < _AWAKE_SECONDS or self.app.referee.is_on(
            self.series.maze
        )
        awake |= bool(self.meetings.piece)
        return (
            awake or self.series.attempt.phase is not Phase.READY or bool(self.series.attempt.held)
        )

    def enter(self) -> None:
        if self.series.attempt.phase is Phase.READY and self.series.style is not self._style:
            self._start_again()
        self.series.look = self.view.look = self.app.look
        self.series.attempt.resume(self.app.now)
        self.app.last_input = self.app.now

    def leave(self) -> None:
        self._steering.let_go()
        self.series.attempt.pause(self.app.now)
        self.series.update(self.app.now)

    def close(self) -> None:
        self.series.give_up()
        self.view.reset()
        self._file_follower.stop()

    def interrupt(self) -> None:
        self._advance()
        if self.timed:
            self.back()

    def restart(self) -> None:
        self.app.pop_to(self)
        self._start_again()

    def _start_again(self) -> None:
        self.series.style = self._style
        self.series.restart(self.app.now)
        self.view.rewind(self.series.attempt.run)
        self._begin()

    def switch_style(self) -> None:
        if not self.series.maze.by_turns:
            self.app.preferences.change(style=self.series.style.other)
            self.source = replace(self.source, style=None)
            self.restart()

    def next_ghost(self) -> None:
        self.series.next_ghost()
        if (choice := self.series.rivals.choice) != "friend":
            self.app.preferences.change(ghost=choice)

    @property
    def following_label(self) -> str:
        return tr("Next level") if self.source.leads_to_level else tr("New maze")

    def following(self) -> MazeSource | None:
        return after(self.source, self.series.maze)

    def go_on(self) -> None:
        """Open the next maze, in a scene that has one."""

    @abstractmethod
    def show_result(self) -> None: ...

    def exit(self) -> None:
        self.app.pop_from(self)

    def copy_code(self) -> None:
        if self.series.secret:
            self.app.tell(tr("The code stays hidden until the finish"))
        else:
            copy_code(self.app, self.series.maze.level)

    @property
    def hint_is_costly(self) -> bool:
        return bool(self.series.round) and not self.series.attempt.assisted

    def _hint(self) -> None:
        moves = self.series.attempt.hint()
        self._advance()
        self.view.show_hint(moves, self.app.now)
        if any(way is None for _, way in moves):
            key = self.app.controls.key_name(Action.WAIT)
            self.app.tell(tr("At the hourglass, press {key} to wait.", key=key))

    def look_around(self) -> None:
        self._steering.switch_looking_around(allowed=self.series.attempt.phase is Phase.READY)

    @property
    def asking(self) -> Action | None:
        return self._second_press.awaited(self.app.now)

    def _guarded(self, action: Action, give_up: Click) -> None:
        running = self.series.attempt.phase is Phase.RUNNING
        costly = self.worth_keeping or (running and action is not Action.RESTART)
        if action is Action.STYLE and self.series.maze.by_turns:
            return
        if action is Action.HINT and not self.hint_is_costly:
            costly = False
        if not costly or self._second_press.confirms(action, self.app.now):
            give_up()

    def layout(self, area: FRect) -> list[Widget]:
        shown = self.keys_in_bar()
        return self.key_bar(area, [entry for entry in self.keys() if entry[0] in shown])

    def keys_in_bar(self) -> set[Action | None]:
        """Returns the few keys that the bar shows. The others work too."""
        last = {self.key_tip.action} if self.key_tip else {Action.ZOOM_OUT, Action.ZOOM_IN}
        last = {Action.UNDO, Action.WAIT} if self.series.maze.by_turns else last
        return {Action.BACK, Action.RESTART, Action.HINT, *last}

    def keys(self) -> list[tuple[Action, str, Click]]:
        series, camera = self.series, self.view.camera
        return [
            (Action.BACK, tr("Pause"), self.back),
            *self.turns.keys(),
            (Action.RESTART, tr("Restart"), partial(self._guarded, Action.RESTART, self.restart)),
            (Action.HINT, tr("Hint"), partial(self._guarded, Action.HINT, self._hint)),
            (
                Action.STYLE,
                tr("Style: glide") if series.style is Style.GLIDE else tr("Style: manual"),
                partial(self._guarded, Action.STYLE, self.switch_style),
            ),
            (Action.GHOST, labels.ghost(series.rivals.current), self.next_ghost),
            (Action.COPY, tr("Copy code"), self.copy_code),
            (Action.ZOOM_OUT, "", partial(camera.zoom, -1)),
            (Action.ZOOM_IN, tr("Zoom"), partial(camera.zoom, 1)),
            (Action.LOOK_AROUND, tr("Look"), self.look_around),
        ]

    def act(self, action: Action) -> None:
        # The run may have finished since the last frame, and must be kept before anything else.
        self._advance()
        if action in DIRECTION:
            if not self.view.gaze:
                if not self.series.attempt.run.step:
                    self.app.draw_in(1.1 / TICKS_PER_SECOND)
                self.series.attempt.press(DIRECTION[action], self.app.now)
                self._advance()
        elif action is Action.NEW:
            self._guarded(action, self.go_on)
        elif action is Action.CONFIRM and self.series.attempt.phase is Phase.OVER:
            self.show_result()
        elif action in (Action.CONFIRM, Action.WAIT, Action.UNDO):
            self.turns.act(action)
        elif action is Action.PLAYER and self.between_runs:
            self.app.push(PlayersScene(self.app, then=self.new_player))
        elif clicks := [click for key, _, click in self.keys() if key is action]:
            self._press(clicks[0])
        else:
            super().act(action)

    def classmates(self) -> list[Ghost]:
        return self.series.classmates(self.app.now) if self.app.settings.classmates else []

    def hold(self) -> None:
        """Pause for the teacher's call. The run waits behind its menu until the player goes on."""
        self._advance()
        self.series.attempt.hold(self.app.now)
        if self.app.top is self and self.busy:
            self.back()

    def new_player(self) -> None:
        if self.series.has_one_try:
            ask_if_ready(self.app, self._reopen, back=self.exit)
        else:
            self._reopen()

    def _reopen(self) -> None:
        self.app.pop_to(self)
        self.series.give_up()
        if self.app.referee.is_joining(self.series.maze):
            self.exit()
            self.app.hooks.join_round(self.app)
        else:
            self._open(self.series.maze)

    def release(self, action: Action) -> None:
        if action in DIRECTION:
            self.series.attempt.release(DIRECTION[action], self.app.now)

    def scroll(self, steps: int) -> None:
        self.view.camera.zoom(steps)
        self.app.last_input = self.app.now

    def event(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._advance()
        if self.turns.event(event) or super().event(event):
            return True
        self._steering.event(event, self.series.attempt.run)
        return False

    @property
    def problem(self) -> str:
        return self._file_follower.problem

    def _replace_maze(self, maze: Maze) -> None:
        self._steering.let_go()
        self.app.pop_to(self)
        self.series.update(self.app.now)
        self.series.give_up()
        self._open(maze)
        self.app.tell(tr("Level reloaded"))

    def _advance(self) -> None:
        events = self.series.update(self.app.now)
        self.view.calm = self.app.settings.reduced_motion
        self.view.follow(events, self.app.now)
        self.app.speaker.follow(events)

    def update(self, now: float) -> None:
        seconds, self._updated = min(now - self._updated, 0.1), now
        self._advance()
        self._steering.update(self.series.attempt.run, seconds)
        self._cues.update(now)
        self.dirty |= self.meetings.update(seconds)
        self._classmates = self.classmates()
        if self.series.attempt.phase is Phase.OVER:
            self._ended = self._ended or now
            if now - self._ended > _CELEBRATION_SECONDS:
                self.show_result()

    def _prompt(self) -> str:
        series, key = self.series, self.app.controls.key_name
        if action := self.asking:
            return advice.before_giving_up(series, action, key)
        if self.view.gaze:
            return tr(
                "Looking around. Press {key} to go back to the runner.", key=key(Action.LOOK_AROUND)
            )
        return advice.in_play(series, key)

    @property
    def clock(self) -> int:
        return self.series.attempt.ticks

    def hud_text(self) -> HudText:
        round, left = self.app.classroom.round, self.app.classroom.seconds_left
        note = round_note(self.series.meaning, round, left) if round else ""
        return hud_text_of(self.series, note, self._prompt())

    def draw(self, canvas: Canvas) -> None:
        series, attempt, box = self.series, self.series.attempt, hud.maze_box(canvas.area)
        if self.problem:
            box = hud.draw_problem(canvas, box, self.problem)
        if self.key_tip:
            below = strip(box, -teaching.HEIGHT, teaching.HEIGHT)
            teaching.draw_key_tip(canvas, below, self.key_tip, series, self.app.controls)
            box.height -= below.height
        self.notices_at = box.top + 4
        if attempt.phase is Phase.COUNTDOWN:
            hud.draw_countdown(
                canvas, box, self._cues.count, tr("The clock starts when the maze appears")
            )
        else:
            self.view.draw(
                canvas,
                box,
                attempt.run,
                attempt.time,
                series.ghosts + self._classmates,
                self.app.now,
            )
            if self.key_tip:
                teaching.draw_ways_on(canvas, self.view, series, self.app.now)
            if attempt.trapped and not series.maze.by_turns:
                key = self.app.controls.key_name(Action.RESTART)
                draw_no_way_on(canvas, self.view, attempt.run, key, tr("Restart"), self.app.now)
            self.turns.draw(canvas)
        self._bars.draw(canvas, series, self.hud_text, self.clock, self.app.now, afresh=self.dirty)
        if self.dirty:
            self.draw_widgets(canvas)
        self.meetings.draw(canvas)
