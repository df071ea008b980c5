"""These are the messages on a WebSocket. Each is one JSON object, whose `type` names its class.

A game sends the signed messages of `model.messages`. A page has no key, so it sends the ones here,
and the host turns them into those. `assets/web/class/messages.js` lists them for the page.
"""

from enum import StrEnum
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from game.room.model.messages import Bulletin, Line, Note
from game.rules.inputs import MAX_TICKS, Input, Style

_Text = Annotated[str, Meta(max_length=200)]


class Frame(Struct, frozen=True, tag=True):
    def encoded(self) -> bytes:
        return msgspec.json.encode(self)


class Name(Frame, frozen=True):
    """The page says who sits at it. The fields are those of a `Hello`."""

    count: Annotated[int, Meta(ge=0, le=2**53)]
    name: _Text
    pupil: _Text = ""
    same_pupil: bool = False
    in_class: bool = False
    runner: _Text = ""


class Here(Frame, frozen=True):
    """The page answers each `Clock` with its time, and with its round while the one try is on."""

    round: _Text
    elapsed: float


class Wanted(StrEnum):
    ROUND = "round"
    WORK = "work"
    PRACTICE = "practice"


class Open(Frame, frozen=True):
    """The page asks for the round's maze, a level of the set work, or a stage of practice."""

    wanted: Wanted
    number: Annotated[int, Meta(ge=0, le=10_000)] = 0
    request: int = 0
    """The answer repeats it."""


class Moved(Frame, frozen=True):
    line: Line
    hinted: bool = False


class Watch(Frame, frozen=True):
    """The page asks to be sent its classmates' steps, or no more of them."""

    on: bool


class Finished(Frame, frozen=True):
    """The page hands in a run, and does so again on each new connection until it has a receipt."""

    id: _Text
    ticket: str
    style: Style
    assisted: bool
    ticks: Annotated[int, Meta(ge=0, le=MAX_TICKS)]
    inputs: tuple[Input, ...]
    runner: _Text = ""


FromPage = Name | Here | Open | Moved | Watch | Finished


class Clock(Frame, frozen=True):
    """The host sends its round's clock once a second, for as long as it is at work."""

    round: str
    elapsed: float
    running: bool


class Lines(Frame, frozen=True):
    lines: list[Line]


class News(Frame, frozen=True):
    """This is the bulletin for a game. The handouts that it names have been sent before it."""

    host: str
    bulletin: Bulletin


class Handed(Frame, frozen=True):
    id: str
    data: bytes


class Noted(Frame, frozen=True):
    note: Note | None


ToGame = Clock | Lines | News | Handed | Noted


class PageNews(Frame, frozen=True):
    """This is the bulletin for a page, without all that could give a maze away."""

    bulletin: Bulletin
    looks: dict[str, str]
    """It gives the runner of each pupil in the lesson, by name."""
    work_name: str
    work_levels: list[str]


class Countdown(Frame, frozen=True):
    request: int
    seconds: float


class Opened(Frame, frozen=True, omit_defaults=True):
    """This answers `Open`. It has no maze if there is none to be had, and no ticket in practice."""

    request: int
    maze: Raw = Raw(b"null")
    ticket: str = ""
    round: str = ""
    attempt: str = ""
    """This is the id of the pupil's one try."""
    used: int = 0
    """So many ticks of the try have gone by."""


class Receipt(Frame, frozen=True):
    id: str
    taken: bool
