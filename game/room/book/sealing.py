"""A sealed copy holds some of a book's facts with their files. The password alone opens it."""

import re
import zlib
from collections.abc import Sequence
from pathlib import Path

import msgspec
from nacl.exceptions import CryptoError
from nacl.secret import SecretBox

from game.room.book.database import Book
from game.room.book.keys import Keys, PasswordKey
from game.room.folder import SEALED, names_in
from game.room.model.facts import AnyFact, Fact
from game.room.model.signing import read_signed
from game.store.files import read_file, unique_id

ENDING = ".sealed"
_NAME = re.compile(r"([0-9a-f]{16})-.*\.sealed")


class SealedCopy(msgspec.Struct, frozen=True, tag=True):
    """The host's signature around it tells a damaged copy from a wrong password."""

    password_number: int
    salt: bytes
    box: bytes


class Contents(msgspec.Struct, frozen=True):
    keys: Keys
    """Every copy has them, so that any one can begin a new book."""
    facts: list[AnyFact]
    files: dict[str, bytes]


def seal(book: Book, facts: Sequence[Fact]) -> bytes:
    files = {one.id: data for one in facts if one.file and (data := book.file_of(one))}
    plain = msgspec.msgpack.encode({"keys": book.keys, "facts": facts, "files": files})
    password = book.keys.passwords[-1]
    box = bytes(SecretBox(password.key).encrypt(zlib.compress(plain)))
    return book.signer.sign(SealedCopy(password.number, password.salt, box))


def read_copy(path: Path, key: str | None = None) -> tuple[str, SealedCopy]:
    return read_signed(read_file(path), SealedCopy, key)


def unseal(copy: SealedCopy, passwords: Sequence[PasswordKey]) -> Contents | None:
    """Returns None if it was sealed with none of these passwords."""
    for password in passwords:
        if password.salt == copy.salt:
            try:
                plain = zlib.decompress(SecretBox(password.key).decrypt(copy.box))
            except CryptoError:
                continue
            return msgspec.msgpack.decode(plain, type=Contents)
    return None


def new_copy_name(book: Book) -> str:
    return f"{book.id}-{unique_id()}{ENDING}"


def copies_in(room: Path) -> dict[str, list[str]]:
    """Returns the names of the copies in a folder, by the id of the room that each is of."""
    found: dict[str, list[str]] = {}
    for name in names_in(room / SEALED):
        if match := _NAME.fullmatch(name):
            found.setdefault(match[1], []).append(name)
    return found
