"""A QR code is black on white in every theme, since some cameras read no other."""

from functools import lru_cache

import pygame
from pygame import FRect

from game.ui.draw.canvas import Canvas
from game.ui.draw.pen import BLACK, WHITE


@lru_cache(maxsize=2)
def _picture(text: str) -> pygame.Surface:
    """Returns the code with its quiet zone, at a pixel for each module."""
    import segno

    rows = [bytes(row) for row in segno.make_qr(text).matrix_iter()]
    picture = pygame.image.frombytes(b"".join(rows), (len(rows), len(rows)), "P")
    picture.set_palette([WHITE, BLACK])
    return picture


def draw_qr_code(canvas: Canvas, box: FRect, text: str) -> None:
    """Every module gets the same whole number of pixels, and the rest widens the quiet zone."""
    picture = _picture(text)
    canvas.panel(box, WHITE, 6)
    zoom = max(1, (canvas.px(min(box.size)) - 2) // picture.width)
    canvas.sprite(pygame.transform.scale_by(picture, zoom), box.center)
