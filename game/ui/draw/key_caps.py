"""Pictures of keys, for those who cannot read and for those who would rather not."""

from collections.abc import Sequence

from pygame import FRect

from game.maze.grid import DOWN, LEFT, RIGHT, UP
from game.ui.draw.canvas import Canvas
from game.ui.draw.pen import OUTLINE, Spot, mix

ARROWS = "up", "left", "down", "right"
_PLACES = {UP: (0, -0.5), LEFT: (-1, 0.5), DOWN: (0, 0.5), RIGHT: (1, 0.5)}
_FACE = (246, 244, 238)


def draw_cap(canvas: Canvas, centre: Spot, size: float, label: str, down: bool = False) -> None:
    """The label is a key's name, or one of ARROWS."""
    theme, box, depth = canvas.theme, FRect(0, 0, size, size), size / 9
    box.center = centre
    colour, ink = (theme.accent, theme.on_accent) if down else (_FACE, OUTLINE)
    face = FRect(box.left, box.top + depth * 0.7 * down, size, size - depth)
    canvas.panel(face.union(box.move(0, depth).clip(box)), mix(colour, OUTLINE, 0.45), size / 5)
    canvas.panel(face.inflate(-size / 14, -size / 14), colour, size / 6)
    if label in ARROWS:
        canvas.icon(label, face.center, size * 0.56, ink)
    else:
        canvas.text(label, face, size * 0.6, ink, "centre", bold=True)


def draw_four_caps(
    canvas: Canvas, centre: Spot, size: float, labels: Sequence[str] = ARROWS, held: int = 0
) -> None:
    """Draws four keys as they lie on a keyboard. `held` is a sum of directions."""
    for label, (way, (x, y)) in zip(labels, _PLACES.items(), strict=True):
        spot = centre[0] + x * size * 1.08, centre[1] + y * size * 1.08
        draw_cap(canvas, spot, size, label, bool(held & way))
