"""The finish offers a hat that the run has just earned."""

from functools import partial

from pygame import FRect

from game.language import tr
from game.rules.looks import Hat
from game.ui.app import App
from game.ui.draw.canvas import BODY, SMALL, Canvas
from game.ui.scenes.common import labels
from game.ui.scenes.common.your_runner import draw_medallion
from game.ui.toolkit.widgets import Tile, cut_left, strip


def new_hat_tile(app: App, box: FRect, hat: Hat) -> Tile:
    text = tr("New hat: {hat}", hat=labels.hat(hat))
    return Tile(box, text, partial(app.wear, hat), partial(_draw, app, hat, text))


def _draw(app: App, hat: Hat, text: str, canvas: Canvas, box: FRect) -> None:
    inside = box.inflate(-12, -8)
    draw_medallion(app.look.wearing(hat), canvas, FRect(inside.topleft, (inside.height,) * 2))
    words = cut_left(inside, inside.height + 10)
    canvas.text(text, strip(words, 6, 28), BODY, canvas.theme.accent, bold=True)
    note = tr("It suits you!") if app.look.hat is hat else tr("Put it on")
    canvas.text(note, strip(words, -28, 22), SMALL + 1)
