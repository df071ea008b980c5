"""Running a maze."""

import math
from dataclasses import replace
from functools import partial
from itertools import islice

import pygame
from pygame import FRect

from game.formats.level.codes import write_code
from game.maze.maze import Maze
from game.player.attempt import Phase
from game.player.maze_source import MazeSource, after
from game.player.series import Series
from game.rules.inputs import TICKS_PER_SECOND, Category
from game.store.level_cache import Watcher
from game.ui.app import App
from game.ui.devices.controls import DIRECTION, Action
from game.ui.devices.window import copy_text
from game.ui.draw.canvas import Canvas
from game.ui.maze_view.run_view import RunView
from game.ui.scenes.common.dialog import Choice, Dialog, without_folders
from game.ui.scenes.race import advice, hud
from game.ui.scenes.race.steering import Steering
from game.ui.toolkit.scene import Scene
from game.ui.toolkit.widgets import Click, Widget

_HINT_STEPS = 8
_LONG_RUN = 30 * TICKS_PER_SECOND
_CONFIRM_SECONDS, _CELEBRATION_SECONDS, _AWAKE_SECONDS = 2.0, 0.9, 6.0


class PlayScene(Scene):
    repeats = False
    navigable = False

    def __init__(self, app: App, source: MazeSource, maze: Maze) -> None:
        super().__init__(app)
        self.source = source
        self.problem = ""
        """What is wrong with the level's file as it was last saved."""
        self._updated = app.now
        self._status: hud.Status | None = None
        self._open(maze, source.first_sight)
        if source.friend:
            self.series.rivals.befriend(source.friend)
            self.series.summon_ghosts()
        self._watch = None
        if source.listing:
            self._watch = self.profile.jobs.repeat(
                Watcher(source.listing, maze).check, self._reload, 0.2
            )

    def _open(self, maze: Maze, first_sight: bool) -> None:
        self.theme_wish = maze.level.theme
        self.series = Series(
            self.profile,
            maze,
            self.source.style or self.profile.settings.style,
            first_sight,
            self.app.now,
        )
        self.view = RunView(maze, self.theme)
        self._steering = Steering(self.app, self.view)
        if first_sight and self.series.category is Category.SET_SEED:
            self.app.tell("You have seen this maze before, so it counts as set-seed")
        self._begin()

    def _begin(self) -> None:
        self._asked: tuple[Action, float] | None = None
        self._ended: float | None = None
        self._splits = self._count = 0
        self.app.last_input = self.app.now
        self.series.attempt.held = self.app.controls.held_directions()
        self.refresh()

    @property
    def busy(self) -> bool:
        return self.series.attempt.phase in (Phase.COUNTDOWN, Phase.RUNNING)

    @property
    def timed(self) -> bool:
        return self.busy

    @property
    def moving(self) -> bool:
        awake = self.app.now - self.app.last_input < _AWAKE_SECONDS
        return (
            awake or self.series.attempt.phase is not Phase.READY or bool(self.series.attempt.held)
        )

    def enter(self) -> None:
        self.series.attempt.resume(self.app.now)
        self.app.last_input = self.app.now

    def leave(self) -> None:
        self._steering.let_go()
        self.series.attempt.pause(self.app.now)
        self.series.leave(self.app.now)

    def close(self) -> None:
        if self._watch:
            self._watch.cancel()

    def interrupt(self) -> None:
        self._advance()
        if self.busy:
            self.back()

    def back(self) -> None:
        from game.ui.scenes.race.pause import PauseScene

        if self.series.attempt.phase is Phase.OVER:
            self._show_result()
        else:
            self.app.push(PauseScene(self))

    def restart(self) -> None:
        self.app.pop_to(self)
        self.series.restart(self.app.now)
        self.view.reset()
        self._begin()

    def switch_style(self) -> None:
        self.series.switch_style()
        self.source = replace(self.source, style=None)
        self.restart()

    def next_ghost(self) -> None:
        self.series.rivals.cycle()
        self.series.summon_ghosts()

    def following(self) -> MazeSource | None:
        return after(self.source, self.series.maze)

    def go_on(self) -> None:
        from game.ui.scenes.common.loading import launch

        if source := self.following():
            launch(self.app, source, replacing=self)

    def exit(self) -> None:
        self.app.pop_from(self)

    @property
    def worth_keeping(self) -> bool:
        """Whether one stray key should not be able to end this run."""
        attempt = self.series.attempt
        return attempt.phase is Phase.RUNNING and (attempt.blind or attempt.ticks > _LONG_RUN)

    def copy_code(self) -> None:
        code = write_code(self.series.maze.level)
        if self.series.secret:
            self.app.tell("The code stays hidden until the finish")
        elif not code:
            self.app.tell("This level has no code: share its file or a replay")
        else:
            self.app.tell(
                f"Copied {code}" if copy_text(code) else f"No clipboard. The code is {code}"
            )

    def _ask_for_hint(self) -> None:
        if self.series.round and not self.series.attempt.assisted:
            self._guarded(Action.HINT, self._hint)
        else:
            self._hint()

    def _hint(self) -> None:
        attempt = self.series.attempt
        if attempt.phase in (Phase.READY, Phase.RUNNING):
            attempt.assisted = True
            steps = islice(self.series.maze.route(attempt.run.next_cell), _HINT_STEPS)
            self.view.show_hint(steps, self.app.now)

    def _look(self) -> None:
        """Before the start, the directions can move the camera in place of the runner."""
        view = self.view
        if view.gaze:
            view.gaze = None
        elif view.camera.shows_all:
            self.app.tell("The whole maze is in view")
        elif self.series.attempt.phase is Phase.READY:
            view.gaze = view.camera.centre.x, view.camera.centre.y
        else:
            self.app.tell("You can look around before your first step")

    def _guarded(self, action: Action, give_up: Click) -> None:
        """A run worth keeping is only thrown away by a second press."""
        running, now = self.series.attempt.phase is Phase.RUNNING, self.app.now
        confirmed = self._asked and self._asked[0] is action and now < self._asked[1]
        if running and (self.worth_keeping or action is not Action.RESTART) and not confirmed:
            self._asked = action, now + _CONFIRM_SECONDS
        else:
            give_up()

    def layout(self, area: FRect) -> list[Widget]:
        series, camera = self.series, self.view.camera
        if series.attempt.phase is Phase.READY:
            series.summon_ghosts()
        keys: list[tuple[Action, str, Click]] = [
            (Action.BACK, "Pause", self.back),
            (Action.RESTART, "Restart", partial(self._guarded, Action.RESTART, self.restart)),
            (Action.HINT, "Hint", self._ask_for_hint),
            (
                Action.STYLE,
                f"Style: {series.style}",
                partial(self._guarded, Action.STYLE, self.switch_style),
            ),
            (Action.GHOST, f"Ghost: {series.rivals.current}", self.next_ghost),
            (Action.COPY, "Copy code", self.copy_code),
            (Action.ZOOM_OUT, "", partial(camera.zoom, -1)),
            (Action.ZOOM_IN, "Zoom", partial(camera.zoom, 1)),
            (Action.LOOK, "Look", self._look),
        ]
        return self.key_bar(area, keys)

    def act(self, action: Action) -> None:
        # The run may have finished since the last frame, and must be kept before anything else.
        from game.ui.scenes.common.players import PlayersScene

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
            self._show_result()
        elif action is Action.PLAYER and not self.busy:
            self.app.push(PlayersScene(self.app, then=self.new_player))
        else:
            super().act(action)

    def new_player(self) -> None:
        self.app.pop_to(self)
        self._open(self.series.maze, False)

    def release(self, action: Action) -> None:
        if action in DIRECTION:
            self.series.attempt.release(DIRECTION[action], self.app.now)

    def scroll(self, steps: int) -> None:
        self.view.camera.zoom(steps)
        self.app.last_input = self.app.now

    def event(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._advance()
        if super().event(event):
            return True
        self._steering.event(event, self.series.attempt.run)
        return False

    def _reload(self, change: Maze | str | None) -> None:
        if change is None:
            return
        self.problem = without_folders(change) if isinstance(change, str) else ""
        if isinstance(change, Maze) and change.level != self.series.maze.level:
            self._steering.let_go()
            self.app.pop_to(self)
            self.series.leave(self.app.now)
            self._open(change, False)
            self.app.tell("Level reloaded")
        elif self.problem and self.app.top is not self:
            self.app.tell(self.problem)
        self.refresh()

    def _advance(self) -> None:
        events = self.series.update(self.app.now)
        self.view.calm = self.profile.settings.reduced_motion
        self.view.follow(events, self.app.now)
        self.app.speaker.follow(events)

    def update(self, now: float) -> None:
        seconds, self._updated = min(now - self._updated, 0.1), now
        self._advance()
        self._steering.update(self.series.attempt.run, seconds)
        self._sound_cues(now)
        if self.series.attempt.phase is Phase.OVER:
            self._ended = self._ended or now
            if now - self._ended > _CELEBRATION_SECONDS:
                self._show_result()

    def _sound_cues(self, now: float) -> None:
        attempt, splits = self.series.attempt, len(self.series.splits())
        count = math.ceil(attempt.countdown(now)) if attempt.phase is Phase.COUNTDOWN else 0
        if count != self._count:
            self.app.speaker.play("count" if count else "go")
        if splits > self._splits and not attempt.blind and attempt.phase is Phase.RUNNING:
            gaps = self.series.gaps()
            self.app.speaker.play("behind" if gaps and gaps[-1].ticks > 0 else "ahead")
        self._count, self._splits = count, splits

    def _show_result(self) -> None:
        from game.ui.scenes.race.finish import FinishScene

        self._advance()
        if self.series.finish:
            self.app.push(FinishScene(self, self.series.finish))
        else:
            choices = (
                Choice("Again", self.restart, Action.RESTART),
                Choice("Menu", self.exit, Action.BACK),
            )
            self.app.push(
                Dialog(self.app, "Time is up", "The clock ran out before the exit.", choices)
            )

    def _prompt(self) -> str:
        series, key = self.series, self.app.controls.key_name
        if self._asked and self.app.now < self._asked[1]:
            return advice.before_giving_up(series, self._asked[0], key)
        if self.view.gaze:
            return f"Looking around. Press {key(Action.LOOK)} to go back to the runner."
        return advice.before_the_start(series, key) if series.attempt.phase is Phase.READY else ""

    def draw(self, canvas: Canvas) -> None:
        series, attempt, box = self.series, self.series.attempt, hud.maze_box(canvas.area)
        if self.problem:
            box = hud.draw_problem(canvas, box, self.problem)
        self.notices_at = box.top + 4
        if attempt.phase is Phase.COUNTDOWN:
            hud.draw_countdown(canvas, box, self._count)
        else:
            self.view.draw(canvas, box, attempt.run, attempt.time, series.ghosts, self.app.now)
        # The bars stay on the screen from one frame to the next until something in them changes.
        status = hud.status_of(series, self._prompt())
        if self.dirty or status != self._status:
            hud.draw_status(canvas, series, status)
            self._status = status
        hud.draw_clock(canvas, attempt.ticks)
        if self.dirty:
            self.draw_widgets(canvas)
