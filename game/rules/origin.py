"""Where a run came from. A level's name proves nothing, since any file can take any name."""

from enum import StrEnum

from msgspec import Struct


class OriginKind(StrEnum):
    QUICK_PLAY = "quick-play"
    DAILY = "daily"
    PRESET = "preset"
    LEVEL = "level"
    OTHER = "other"
    TITLE = "title"
    """The run's file gives no origin, so its level is known by its title alone."""


class Origin(Struct, frozen=True, gc=False):
    kind: OriginKind = OriginKind.OTHER
    key: str = ""
    """The stage, the date, the preset or the level file."""


ANYWHERE = Origin()
