"""Choosing an animal, its colour and its hat."""

from functools import partial

from pygame import FRect

from game.language import tr, trn
from game.player.progress.prizes import GOALS, Goal, reached
from game.rules.looks import Animal, Coat, Hat, Look, free_look
from game.store.levels.cards import Card
from game.store.levels.journey import read_journey
from game.store.levels.packs import Listing
from game.ui.app import App
from game.ui.draw import sprites
from game.ui.draw.animals import faded, fur_of
from game.ui.draw.canvas import BODY, HEADING, LARGE, SMALL, Canvas
from game.ui.draw.hats import hat_alone
from game.ui.draw.pen import ink_on
from game.ui.scenes.common import labels
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import Button, Label, Picture, Tile, Widget, columns, grid, strip


def draw_medallion(look: Look, canvas: Canvas, box: FRect) -> None:
    side = min(box.size)
    canvas.sprite(sprites.dot(canvas.px(side), canvas.theme.floor), box.center)
    canvas.runner(look, box.center, side * 0.86)


def runner_tile(app: App, box: FRect) -> Tile:

    def paint(canvas: Canvas, box: FRect) -> None:
        draw_medallion(app.look, canvas, box.inflate(-6, -6))

    return Tile(box, tr("Your runner"), lambda: app.push(YourRunnerScene(app)), paint)


class YourRunnerScene(Page[App]):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._cards: dict[Listing, Card] = {}
        app.jobs.start(lambda _: read_journey(), self._were_read)

    def _were_read(self, cards: dict[Listing, Card]) -> None:
        self._cards = cards
        self.refresh()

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
                    partial(self._choose, look._replace(animal=kind)),
                    partial(_draw_animal, look._replace(animal=kind), kind is look.animal),
                    first=kind is look.animal,
                )
                for kind, place in zip(Animal, grid(strip(right, 0, 216), 4, 2), strict=True)
            ),
            *(
                Tile(place, "", partial(self._choose, one), partial(_draw_coat, one, look, taken))
                for one, place in zip(
                    (look._replace(coat=coat) for coat in Coat),
                    grid(strip(right, 228, 112), 5, 2),
                    strict=True,
                )
            ),
            *self._hats(strip(right, 362, 132), note),
            Button(strip(left, 440, 54), tr("OK"), self.back, size=LARGE, icon="tick"),
        ]

    def _hats(self, box: FRect, note: str) -> list[Widget]:
        """Lays out the hats, and under them how the one in focus is earned, or else `note`."""
        counts, worn = reached(self.app.progress, self._cards), self.app.look.hat
        places = dict(zip(Hat, columns(strip(box, 0, 66), *[1] * len(Hat), gap=5), strict=True))
        locked = {hat for hat, goal in GOALS.items() if counts[hat] < goal.needed} - {worn}

        def choose(hat: Hat) -> None:
            if hat not in locked:
                self.app.wear(hat)

        def about(canvas: Canvas, line: FRect) -> None:
            focused = self.focused
            hat = next((one for one in Hat if focused and places[one] == focused.box), None)
            text = note if hat is None else labels.hat(hat)
            if hat:
                needed = GOALS[hat].needed
                done = f"{min(counts[hat], needed)} / {needed}"
                text = labels.joined(text, _how_to_earn(GOALS[hat]), done)
            ink = canvas.theme.muted if hat is None else canvas.theme.text
            canvas.paragraph(text, line, BODY - 2, ink)

        return [
            *(
                Tile(
                    place,
                    labels.hat(hat),
                    partial(choose, hat),
                    partial(_draw_hat, hat, hat is worn, hat in locked),
                )
                for hat, place in places.items()
            ),
            Picture(strip(box, -54, 54), about),
        ]


def _how_to_earn(goal: Goal) -> str:
    if goal.medal:
        return trn(
            "Win {medal} or better in {count} maze",
            "Win {medal} or better in {count} mazes",
            goal.needed,
            medal=labels.medal(goal.medal),
        )
    if goal.pack:
        return tr("Finish the pack {pack}", pack=goal.pack.title)
    return trn("Finish {count} pack on the map", "Finish {count} packs on the map", goal.needed)


def _draw_hat(hat: Hat, worn: bool, locked: bool, canvas: Canvas, box: FRect) -> None:
    if not locked:
        floor = canvas.theme.accent if worn else canvas.theme.floor
        canvas.sprite(sprites.dot(canvas.px(box.width - 4), floor), box.center)
    if hat:
        picture = hat_alone(canvas.px(box.width * 1.25), hat)
        canvas.sprite(faded(picture, 140) if locked else picture, box.center)
    if locked:
        canvas.icon("question", (box.centerx, box.bottom - 11), SMALL, canvas.theme.muted)


def _draw_animal(look: Look, chosen: bool, canvas: Canvas, box: FRect) -> None:
    if chosen:
        draw_medallion(look, canvas, box.inflate(-12, -12))
    else:
        canvas.runner(look, box.center, min(box.size) * 0.78)


def _draw_coat(look: Look, worn: Look, taken: set[Look], canvas: Canvas, box: FRect) -> None:
    fur = fur_of(look.coat, canvas.theme)
    canvas.sprite(sprites.dot(canvas.px(14 if look.bare in taken else 44), fur), box.center)
    if look == worn:
        canvas.icon("tick", box.center, 24, ink_on(fur))
