"""Each log-in on each computer has a key of its own, with which its game signs."""

from contextlib import suppress

import nacl.utils
from msgspec import Struct

from game.errors import MazerunError
from game.formats.versioned_json import read_stored, write_stored
from game.room.model.facts import ROOM_FORMAT
from game.room.model.signing import Signer
from game.store import paths
from game.store.files import read_file, write_file


class _KeyFile(Struct):
    format: int
    seed: bytes


def own_signer() -> Signer:
    """Where the key cannot be kept, a pupil who comes back is asked if they are the same."""
    path = paths.home() / "keys" / f"{paths.computer_id()}.json"
    with suppress(MazerunError, ValueError):
        return Signer(read_stored(read_file(path), _KeyFile, ROOM_FORMAT).seed)
    seed = nacl.utils.random(32)
    with suppress(MazerunError):
        write_file(path, write_stored(_KeyFile(ROOM_FORMAT, seed)))
    return Signer(seed)
