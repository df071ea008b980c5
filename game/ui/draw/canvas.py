"""Drawing in layout units. Every window is at least 960 by 600 of them, whatever its pixels."""

from typing import Literal

import pygame
from pygame import FRect, Rect

from game.formats.theme_file import Colour, Theme
from game.rules.looks import Look
from game.ui.draw import fonts, sprites
from game.ui.draw.animals import FACING_YOU, portrait
from game.ui.draw.budget import Budget
from game.ui.draw.icons import icon
from game.ui.draw.pen import Spot
from game.ui.draw.short_names import short_names

PAGE = (960, 600)
SMALL, BODY, LARGE, HEADING, HUGE = 15, 19, 24, 32, 54
"""These are the only sizes of text, in layout units."""
GAP = 12
LEADING = 1.3
Align = Literal["left", "centre", "right"]
_SHARE = {"left": 0.0, "centre": 0.5, "right": 1.0}


class Canvas:
    def __init__(self, surface: pygame.Surface, theme: Theme, names: tuple[str, ...] = ()) -> None:
        self.surface = surface
        self.names = names
        """These are a class's names, which have to stay distinct however they are cut."""
        self.theme = theme
        self.budget = Budget()
        self.drawn: list[Rect] = []
        """The areas drawn in this frame. Whoever draws straight on the surface adds theirs."""
        self.drawn_before: list[Rect] | None = None
        """The last frame's `drawn`, if this frame goes on from that picture."""
        self.scale = max(0.1, min(surface.width / PAGE[0], surface.height / PAGE[1]))
        self.area = FRect(0, 0, surface.width / self.scale, surface.height / self.scale)

    def px(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def pixels(self, box: FRect) -> Rect:
        left, top = round(box.left * self.scale), round(box.top * self.scale)
        return Rect(
            left, top, round(box.right * self.scale) - left, round(box.bottom * self.scale) - top
        )

    def fill(self, box: FRect, colour: Colour) -> None:
        self.drawn.append(self.surface.fill(colour, self.pixels(box).clip(self.surface.get_rect())))

    def panel(self, box: FRect, colour: Colour | None = None, radius: float | None = None) -> None:
        """Draws a box with smooth round corners."""
        colour, rect = colour or self.theme.panel, self.pixels(box)
        self.drawn.append(rect)
        wish = self.theme.roundness if radius is None else radius
        r = min(self.px(wish), rect.width // 2, rect.height // 2)
        for part in (rect.inflate(-2 * r, 0), rect.inflate(0, -2 * r)):
            self.surface.fill(colour, part.clip(self.surface.get_rect()))
        if r > 0:
            disc = sprites.dot(2 * r, colour)
            for x, from_x in ((rect.left, 0), (rect.right - r, r)):
                for y, from_y in ((rect.top, 0), (rect.bottom - r, r)):
                    self.surface.blit(disc, (x, y), (from_x, from_y, r, r))

    def framed(self, box: FRect, colour: Colour, frame: Colour) -> None:
        self.panel(box.inflate(5, 5), frame, self.theme.roundness + 2.5)
        self.panel(box, colour)

    def text(
        self,
        text: str,
        box: FRect,
        size: float = BODY,
        colour: Colour | None = None,
        align: Align = "left",
        bold: bool = False,
    ) -> float:
        """Draws one line, centred in the box's height, and returns its width."""
        rect = self.pixels(box)
        fitting = fonts.size_to_fit(text, self.px(size), bold, rect.width)
        text = self.short_name(text, fitting, bold, rect.width)
        line = fonts.render(text, fitting, bold, colour or self.theme.text, rect.width)
        x = rect.left + (rect.width - line.width) * _SHARE[align]
        self.drawn.append(self.surface.blit(line, (x, rect.centery - line.height // 2)))
        return line.width / self.scale

    def short_name(self, text: str, size: int, bold: bool, width: int) -> str:
        """The size and the width are in pixels. Text that is no name comes back as it is."""
        is_cut = text in self.names and fonts.measure(text, size, bold) > width
        return short_names(self.names, size, bold, width)[text] if is_cut else text

    def paragraph(
        self,
        text: str,
        box: FRect,
        size: float = BODY,
        colour: Colour | None = None,
        align: Align = "left",
        bold: bool = False,
    ) -> None:
        """Draws as many wrapped lines as the box has room for, centred in its height."""
        usual = size
        for share in (1, 0.9, fonts.LEAST_SHARE):
            lines = list(self.wrap(text, size := usual * share, box.width, bold))
            room = max(1, int(box.height / (size * LEADING)))
            if len(lines) <= room:
                break
        lines[room - 1 :] = [" ".join(lines[room - 1 :])] if len(lines) >= room else []
        top = box.centery - len(lines) * size * LEADING / 2
        for number, line in enumerate(lines):
            row = FRect(box.left, top + number * size * LEADING, box.width, size * LEADING)
            self.text(line, row, size, colour, align, bold)

    def wrap(self, text: str, size: float, width: float, bold: bool = False) -> tuple[str, ...]:
        return fonts.wrap(text, self.px(size), bold, self.px(width) - 1)

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return (fonts.measure(text, self.px(size), bold) + 2) / self.scale

    def sprite(self, picture: pygame.Surface, centre: Spot) -> None:
        x, y = centre[0] * self.scale, centre[1] * self.scale
        corner = round(x - picture.width / 2), round(y - picture.height / 2)
        self.drawn.append(self.surface.blit(picture, corner))

    def stamp(self, picture: pygame.Surface, centre: Spot | pygame.Vector2) -> None:
        """Draws a picture round a centre that is in pixels, not layout units."""
        self.drawn.append(self.surface.blit(picture, picture.get_rect(center=centre)))

    def runner(
        self, look: Look, centre: Spot, size: float, angle: int = FACING_YOU, alpha: int = 255
    ) -> None:
        self.sprite(portrait(self.px(size), look, self.theme, angle, alpha), centre)

    def icon(self, name: str, centre: Spot, size: float, colour: Colour | None = None) -> None:
        self.sprite(icon(name, self.px(size), colour or self.theme.text), centre)
