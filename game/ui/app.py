"""The frame loop and the stack of scenes."""

from __future__ import annotations

import gc
import math
import time
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game.formats.theme_file import Theme
from game.player.profile import Profile
from game.store.themes import DEFAULT_THEME, load_themes, shipped_themes
from game.ui import scenes
from game.ui.devices.controls import Action, Controls
from game.ui.devices.speaker import Speaker
from game.ui.draw.sprites import emblem
from game.ui.toolkit.toasts import Toasts

if TYPE_CHECKING:
    from game.ui.toolkit.scene import Scene

STALL_SECONDS = 0.25
_IDLE_POLLS, _RACING_POLLS = 60, 480
"""Times a second that input is read. Events carry no time, so a run needs it within a tick."""
_ROUNDING = 1e-6


class Clock:
    now = staticmethod(time.perf_counter)
    sleep = staticmethod(time.sleep)


class App:
    def __init__(
        self, window: pygame.Window, profile: Profile, clock: Clock | None = None, fps: int = 60
    ) -> None:
        self.window = window
        self.profile = profile
        self.clock = clock or Clock()
        self.fps = fps
        self.scenes: list[Scene] = []
        self.controls = Controls(profile.settings.keys)
        self.speaker = Speaker(profile)
        self.toasts = Toasts(profile.notices)
        self.themes = shipped_themes()
        self.offered_round = self.announced_round = ""
        self.now = self.last_input = self.clock.now()
        """The moment at which input was last read, and at which some last came."""
        self._frame_number = -1
        self._hidden = False
        self._extra_frame = math.inf
        self._show_full_screen()

    @property
    def top(self) -> Scene:
        return self.scenes[-1]

    def theme(self, wish: str | None = None) -> Theme:
        """The player's choice comes before a level's wish."""
        known = (name for name in (self.profile.settings.theme, wish) if name in self.themes)
        return self.themes[next(known, None) or DEFAULT_THEME]

    def push(self, scene: Scene) -> None:
        if self.scenes:
            self.top.leave()
        self.scenes.append(scene)
        self._enter()

    def pop(self, count: int = 1, then: Scene | None = None) -> None:
        """Close the top scenes, and open another in their place if one is given."""
        self.top.leave()
        for _ in range(count):
            self.scenes.pop().close()
        self.scenes += [then] if then else []
        if self.scenes:
            self._enter()

    def pop_to(self, scene: Scene, then: Scene | None = None) -> None:
        if then or self.top is not scene:
            self.pop(len(self.scenes) - 1 - self.scenes.index(scene), then)

    def pop_from(self, scene: Scene, then: Scene | None = None) -> None:
        """Close a scene and all above it."""
        self.pop(len(self.scenes) - self.scenes.index(scene), then)

    def _enter(self) -> None:
        self.controls.stop_repeating()
        self.top.refresh()
        self.top.enter()

    def draw_in(self, seconds: float) -> None:
        """Ask for a frame between the regular ones."""
        self._extra_frame = min(self._extra_frame, self.now + seconds)

    def tell(self, notice: str) -> None:
        self.profile.notices.append(notice)

    def join(self, folder: Path) -> None:
        self.profile.join(folder)
        self.speaker.hushed = True
        self.offered_round = self.announced_round = ""

    def enter_room(self) -> None:
        """Show the room, if this game has joined one."""
        from game.ui.scenes.room.lobby import show_room

        if self.profile.link:
            show_room(self)

    def warm_up(self) -> None:
        """Start all that can wait until the first frame is on the screen."""
        self.window.set_icon(emblem(64, self.theme()))
        self.controls.gamepads.start()
        self.speaker.start()
        self.profile.load()
        self.profile.jobs.start(lambda _: load_themes(), lambda found: self._adopt_themes(*found))
        # What is loaded by then stays, so the collector need not pause a frame to look at it.
        self.profile.jobs.start(lambda _: scenes.load_all(), lambda _: gc.freeze())

    def _adopt_themes(self, themes: dict[str, Theme], problems: list[str]) -> None:
        self.themes = themes
        self.profile.notices.extend(problems)
        self.profile.touch()

    def toggle_full_screen(self) -> None:
        self.profile.change(full_screen=not self.profile.settings.full_screen)
        if not self.profile.settings.full_screen:
            self.window.set_windowed()
        self._show_full_screen()

    def _show_full_screen(self) -> None:
        if self.profile.settings.full_screen:
            self.window.set_fullscreen(desktop=True)

    def run(self) -> None:
        while self.scenes:
            self.turn()

    def close(self) -> None:
        if self.scenes:
            self.pop(len(self.scenes))
        self.profile.close()

    def turn(self) -> None:
        """Read input, draw if a frame is due, and sleep until the next reading."""
        now = self.clock.now()
        if now - self.now > STALL_SECONDS:
            self.top.interrupt()
        self.now = now
        for event in pygame.event.get():
            if self.scenes:
                self.handle(event)
        number = int(now * self.fps + _ROUNDING)
        if self.scenes and (number != self._frame_number or now >= self._extra_frame):
            self._frame_number = number
            self._extra_frame = math.inf if now >= self._extra_frame else self._extra_frame
            self.frame(now)
        rate = _RACING_POLLS if self.scenes and self.top.timed else _IDLE_POLLS
        self.clock.sleep(max(0.0, (int(now * rate + _ROUNDING) + 1) / rate - self.clock.now()))

    def handle(self, event: pygame.Event) -> None:
        from game.ui.dropped_files import open_dropped

        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.pop(len(self.scenes))
        elif event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED):
            self._hidden |= event.type == pygame.WINDOWMINIMIZED
            self._let_go()
        elif event.type in (pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED, pygame.WINDOWEXPOSED):
            self._hidden = False
            self.top.refresh()
        elif event.type == pygame.DROPFILE:
            self._let_go()
            open_dropped(self, Path(event.file))
        elif not self.top.event(event):
            for action, down in self.controls.translate(event, self.now):
                if self.scenes:
                    self.dispatch(action, down)

    def _let_go(self) -> None:
        """Releases do not arrive while another window has the keyboard."""
        self.top.interrupt()
        for action in self.controls.release_all():
            self.top.release(action)

    def dispatch(self, action: Action, down: bool) -> None:
        self.last_input = self.now
        # In a run, a frame that shows nothing new would only delay the reading of the next key.
        if down and not self.top.timed:
            self.draw_in(0)
        if not down:
            self.top.release(action)
        elif action is Action.FULL_SCREEN:
            self.toggle_full_screen()
        elif action is Action.MUTE:
            self.speaker.toggle_mute()
            self.tell("Sound off" if self.speaker.muted else "Sound on")
        else:
            self.top.act(action)

    def frame(self, now: float) -> None:
        self.now = now
        self.profile.jobs.deliver()
        if self.top.repeats and (action := self.controls.repeat(now)):
            self.top.act(action)
        self._offer_round()
        if self._hidden:
            return
        self.top.update(now)
        scene = self.top
        if scene.needs_drawing() | self.toasts.update(now):
            canvas = scene.canvas
            scene.draw(canvas)
            scene.dirty = False
            self.toasts.draw(canvas, scene.notices_at)
            self.window.flip()

    def _offer_round(self) -> None:
        from game.ui.scenes.room.join_round import offer_round

        round = self.profile.open_round
        if round and round.id != self.offered_round and self.profile.loaded:
            offer_round(self, round)
