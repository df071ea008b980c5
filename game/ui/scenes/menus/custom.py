"""Making a maze to measure."""

from dataclasses import replace
from functools import partial

import pygame
from pygame import FRect

from game.formats.level.codes import fresh_seed, write_code
from game.jobs import Job
from game.language import tr
from game.maze.checks import with_number
from game.maze.generate.pace import Pace, pace_of, playable, with_pace
from game.maze.level import Level
from game.maze.maze import Maze
from game.maze.piece_kinds import PIECE_KEYS
from game.maze.seeds import clean_seed
from game.player.playing.maze_source import level_source
from game.store.levels.finding import save_level
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.draw.canvas import BODY, LARGE, SMALL, Canvas
from game.ui.maze_view.pictures.overview import overview
from game.ui.scenes.common import labels
from game.ui.scenes.common.dialog import copy_code, show_saved
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.common.numbers import number_stepper
from game.ui.scenes.common.text_entry import TextEntryScene
from game.ui.scenes.editor.opening import edit
from game.ui.scenes.race.play.carving import watch
from game.ui.scenes.race.play.launching import launch
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import (
    Button,
    Click,
    Label,
    Picture,
    Stepper,
    Widget,
    chooser,
    columns,
    rows,
    step_through,
    strip,
)

_PIECES = (key for key in PIECE_KEYS if key != "minotaur")
_NUMBERS = ("width", "height", "remove_walls", "add_walls", "teleports", *_PIECES, "sight")


def _pace_name(pace: Pace) -> str:
    names = {
        Pace.CLOCK: tr("Against the clock"),
        Pace.TURNS: tr("By turns"),
        Pace.MINOTAUR: tr("Minotaur"),
    }
    return names[pace]


class CustomScene(Page[App]):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._seeds = [fresh_seed()]
        self.level = Level(seed=self._seeds[0])
        self._maze: Maze | None = None
        self._drawn: tuple[object, pygame.Surface] | None = None
        self._job: Job | None = None

    @property
    def heading(self) -> str:
        return tr("Custom maze")

    def enter(self) -> None:
        self._preview()

    def leave(self) -> None:
        if self._job:
            self._job.cancel()

    def _preview(self) -> None:
        self.leave()
        level = self.level
        if not self._maze or self._maze.level != level:
            self._job = self.app.jobs.start(
                lambda job: playable(level, job.report).solved(), self._built
            )

    def _built(self, maze: Maze) -> None:
        if self.level.minotaur and not maze.level.minotaur:
            self.app.tell(tr("The Minotaur needs more room. Try a larger maze, or another seed."))
        self._maze, self.level = maze, maze.level
        self.app.progress.see(maze)
        self.refresh()

    def _set(self, key: str, value: int) -> None:
        self.level = with_number(self.level, key, value)
        self._preview()

    def _step_pace(self, by: int) -> None:
        self.level = with_pace(self.level, step_through(list(Pace), pace_of(self.level), by))
        self._preview()

    def _once_proved(self, use: Click) -> None:
        """Only building a Minotaur's maze shows whether it needs more loops."""

        def proved(maze: Maze) -> None:
            self._built(maze)
            use()

        if self.level.minotaur and not (self._maze and self._maze.level == self.level):
            wait_for(self.app, tr("Getting ready"), partial(playable, self.level), proved)
        else:
            use()

    def _set_seed(self, seed: str) -> None:
        self._seeds.append(seed)
        self.level = replace(self.level, seed=seed)
        self._preview()

    def _step_seed(self, by: int) -> None:
        """Right draws a new seed, and left goes back to the one before."""
        if by > 0:
            self._set_seed(fresh_seed())
        elif len(self._seeds) > 1:
            self._seeds.pop()
            self._set_seed(self._seeds.pop())

    def _ask_seed(self) -> None:
        choices = {tr("OK"): lambda text: partial(self._set_seed, clean_seed(text))}
        prompt = tr("Any word. The same seed gives the same maze on every computer.")
        self.app.push(TextEntryScene(self.app, tr("Seed"), prompt, choices, self.level.seed or ""))

    def _save(self) -> None:
        level = self.level

        def save(name: str) -> None:
            self.app.jobs.write(lambda: save_level(level, name), partial(show_saved, self.app))

        choices = {tr("Save"): lambda text: partial(save, text.strip() or tr("My maze"))}
        self.app.push(
            TextEntryScene(
                self.app,
                tr("Name the level"),
                tr("It will appear under Levels."),
                choices,
                tr("My maze"),
            )
        )

    def _watch(self) -> None:
        def shown(maze: Maze) -> None:
            self.app.progress.see(maze, lit=True)
            watch(self.app, maze.level)

        wait_for(self.app, tr("Getting ready"), partial(playable, self.level), shown)

    def _copy(self) -> None:
        self._once_proved(lambda: copy_code(self.app, self.level))

    def body(self, box: FRect) -> list[Widget]:
        left, right = columns(box, 1, 1.08, gap=24)
        app, level, places = self.app, self.level, rows(left, 10, 33, 5)
        widgets: list[Widget] = [
            number_stepper(app, place, level, key, self._set)
            for key, place in zip(_NUMBERS, places, strict=False)
        ]
        tools: list[tuple[str, Click]] = [
            (tr("Watch carving"), self._watch),
            (tr("Save as level"), partial(self._once_proved, self._save)),
            (tr("Copy code"), self._copy),
        ]
        play, change = columns(strip(left, 388, 56), 2, 1, gap=8)
        return [
            *widgets,
            Button(
                change,
                tr("Edit"),
                partial(
                    self._once_proved, lambda: edit(app, replace(self.level, name=tr("My maze")))
                ),
                icon="pencil",
            ),
            Stepper(places[-1], tr("Seed"), self._ask_seed, level.seed or "", self._step_seed),
            Button(
                play,
                tr("Play"),
                partial(self._once_proved, lambda: launch(app, level_source(self.level))),
                size=LARGE,
                icon="play",
                first=True,
            ),
            *(
                Button(place, *tool, size=BODY - 2)
                for tool, place in zip(
                    tools, columns(strip(left, 452, 42), 1, 1, 1, gap=8), strict=True
                )
            ),
            chooser(strip(right, 0, 33), tr("Game"), _pace_name(pace_of(level)), self._step_pace),
            Picture(strip(right, 41, 389), self._draw_preview),
            Label(strip(right, 436, 26), write_code(level) or "", align="centre", bold=True),
            Label(strip(right, 464, 22), self._facts(), SMALL, self.theme.muted, "centre"),
        ]

    def act(self, action: Action) -> None:
        if action is Action.COPY:
            self._copy()
        elif action is Action.NEW:
            self._step_seed(1)
            self.refresh()
        else:
            super().act(action)

    def _facts(self) -> str:
        maze = self._maze
        if not maze or maze.level != self.level:
            return tr("Building…")
        if maze.shortfalls:
            return tr("Not all the extras fit in this maze")
        return labels.route_facts(maze)

    def _draw_preview(self, canvas: Canvas, box: FRect) -> None:
        if maze := self._maze:
            drawn_for = maze, canvas.pixels(box).size, canvas.theme
            if not self._drawn or self._drawn[0] != drawn_for:
                self._drawn = (
                    drawn_for,
                    overview(maze, canvas.theme, drawn_for[1], canvas.px(60), dark=True).surface,
                )
            canvas.sprite(self._drawn[1], box.center)
