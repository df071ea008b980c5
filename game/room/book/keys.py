"""A room's keys lie beside its book, which is how a log-in remembers the password."""

import unicodedata
from pathlib import Path

import nacl.utils
from msgspec import Struct, structs
from nacl.pwhash import argon2id
from nacl.secret import SecretBox

from game.errors import MazerunError
from game.formats.versioned_json import NewerVersionError, read_stored, write_stored
from game.room.model.facts import ROOM_FORMAT
from game.room.model.signing import Signer, room_id
from game.store.files import FileError, read_file, stamp_at, write_file

KEYS_FILE = "keys.json"
SHORTEST_PASSWORD = 8
_PASSES, _MEMORY = 3, 64 * 1024 * 1024
"""These are part of the format. They cost a weak computer about a second."""


class PasswordKey(Struct, frozen=True, order=True):
    """This is what a password comes to. The password itself is kept nowhere."""

    number: int
    """It goes up with each new password."""
    salt: bytes
    key: bytes


class Keys(Struct, frozen=True):
    format: int
    seed: bytes
    """The host signs with the key that this makes."""
    passwords: tuple[PasswordKey, ...] = ()
    """The last is in use. Earlier ones open copies that come late."""

    def with_passwords(self, *more: PasswordKey) -> "Keys":
        return structs.replace(self, passwords=tuple(sorted({*self.passwords, *more})))

    def with_new_password(self, password: str, above: int = 0) -> "Keys":
        number = max([above, *(one.number for one in self.passwords)]) + 1
        return self.with_passwords(derive(password, number, nacl.utils.random(argon2id.SALTBYTES)))


def new_keys() -> Keys:
    return Keys(ROOM_FORMAT, nacl.utils.random(32))


def derive(password: str, number: int, salt: bytes) -> PasswordKey:
    """An accent is the same however a keyboard composes it."""
    typed = unicodedata.normalize("NFC", password.strip()).encode(errors="surrogateescape")
    return PasswordKey(
        number, salt, argon2id.kdf(SecretBox.KEY_SIZE, typed, salt, _PASSES, _MEMORY)
    )


def load_keys(folder: Path) -> Keys | None:
    """Returns None if they are lost or damaged. The password then gets them back."""
    try:
        path = folder / KEYS_FILE
        keys = read_stored(read_file(path), Keys, ROOM_FORMAT) if stamp_at(path) else None
        return keys if keys and room_id(Signer(keys.seed).key) == folder.name else None
    except (FileError, NewerVersionError):
        raise
    except (MazerunError, ValueError):
        return None


def save_keys(folder: Path, keys: Keys) -> None:
    write_file(folder / KEYS_FILE, write_stored(keys))
