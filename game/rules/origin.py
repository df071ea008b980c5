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
    """Only for runs whose file gives no origin, and so knows its level by the title alone."""


class Origin(Struct, frozen=True, gc=False):
    kind: OriginKind = OriginKind.OTHER
    key: str = ""
    """The stage, the date, the preset or the level file."""


ANYWHERE = Origin()
