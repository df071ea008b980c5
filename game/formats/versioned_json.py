"""Versioned JSON: what every file that the game stores has in common."""

from typing import TypeVar

import msgspec

from game.errors import MazerunError
from game.language import tr

T = TypeVar("T")
_MOST_COMMAS, _MOST_OBJECTS = 5_000_000, 700_000
"""More than the game writes in its largest files."""


class NewerVersionError(MazerunError):
    """The file is from a later release. It may be perfectly good."""


class _Versions(msgspec.Struct):
    format: int
    rules: int = 0


def read_stored(data: bytes, kind: type[T], format: int, rules: int = 0) -> T:
    """Decode a file whose versions are at most those given."""
    data = data.removeprefix(b"\xef\xbb\xbf")
    found = decode_json(data, _Versions)
    for field, theirs, ours in (("format", found.format, format), ("rules", found.rules, rules)):
        if theirs > ours:
            message = tr(
                "it has {field} {theirs} and this Mazerun knows {ours}; update Mazerun",
                field=field,
                theirs=theirs,
                ours=ours,
            )
            raise NewerVersionError(message)
    if found.format < 1:
        raise MazerunError(tr("there is no format {format}", format=found.format))
    return decode_json(data, kind)


def check_values(data: bytes) -> None:
    """Refuse a file of too many values. Decoded, each takes many times its bytes in memory."""
    if data.count(b",") > _MOST_COMMAS or data.count(b"{") > _MOST_OBJECTS:
        raise MazerunError(tr("it holds far more values than such a file can have"))


def decode_json(data: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=kind)
    except msgspec.ValidationError as error:
        raise MazerunError(tr("a field is wrong ({why})", why=str(error)[:200])) from None
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise MazerunError(tr("it is cut short, or is not a JSON file")) from None


def write_stored(value: msgspec.Struct) -> bytes:
    try:
        return msgspec.json.encode(value) + b"\n"
    except UnicodeError:
        raise MazerunError(tr("a name or a path is in an encoding that cannot be stored")) from None
