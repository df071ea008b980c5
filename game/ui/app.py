"""The frame loop and the stack of scenes."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import pygame

from game.formats.theme_file import Theme
from game.jobs import Jobs, hold_new_work, release_new_work
from game.language import tr
from game.player.classroom import Classroom
from game.player.exports import Exports
from game.player.notices import Notices
from game.player.preferences import Preferences
from game.player.progress import Progress
from game.player.referee import Referee
from game.rules.looks import Look
from game.store.languages import Language, load_language
from game.store.settings import Settings
from game.store.themes import DEFAULT_THEME, load_themes, shipped_themes
from game.ui import window_language
from game.ui.devices.controls import Action, Controls
from game.ui.devices.speaker import Speaker
from game.ui.devices.window import allow_screensaver, display_rate, in_pixels
from game.ui.draw.budget import Budget
from game.ui.draw.sprites import emblem
from game.ui.pacing import Clock, Pacer, Sweeper
from game.ui.toolkit.scene import Scene
from game.ui.toolkit.toasts import Toasts

if TYPE_CHECKING:
    from game.maze.level import Level
    from game.store.packs import Listing

STALL_SECONDS = 0.25


class Hooks(NamedTuple):
    """What belongs to screens that stand above their callers. `start` fills it in."""

    load_screens: Callable[[], None]
    open_dropped: Callable[[App, Path], None]
    follow_room: Callable[[App], None]
    join_round: Callable[[App], None]
    race_leader: Callable[[App, Scene[App]], None]
    edit: Callable[[App, Level | Listing, str | None], None]


class App:
    def __init__(
        self, window: pygame.Window, hooks: Hooks, clock: Clock | None = None, fps: int = 60
    ) -> None:
        self.window, self.hooks = window, hooks
        self._pacer, self._sweeper = Pacer(fps), Sweeper()
        self.clock = clock or Clock()
        self.scenes: list[Scene[App]] = []
        self._touches = 0
        self.notices = Notices()
        self.jobs = Jobs(self.notices.tell_error)
        self.preferences = Preferences(self.jobs, self.notices)
        self._speak(load_language(window_language.wishes(self.settings.language)))
        self.progress = Progress(lambda: self.player, self.jobs, self.notices)
        self.classroom = Classroom(self.jobs)
        self.referee = Referee(self.classroom, self.progress)
        self.exports = Exports(self.jobs, self.notices)
        self.controls = Controls(self.settings.keys)
        self.speaker = Speaker(self.preferences, self.jobs)
        self.toasts = Toasts()
        self.themes = shipped_themes()
        self.now = self.last_input = self.clock.now()
        """The moment at which input was last read, and at which some last came."""
        self._stirred = self.now
        """When an event last came, or a frame was last drawn."""
        self._hidden = False
        self._drawn: list[pygame.Rect] | None = None
        """Where the last frame drew."""
        self._show_full_screen()

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    @property
    def player(self) -> str:
        return self.preferences.player

    @property
    def look(self) -> Look:
        return self.classroom.granted(self.player, self.preferences.wish_of(self.player))

    @property
    def revision(self) -> object:
        return (
            self._touches,
            self.settings,
            self.progress.loaded,
            self.classroom.state,
            self.speaker.muted,
        )

    def touch(self) -> None:
        """Have every screen laid out afresh."""
        self._touches += 1

    @property
    def top(self) -> Scene[App]:
        return self.scenes[-1]

    def theme(self, wish: str | None = None) -> Theme:
        """The player's choice comes before a level's wish."""
        known = (name for name in (self.settings.theme, wish) if name in self.themes)
        return self.themes[next(known, None) or DEFAULT_THEME]

    def push(self, scene: Scene[App]) -> None:
        if self.scenes:
            self.top.leave()
        self.scenes.append(scene)
        self._enter()

    def pop(self, count: int = 1, then: Scene[App] | None = None) -> None:
        """Close the top scenes, and open another in their place if one is given."""
        self.top.leave()
        for _ in range(count):
            self.scenes.pop().close()
        self._sweeper.note_garbage()
        self.scenes += [then] if then else []
        if self.scenes:
            self._enter()

    def pop_to(self, scene: Scene[App], then: Scene[App] | None = None) -> None:
        if then or self.top is not scene:
            self.pop(len(self.scenes) - 1 - self.scenes.index(scene), then)

    def pop_from(self, scene: Scene[App], then: Scene[App] | None = None) -> None:
        """Close a scene and all above it."""
        self.pop(len(self.scenes) - self.scenes.index(scene), then)

    def _enter(self) -> None:
        self.controls.stop_repeating()
        self.top.refresh()
        self.top.enter()

    def draw_in(self, seconds: float) -> None:
        """Ask for a frame between the regular ones."""
        self._pacer.ask_for_frame(self.now + seconds)

    def tell(self, notice: str) -> None:
        self.notices.tell(notice)

    def choose_player(self, name: str, sure: bool = False) -> None:
        """With `sure`, they have said that they are the pupil whom the class knows by this name."""
        self.preferences.choose_player(name)
        self.classroom.wish_for(self.preferences.wish_of(name))
        self.classroom.announce(self.player, sure)

    def choose_look(self, look: Look) -> None:
        self.preferences.choose_look(self.player, look)
        self.classroom.wish_for(look)

    def choose_language(self, code: str) -> None:
        """No code follows the system. The files are read afresh, for whoever is translating."""
        self.preferences.change(language=code)
        wishes = window_language.wishes(code)
        # Unlike other jobs, these end in the order in which they began.
        self.jobs.write(lambda: load_language(wishes), self._speak)

    def _speak(self, language: Language) -> None:
        for notice in window_language.speak(language):
            self.tell(notice)
        self.touch()

    def join(self, folder: Path) -> None:
        self.classroom.join(folder.absolute())
        self.preferences.change(room=str(folder.absolute()))
        self.speaker.hushed = True

    def leave_room(self) -> None:
        self.classroom.leave()
        self.preferences.change(room="")

    def warm_up(self) -> None:
        """Start all that can wait until the first frame is on the screen."""
        self.window.set_icon(emblem(64, self.theme()))
        self.controls.gamepads.start()
        self.speaker.start()
        self.progress.load()
        self.jobs.start(lambda _: load_themes(), lambda found: self._adopt_themes(*found))
        self.jobs.start(lambda _: self.hooks.load_screens(), lambda _: self._sweeper.start())

    def _adopt_themes(self, themes: dict[str, Theme], problems: list[str]) -> None:
        self.themes = themes
        for problem in problems:
            self.tell(problem)
        self.touch()

    def toggle_full_screen(self) -> None:
        self.preferences.change(full_screen=not self.settings.full_screen)
        if not self.settings.full_screen:
            self.window.set_windowed()
        self._show_full_screen()

    def _show_full_screen(self) -> None:
        if self.settings.full_screen:
            self.window.set_fullscreen(desktop=True)

    def run(self) -> None:
        while self.scenes:
            self.turn()

    def close(self) -> None:
        if self.scenes:
            self.pop(len(self.scenes))
        self.progress.close()
        self.jobs.flush()
        self.classroom.leave(patience=2)
        window_language.speak_english()

    def turn(self) -> None:
        """Read input, draw if a frame is due, and sleep until the next reading."""
        now = self.clock.now()
        if now - self.now > STALL_SECONDS:
            self.top.interrupt()
        self.now = now
        for event in pygame.event.get():
            if self.scenes:
                self.handle(event)
        if self.scenes and self._pacer.take_frame(now, now - self._stirred):
            self.frame(now)
        if self.scenes:
            wake = self._pacer.next_turn(now, self.top.timed, self.top.moving and not self._hidden)
            self.clock.sleep(max(0.0, wake - self.clock.now()))

    def handle(self, event: pygame.Event) -> None:
        hold_new_work()
        event, self._stirred = in_pixels(self.window, event), self.now
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.pop(len(self.scenes))
        elif event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED):
            self._hidden |= event.type == pygame.WINDOWMINIMIZED
            self._let_go()
        elif event.type in (pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED, pygame.WINDOWEXPOSED):
            self._hidden = False
            self.top.refresh()
        elif event.type == pygame.KEYMAPCHANGED:
            self.controls.bind(self.settings.keys)
            self.touch()
        elif event.type == pygame.WINDOWDISPLAYCHANGED:
            self._pacer.fps = display_rate()
        elif event.type == pygame.DROPFILE:
            self._let_go()
            self.hooks.open_dropped(self, Path(event.file))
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
            self._toggle_mute()
        else:
            self.top.act(action)

    @property
    def _in_a_run(self) -> bool:
        """Also behind a pause menu, where a clock may run on."""
        return any(scene.timed for scene in self.scenes)

    def _toggle_mute(self) -> None:
        self.speaker.toggle_mute()
        if self.speaker.muted:
            self.tell(tr("Sound off"))
        elif self._in_a_run and not self.speaker.is_open:
            self.tell(tr("The sound comes on after this run"))
        else:
            self.tell(tr("Sound on"))

    def _do_chores(self) -> None:
        allow_screensaver(not (self.top.timed or any(one.keeps_awake for one in self.scenes)))
        if not self._in_a_run:
            self.speaker.open_if_ready()

    def frame(self, now: float) -> None:
        hold_new_work()
        self._frame(now)
        # Only now is it known whether the screen is still: a slow job's result ends a long wait.
        if not (self._in_a_run or self.jobs.working):
            self._sweeper.sweep_if_quiet(now - self._stirred)
        release_new_work()

    def _frame(self, now: float) -> None:
        self.now = now
        self.jobs.deliver()
        if self.top.repeats and (action := self.controls.repeat(now)):
            self.top.act(action)
        if self.classroom.folder and self.progress.loaded:
            self.hooks.follow_room(self)
        for scene in list(self.scenes):
            scene.keep_up(now)
        self._do_chores()
        if self._hidden:
            return
        self.top.update(now)
        scene = self.top
        scene.dirty |= self.toasts.update(now, self.notices.take())
        if scene.needs_drawing():
            canvas = scene.canvas
            canvas.budget = Budget(self.clock.paint_seconds)
            canvas.drawn_before = None if scene.dirty else self._drawn
            self._drawn = canvas.drawn
            scene.draw(canvas)
            scene.dirty = canvas.budget.ran_out
            self.toasts.draw(canvas, scene.notices_at)
            self.window.flip()
            self._stirred = now
