"""Each player joins a match by pressing their own keys, and sets up a runner with them."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import FRect

from game.errors import MazerunError
from game.formats.text.clean import clean_name
from game.language import tr
from game.maze.grid import DOWN, RIGHT, UP
from game.player.classroom.names import local_names
from game.player.together.lineup import Lineup
from game.player.together.match import FEWEST_RACERS, MOST_RACERS, MazeSize, Racer
from game.rules.looks import Animal, Coat, Look
from game.ui.app import App
from game.ui.devices.controls import Action, Controls
from game.ui.devices.stations import KEY_SETS, Press, Stations, is_station_press
from game.ui.draw import sprites
from game.ui.draw.animals import fur_of
from game.ui.draw.canvas import BODY, LARGE, Canvas
from game.ui.scenes.common import labels
from game.ui.scenes.common.text_entry import TextEntryScene
from game.ui.scenes.common.your_runner import draw_medallion
from game.ui.scenes.together.match_race import start_race
from game.ui.scenes.together.racers import draw_station, racer_at
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import (
    Button,
    Click,
    Label,
    Picture,
    Stepper,
    Tile,
    Widget,
    chooser,
    columns,
    step_through,
    strip,
)

_ROWS = 4
"""The rows are the animal, the colour, the name and the style."""


class JoiningScene(Page[App]):
    navigable = False

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._lineup = Lineup(app.preferences)
        self._rows: defaultdict[Racer, int] = defaultdict(int)
        self._size = MazeSize.SMALL

    @property
    def heading(self) -> str:
        return tr("Play together")

    @property
    def racers(self) -> list[Racer]:
        return self._lineup.racers

    def enter(self) -> None:
        self._stations = Stations(self.app.controls.gamepads)

    def event(self, event: pygame.Event) -> bool:
        for press in self._stations.translate(event):
            if press.down:
                self._pressed(press)
        return is_station_press(event) or super().event(event)

    def _pressed(self, press: Press) -> None:
        racer = racer_at(press, self.racers, self.app.controls.gamepads)
        if not racer:
            self._lineup.join(press.station)
        elif press.way in (UP, DOWN):
            self._rows[racer] = (self._rows[racer] + (1 if press.way is DOWN else -1)) % _ROWS
        else:
            self._step(racer, self._rows[racer], 1 if press.way is RIGHT else -1)
        self.app.speaker.play("click")
        self.refresh()

    def _step(self, racer: Racer, row: int, by: int) -> None:
        self._rows[racer], (animal, coat, hat) = row, racer.look
        if row == 0:
            racer.look = Look(step_through(list(Animal), animal, by), coat, hat)
        elif row == 1:
            racer.look = Look(animal, step_through(self._lineup.coats_for(racer), coat, by), hat)
        elif row == 2:
            known = local_names(self.app.settings, self.app.classroom)
            names = ["", *(name for name in known if self._lineup.is_free(name, racer))]
            self._lineup.rename(racer, step_through(names, racer.name, by))
        else:
            racer.style = racer.style.other

    def _type_name(self, racer: Racer) -> None:
        def accept(typed: str) -> Click:
            name = clean_name(typed)
            if name and not self._lineup.is_free(name, racer):
                raise MazerunError(tr("Another player has that name."))
            self.app.preferences.remember(name)
            return partial(self._lineup.rename, racer, name)

        prompt = tr("Each name has records of its own.")
        self.app.push(
            TextEntryScene(self.app, tr("Your name"), prompt, {tr("OK"): accept}, racer.name)
        )

    def _resize(self, by: int) -> None:
        self._size = step_through(list(MazeSize), self._size, by)

    def _start(self) -> None:
        if len(self.racers) < FEWEST_RACERS:
            self.app.tell(tr("It takes two. Press a key of another set to join."))
            return
        self._lineup.keep_looks()
        start_race(self.app, self.racers, self._size, 1)

    def act(self, action: Action) -> None:
        if action in (Action.ZOOM_IN, Action.ZOOM_OUT):
            self._resize(1 if action is Action.ZOOM_IN else -1)
            self.refresh()
        else:
            super().act(action)

    def body(self, box: FRect) -> list[Widget]:
        places = columns(strip(box, 0, 396), *[1] * MOST_RACERS)
        free = [keys for keys in KEY_SETS if not self._lineup.at(keys)]
        widgets: list[Widget] = []
        for racer, place in zip(self.racers, places, strict=False):
            widgets += self._card(racer, place)
        for keys, place in zip(free, places[len(self.racers) :], strict=False):
            widgets += [
                Tile(
                    place,
                    "",
                    partial(self._lineup.join, keys),
                    partial(_draw_offer, self.app.controls, keys),
                ),
            ]
        size, _, start = columns(strip(box, -54, 54), 1.3, 0.5, 1)
        sizes = {
            MazeSize.SMALL: tr("Small"),
            MazeSize.MEDIUM: tr("Medium"),
            MazeSize.LARGE: tr("Large"),
        }
        note = tr("First to three wins. A gamepad joins with its stick.")
        ready = len(self.racers) >= FEWEST_RACERS
        kind = _Lit if ready else Button
        key = self.app.controls.key_name(Action.CONFIRM)
        return [
            *widgets,
            Label(strip(box, 404, 32), note, BODY - 1, self.theme.muted, "centre"),
            chooser(size, tr("Mazes"), sizes[self._size], self._resize),
            kind(
                start,
                tr("Start"),
                self._start,
                shortcut=Action.CONFIRM,
                key=key,
                size=LARGE,
                icon="play",
            ),
        ]

    def _card(self, racer: Racer, box: FRect) -> list[Widget]:
        inside, theme = box.inflate(-16, 0), self.theme
        faces: tuple[tuple[FRect, Callable[[Canvas, FRect], object]], ...] = (
            (strip(inside, 78, 146), partial(draw_medallion, racer.look)),
            (strip(inside, 232, 46), partial(_draw_colour, racer.look.coat)),
            (strip(inside, 286, 46), partial(_draw_word, racer.name or tr("No name"))),
            (strip(inside, 340, 46), partial(_draw_word, labels.style(racer.style))),
        )
        dials = [
            _Dial(
                place,
                "",
                partial(self._step, racer, row, 1),
                "",
                partial(self._step, racer, row),
                paint,
                row == self._rows[racer],
            )
            for row, (place, paint) in enumerate(faces)
        ]
        dials[2].click = partial(self._type_name, racer)
        return [
            Picture(
                box,
                lambda canvas, box: canvas.framed(box, theme.panel, fur_of(racer.look.coat, theme)),
            ),
            Picture(strip(inside, 10, 58), partial(draw_station, self.app.controls, racer.station)),
            Button(
                FRect(inside.right - 30, box.top + 8, 30, 30),
                "",
                partial(self.racers.remove, racer),
                icon="cross",
                size=14,
            ),
            Button(
                FRect(inside.left, box.top + 8, 30, 30), "", dials[2].click, icon="pencil", size=16
            ),
            *dials,
        ]


class _Lit(Button):
    def draw(self, canvas: Canvas, focused: bool) -> None:
        super().draw(canvas, True)


@dataclass
class _Dial(Stepper):
    """A dial shows a value between two arrows, framed when its racer's keys are on it."""

    paint: Callable[[Canvas, FRect], object]
    current: bool

    def arrows(self) -> tuple[FRect, FRect]:
        left, _, right = columns(self.box, 1, 5, 1, gap=0)
        return left, right

    def draw(self, canvas: Canvas, focused: bool) -> None:
        theme, (less, more) = canvas.theme, self.arrows()
        if self.current:
            canvas.framed(self.box, theme.button, theme.accent)
        self.paint(canvas, self.box.inflate(-2 * less.width, -8))
        for arrow, box in (("left", less), ("right", more)):
            canvas.icon(
                arrow, box.center, 16, theme.accent if self.current or focused else theme.muted
            )


def _draw_offer(controls: Controls, station: Hashable, canvas: Canvas, box: FRect) -> None:
    draw_station(controls, station, canvas, strip(box, 110, 106))
    canvas.paragraph(
        tr("Press a key to join"),
        strip(box, 240, 60).inflate(-24, 0),
        BODY,
        canvas.theme.muted,
        "centre",
    )


def _draw_colour(coat: Coat, canvas: Canvas, box: FRect) -> None:
    canvas.sprite(sprites.dot(canvas.px(32), fur_of(coat, canvas.theme)), box.center)


def _draw_word(word: str, canvas: Canvas, box: FRect) -> None:
    canvas.text(word, box, BODY, align="centre", bold=True)
