"""The window's sprites are recorded here as shapes, which `common/pictures.js` draws again."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from inspect import unwrap
from itertools import groupby, product

from game.formats.theme_file import Colour, Theme
from game.maze.grid import DIRECTIONS, RIGHT
from game.rules.looks import Animal, Coat, Hat
from game.rules.medals import Medal
from game.ui.draw import piece_sprites, sprites
from game.ui.draw.animals import draw_animal, fur_of
from game.ui.draw.hats import BROWS, draw_hat
from game.ui.draw.icons import icon
from game.ui.draw.pen import BLACK, WHITE, Ink, Mark, Pen, recorded

Draw = Callable[[Colour], object]
"""It draws a sprite with a tint, such as a runner's coat. Most sprites ignore the tint."""

_SIZE, _FIRST_CHARACTER = 8, 35
_ICONS = ("pointer", "pause", "question", "undo", "tick", "globe", "minus", *sprites.PAD_SYMBOLS)
_DISCS, _POLYGON = 0, -1
"""A shape starts with one of these, or else it is a line and starts with its width."""


def css(colour: Ink) -> str:
    return "#" + bytes(colour).hex()


def _packed(numbers: Iterable[int]) -> str:
    """Writes a character for each number. In UTF-8 that takes a third of the room of digits."""
    return "".join(chr(_FIRST_CHARACTER + 2 * abs(number) - (number < 0)) for number in numbers)


def _tinted(sprite: Callable[..., object], *values: object) -> Draw:
    """The sprite is unwrapped from its cache, since only a pen that draws can be recorded."""
    return lambda tint: unwrap(sprite)(_SIZE, tint, *values)


def _plain(sprite: Callable[..., object], *values: object) -> Draw:
    return lambda _: unwrap(sprite)(_SIZE, *values)


def _animal(kind: Animal, stride: int, fur: Colour) -> object:
    return draw_animal(Pen(_SIZE), kind, fur, stride)


def _hat(hat: Hat, _: Colour) -> None:
    draw_hat(Pen(_SIZE), hat)


def _common_sprites() -> Iterator[tuple[str, Draw]]:
    for kind, stride in product(Animal, (0, 1, -1)):
        yield f"{kind}{stride or ''}", partial(_animal, kind, stride)
    for hat in filter(None, Hat):
        yield f"hat-{hat}", partial(_hat, hat)
    for name in _ICONS:
        yield name, partial(unwrap(icon), name, _SIZE)
    for medal in Medal:
        yield medal.name.lower(), _plain(sprites.medal, medal)
    for pair in range(len(sprites.PALETTE)):
        yield f"pad{pair}", _plain(sprites.pad, pair)
    for phase in range(sprites.FLAG_PHASES):
        yield f"flag{phase}", _tinted(sprites.flag, phase)
    yield "furled", _tinted(sprites.flag, 0, 1)
    yield "spool", _tinted(sprites.spool)
    yield "exit", _plain(sprites.exit_floor)


def _themed_sprites(theme: Theme) -> Iterator[tuple[str, Draw]]:
    for number in range(len(piece_sprites.KEY_COLOURS)):
        yield f"key{number}", _plain(piece_sprites.key, number, theme)
        yield f"door{number}", _plain(piece_sprites.door, number, theme)
        yield f"open{number}", _plain(piece_sprites.door, number, theme, piece_sprites.DOOR_FRAMES)
    yield "cheese", _plain(piece_sprites.cheese, theme)
    yield "gate", _plain(piece_sprites.gate, RIGHT, theme)
    yield "wish", _plain(piece_sprites.wish, 0, theme)


def _minotaur_sprites(theme: Theme) -> Iterator[tuple[str, Draw]]:
    for way in (None, *DIRECTIONS):
        for mood in piece_sprites.Mood:
            name = f"{mood.name.lower()}{int(way or 0)}"
            yield name, _plain(piece_sprites.minotaur, theme, mood, way)
        yield f"eyes{int(way or 0)}", _plain(piece_sprites.minotaur_eyes, way)
    yield "hoofprints", _plain(piece_sprites.hoofprints, RIGHT, theme)
    yield "bang", _plain(piece_sprites.bang)
    yield "steam", _plain(piece_sprites.steam)


def _ink(on_black: Ink, on_white: Ink) -> str:
    """Writes an ink as a colour, and after a space the hundredths of the tint to add to it."""
    share = round((on_white[0] - on_black[0]) / 2.55)
    return f"{css(on_black)} {share}" if share else css(on_black)


def _shape(mark: Mark) -> tuple[int, ...]:
    """Writes a mark in hundredths of half the sprite's width."""
    numbers = [round(100 * at) for spot in mark.spots for at in spot]
    if len(mark.spots) == 1:
        return _DISCS, *numbers, round(100 * mark.radius)
    return round(100 * mark.width) or _POLYGON, *numbers


class _Album:
    """An album keeps each ink and each shape once, however many sprites have it."""

    def __init__(self) -> None:
        self.inks: dict[str, int] = {}
        self.shapes: dict[tuple[int, ...], int] = {}

    def add(self, draw: Draw) -> str:
        """Returns the number of an ink and the number of a shape, for each layer of a sprite."""
        dark, light = (recorded(partial(draw, tint)) for tint in (BLACK, WHITE))
        marks = [(_ink(a.ink, b.ink), _shape(a)) for a, b in zip(dark, light, strict=True)]
        layers = []
        for (ink, kind), run in groupby(marks, lambda mark: (mark[0], mark[1][0])):
            shapes = [shape for _, shape in run]
            if kind == _DISCS:
                shapes = [(_DISCS, *(number for shape in shapes for number in shape[1:]))]
            for shape in shapes:
                layers.append(self.inks.setdefault(ink, len(self.inks)))
                layers.append(self.shapes.setdefault(shape, len(self.shapes)))
        return _packed(layers)


def page_pictures(themes: Mapping[str, Theme]) -> dict[str, object]:
    """Gives the files of sprites. The Minotaur's carries on the other's lists, if it is loaded."""
    album = _Album()
    usual = _usual_pictures(album, themes)
    inks, shapes = len(album.inks), len(album.shapes)
    his = {
        "themed": {
            key: {name: album.add(draw) for name, draw in _minotaur_sprites(theme)}
            for key, theme in themes.items()
        },
        "inks": list(album.inks)[inks:],
        "shapes": list(map(_packed, album.shapes))[shapes:],
    }
    return {"pictures.json": usual, "turns/pictures.json": his}


def _usual_pictures(album: _Album, themes: Mapping[str, Theme]) -> dict[str, object]:
    """Records the sprites that any maze may show, with the colours that go with them."""
    any_theme = next(iter(themes.values()))
    return {
        "common": {name: album.add(draw) for name, draw in _common_sprites()},
        "themed": {
            key: {name: album.add(draw) for name, draw in _themed_sprites(theme)}
            for key, theme in themes.items()
        },
        "inks": list(album.inks),
        "shapes": list(map(_packed, album.shapes)),
        "animals": list(Animal),
        "brows": {kind: round(100 * brow) for kind, brow in BROWS.items()},
        "coats": {
            coat: "" if coat is Coat.PLAIN else css(fur_of(coat, any_theme)) for coat in Coat
        },
        "palette": list(map(css, sprites.PALETTE)),
        "padSymbols": sprites.PAD_SYMBOLS,
        "keyColours": list(map(css, piece_sprites.KEY_COLOURS)),
        "cheeseColour": css(piece_sprites.CHEESE),
    }
