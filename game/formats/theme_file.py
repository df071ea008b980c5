"""Theme files: the colours, and the build of the walls and floor."""

import re
import tomllib
from typing import Annotated, Literal

import msgspec

from game.errors import MazerunError
from game.language import tr

THEME_FORMAT = 1
Colour = tuple[int, int, int]


class Theme(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    format: Annotated[int, msgspec.Meta(ge=1, le=THEME_FORMAT)]
    name: str
    backdrop: Colour
    panel: Colour
    button: Colour
    text: Colour
    muted: Colour
    accent: Colour
    on_accent: Colour
    warning: Colour
    floor: Colour
    floor_mark: Colour
    wall: Colour
    wall_detail: Colour
    wall_side: Colour
    thread: Colour
    route: Colour
    runner: Colour
    wall_width: Annotated[float, msgspec.Meta(ge=0.05, le=0.4)]
    wall_depth: Annotated[float, msgspec.Meta(ge=0, le=0.2)]
    wall_style: Literal["leafy", "outline", "glow", "plain"]
    floor_style: Literal["pebbles", "grid", "dots", "plain"]
    roundness: Annotated[int, msgspec.Meta(ge=0, le=20)]


def read_theme(text: str) -> Theme:
    try:
        fields = tomllib.loads(text)
        for key, value in fields.items():
            if isinstance(value, str) and re.fullmatch("#[0-9a-fA-F]{6}", value):
                fields[key] = tuple(bytes.fromhex(value[1:]))
            elif isinstance(value, list):
                raise MazerunError(tr('write {key} as a colour such as "#ffcc00"', key=key))
        return msgspec.convert(fields, Theme)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise MazerunError(str(error)) from None
