"""Choosing an animal and its colour."""

from functools import partial

from pygame import FRect

from game.language import tr
from game.rules.looks import Animal, Coat, Look, free_look
from game.ui.app import App
from game.ui.draw import sprites
from game.ui.draw.animals import fur_of
from game.ui.draw.canvas import BODY, HEADING, LARGE, Canvas
from game.ui.draw.pen import ink_on
from game.ui.scenes.common import labels
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import Button, Label, Picture, Tile, Widget, columns, grid, strip


def draw_medallion(look: Look, canvas: Canvas, box: FRect) -> None:
    side = min(box.size)
    canvas.sprite(sprites.dot(canvas.px(side), canvas.theme.floor), box.center)
    canvas.runner(look, box.center, side * 0.86)


def runner_tile(app: App, box: FRect) -> Tile:
    """The player's runner, which leads to the choice of another."""

    def paint(canvas: Canvas, box: FRect) -> None:
        draw_medallion(app.look, canvas, box.inflate(-6, -6))

    return Tile(box, tr("Your runner"), lambda: app.push(YourRunnerScene(app)), paint)


class YourRunnerScene(Page[App]):
    @property
    def heading(self) -> str:
        return tr("Your runner")

    def _choose(self, wish: Look) -> None:
        taken = self.app.classroom.looks_of_others(self.app.player)
        self.app.choose_look(free_look(wish, taken))

    def body(self, box: FRect) -> list[Widget]:
        look = self.app.look
        left, right = columns(box, 1, 1.9, gap=36)
        taken = self.app.classroom.looks_of_others(self.app.player)
        note = tr("Small dots are colours that classmates have.") if taken else ""
        return [
            Picture(strip(left, 20, 280), partial(draw_medallion, look)),
            Label(
                strip(left, 316, 44),
                self.app.player or labels.animal(look.animal),
                HEADING,
                align="centre",
                bold=True,
            ),
            *(
                Tile(
                    place,
                    labels.animal(kind),
                    partial(self._choose, Look(kind, look.coat)),
                    partial(_draw_animal, Look(kind, look.coat), kind is look.animal),
                    first=kind is look.animal,
                )
                for kind, place in zip(Animal, grid(strip(right, 0, 280), 4, 2), strict=True)
            ),
            *(
                Tile(place, "", partial(self._choose, one), partial(_draw_coat, one, look, taken))
                for one, place in zip(
                    (Look(look.animal, coat) for coat in Coat),
                    grid(strip(right, 298, 124), 5, 2),
                    strict=True,
                )
            ),
            Label(strip(right, 440, 50), note, BODY - 2, self.theme.muted),
            Button(strip(left, 440, 54), tr("OK"), self.back, size=LARGE, icon="tick"),
        ]


def _draw_animal(look: Look, chosen: bool, canvas: Canvas, box: FRect) -> None:
    if chosen:
        draw_medallion(look, canvas, box.inflate(-12, -12))
    else:
        canvas.runner(look, box.center, min(box.size) * 0.78)


def _draw_coat(look: Look, worn: Look, taken: set[Look], canvas: Canvas, box: FRect) -> None:
    fur = fur_of(look.coat, canvas.theme)
    canvas.sprite(sprites.dot(canvas.px(14 if look in taken else 44), fur), box.center)
    if look == worn:
        canvas.icon("tick", box.center, 24, ink_on(fur))
