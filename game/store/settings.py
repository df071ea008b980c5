"""The settings of this log-in."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec.structs import asdict

from game.errors import MazerunError
from game.formats.text.clean import name_key
from game.formats.versioned_json import NewerVersionError, read_stored, write_stored
from game.language import tr
from game.rules.inputs import Style
from game.store import paths
from game.store.files import MEGABYTE, check_size, read_file, write_file, write_new

SETTINGS_FORMAT = 1
_MOST_PLAYERS = 200
T = TypeVar("T")
GhostChoice = Literal["best", "last", "friend", "perfect", "none"]
WayToJoin = Literal["browser", "folder", "both"]


class Settings(msgspec.Struct, frozen=True):
    format: int = SETTINGS_FORMAT
    player: str = ""
    players: tuple[str, ...] = ()
    """The names used here, in the order of their first use."""
    runners: dict[str, str] = {}
    """The look that each has chosen, by the key of their name."""
    room: str = ""
    """The folder or the join address of the room that was last joined."""
    last_hosted_room: str = msgspec.field(default="", name="hosted")
    way_to_join: WayToJoin | None = None
    """How the pupils joined the room that was last hosted."""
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
    """For the key of each name, what stands for the classes that it has joined."""
    volume: Annotated[int, msgspec.Meta(ge=0, le=10)] = 6
    muted: bool = False
    reduced_motion: bool = False
    full_screen: bool = False
    keys: dict[str, int] = {}
    """The scancode of each action that was rebound."""


_DEFAULTS = Settings()


def with_names(players: Iterable[str], *names: str) -> tuple[str, ...]:
    """A name that is there already keeps its place, and takes the new spelling."""
    distinct = {name_key(one): one for one in (*players, *names) if one}
    return tuple(distinct.values())[-_MOST_PLAYERS:]


def _path() -> Path:
    return paths.home() / "settings.json"


def _parse(data: bytes) -> Settings:
    check_size(len(data), MEGABYTE)
    return read_stored(data, Settings, SETTINGS_FORMAT)


def load_settings() -> tuple[Settings, str | None]:
    """Returns the settings, or the defaults and a notice."""
    try:
        return _parse(read_file(_path(), MEGABYTE)) if _exists() else Settings(), None
    except MazerunError as error:
        return Settings(), tr("Using the default settings, not settings.json: {why}", why=error)


def _exists() -> bool:
    try:
        return _path().exists()
    except OSError:
        return False


def save_settings(settings: Settings, since: Settings = _DEFAULTS) -> None:
    """Apply what has changed `since` to the file, which another window may have changed too.

    A damaged file is kept under another name, and a newer release's file is left as it is.
    """
    if _exists():
        old = read_file(_path())
        try:
            settings = _merged(_parse(old), since, settings)
        except NewerVersionError:
            raise
        except MazerunError:
            write_new(paths.home(), "settings-damaged", ".json", old)
    write_file(_path(), write_stored(settings))


def _merged(stored: Settings, old: Settings, new: Settings) -> Settings:
    fields = _merged_entries(asdict(stored), asdict(old), asdict(new))
    fields |= {
        "players": _merged_names(stored.players, old.players, new.players),
        "runners": _merged_entries(stored.runners, old.runners, new.runners),
        "classes": _merged_entries(stored.classes, old.classes, new.classes),
        "keys": _merged_keys(stored.keys, old.keys, new.keys),
    }
    return Settings(**fields)


def _merged_entries(stored: dict[str, T], old: dict[str, T], new: dict[str, T]) -> dict[str, T]:
    kept = {key: value for key, value in stored.items() if key in new or key not in old}
    return kept | {key: value for key, value in new.items() if old.get(key) != value}


def _merged_names(
    stored: tuple[str, ...], old: tuple[str, ...], new: tuple[str, ...]
) -> tuple[str, ...]:
    return with_names(stored, *(name for name in new if name not in old))


def _merged_keys(
    stored: dict[str, int], old: dict[str, int], new: dict[str, int]
) -> dict[str, int]:
    """If one key might end up with two actions, this window's whole set is taken."""
    if new == old:
        return stored
    merged = _merged_entries(stored, old, new)
    back_to_usual = old.keys() - merged.keys()
    return new if back_to_usual or len(set(merged.values())) < len(merged) else merged
