"""The settings of this log-in."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec

from game.errors import MazerunError
from game.formats.versioned_json import NewerVersionError, read_stored, write_stored
from game.language import tr
from game.rules.inputs import Style
from game.store import paths
from game.store.files import MEGABYTE, read_file, write_file, write_new

SETTINGS_FORMAT = 1
GhostChoice = Literal["best", "last", "friend", "perfect", "none"]


class Settings(msgspec.Struct, frozen=True):
    format: int = SETTINGS_FORMAT
    player: str = ""
    players: tuple[str, ...] = ()
    """The names used here, in the order of their first use."""
    runners: dict[str, str] = {}
    """The look that each has chosen, by the key of their name."""
    room: str = ""
    hosted: str = ""
    theme: str = ""
    """Empty lets each level choose."""
    language: str = ""
    """Empty follows the system."""
    style: Style = Style.MANUAL
    ghost: GhostChoice = "best"
    analysis: bool = False
    """Whether the finish shows where the time went."""
    classmates: bool = True
    """Whether they are shown as live ghosts."""
    classes: dict[str, str] = {}
    """For the key of each name, what stands for the class that it first joined."""
    volume: Annotated[int, msgspec.Meta(ge=0, le=10)] = 6
    muted: bool = False
    reduced_motion: bool = False
    full_screen: bool = False
    keys: dict[str, int] = {}
    """The scancode of each action that was rebound."""


def _path() -> Path:
    return paths.home() / "settings.json"


def _parse(data: bytes) -> Settings:
    return read_stored(data, Settings, SETTINGS_FORMAT)


def load_settings() -> tuple[Settings, str | None]:
    """The settings, or the defaults and a notice."""
    try:
        return _parse(read_file(_path(), MEGABYTE)) if _exists() else Settings(), None
    except MazerunError as error:
        return Settings(), tr("Using the default settings, not settings.json: {why}", why=error)


def _exists() -> bool:
    try:
        return _path().exists()
    except OSError:
        return False


def save_settings(settings: Settings) -> None:
    """A damaged file is kept under another name, and a newer release's file is left as it is."""
    if _exists():
        old = read_file(_path())
        try:
            _parse(old)
        except NewerVersionError:
            raise
        except MazerunError:
            write_new(paths.home(), "settings-damaged", ".json", old)
    write_file(_path(), write_stored(settings))
