"""The frame loop and the stack of scenes."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import pygame

from game.formats.theme_file import Theme
from game.jobs import Jobs, hold_new_work, release_new_work
from game.language import tr
from game.player.classroom.membership import Classroom
from game.player.classroom.referee import Referee
from game.player.notices import Notices
from game.player.preferences import Preferences
from game.player.progress.exports import Exports
from game.player.progress.tracker import Progress
from game.rules.looks import Hat, Look
from game.store.assets.languages import Language, load_language
from game.store.assets.themes import DEFAULT_THEME, load_themes, shipped_themes
from game.store.settings import Settings
from game.ui import window_language
from game.ui.devices.controls import Action, Controls
from game.ui.devices.speaker import Speaker
from game.ui.devices.window import allow_screensaver, display_rate, in_pixels
from game.ui.draw.budget import Budget
from game.ui.draw.sprites import emblem
from game.ui.pacing import Clock, GarbageSweeper, Pacer
from game.ui.toolkit.scene import Scene
from game.ui.toolkit.toasts import Toasts

if TYPE_CHECKING:
    from game.maze.level import Level
    from game.player.playing.attempt_series import Finish
    from game.room.links.web.address import JoinAddress
    from game.store.levels.packs import Listing

STALL_SECONDS = 0.25


class Hooks(NamedTuple):
    """Hooks let a screen open another that it may not import. `start` fills them in."""

    load_screens: Callable[[], None]
    open_dropped: Callable[[App, list[Path]], None]
    follow_room: Callable[[App], None]
    join_round: Callable[[App], None]
    race_leader: Callable[[App, Scene[App] | None], None]
    edit: Callable[[App, Level | Listing, str | None], None]
    set_for_class: Callable[[App, list[Listing]], None]
    show_finish: Callable[[Any, Finish], None]
    """It takes the `RunScene`, a type that lies above this module."""


class App:
    def __init__(
        self, window: pygame.Window, hooks: Hooks, clock: Clock | None = None, fps: int = 60
    ) -> None:
        self.window, self.hooks = window, hooks
        self._pacer, self._sweeper = Pacer(fps), GarbageSweeper()
        self.clock = clock or Clock()
        self.scenes: list[Scene[App]] = []
        self._touches = 0
        self.hosted_names: tuple[str, ...] = ()
        """These are the names of the class that this game is hosting."""
        self.notices = Notices()
        self.jobs = Jobs(self.notices.tell_error)
        self.preferences = Preferences(self.jobs, self.notices)
        self._speak(load_language(window_language.wishes(self.settings.language)))
        self.progress = Progress(lambda: self.player, self.jobs, self.notices)
        self.classroom = Classroom(self.jobs, lambda: self.settings.classes)
        self.referee = Referee(self.classroom, self.progress)
        self.exports = Exports(self.jobs, self.notices)
        self.controls = Controls(self.settings.keys)
        self.speaker = Speaker(self.preferences, self.jobs)
        self.toasts = Toasts()
        self.themes = shipped_themes()
        self.now = self.last_input = self.clock.now()
        """Input was last read at `now`, and last arrived at `last_input`."""
        self._stirred = self.now
        """An event last came, or a frame was last drawn, at this moment."""
        self._hidden = False
        self._dropped: list[Path] = []
        self._drawn: list[pygame.Rect] | None = None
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
    def class_names(self) -> tuple[str, ...]:
        bulletin = self.classroom.bulletin
        return (*bulletin.pupils, *bulletin.listed) if bulletin else self.hosted_names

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
        """With `sure`, the player has said that they are the pupil of this name in the class."""
        self.preferences.choose_player(name)
        self.classroom.wish_for(self.preferences.wish_of(name))
        self.classroom.announce(self.player, sure)

    def choose_look(self, look: Look) -> None:
        self.preferences.choose_look(self.player, look)
        self.classroom.wish_for(look)

    def wear(self, hat: Hat) -> None:
        self.choose_look((self.preferences.wish_of(self.player) or self.look).wearing(hat))

    def choose_language(self, code: str) -> None:
        """An empty code follows the system. The files are read afresh, to help translators."""
        self.preferences.change(language=code)
        wishes = window_language.wishes(code)
        # Unlike other jobs, these end in the order in which they began.
        self.jobs.write(lambda: load_language(wishes), self._speak)

    def _speak(self, language: Language) -> None:
        self.language_code = language.code
        for notice in window_language.speak(language):
            self.tell(notice)
        self.touch()

    def join(self, place: Path | JoinAddress) -> None:
        place = place.absolute() if isinstance(place, Path) else place
        self.classroom.join(place)
        self.preferences.change(room=str(place))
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
        # Files that are dropped together come as one event each, all in one reading.
        if self.scenes and self._dropped:
            dropped, self._dropped = self._dropped, []
            self.hooks.open_dropped(self, dropped)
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
            self._dropped.append(Path(event.file))
        elif not self.top.event(event):
            for action, down in self.controls.translate(event, self.now):
                if self.scenes:
                    self.dispatch(action, down)

    def _let_go(self) -> None:
        """Release every key, since releases do not arrive while another window has the keyboard."""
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
        """Says whether a run is on, even behind a pause menu, where its clock may be running."""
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
        if self.classroom.joined and self.progress.loaded:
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
