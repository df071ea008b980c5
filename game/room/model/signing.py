"""A signed message proves which key wrote it, and a sealed one can be read by one key alone."""

from typing import Any

import msgspec
from nacl.exceptions import CryptoError
from nacl.public import SealedBox
from nacl.signing import SigningKey, VerifyKey

from game.errors import MazerunError
from game.formats.versioned_json import decode_json, read_stored, write_stored
from game.language import tr
from game.room.model.facts import ROOM_FORMAT


class AlteredError(MazerunError):
    def __init__(self) -> None:
        super().__init__(tr("it has been altered, or is not from this room"))


class _Signed(msgspec.Struct):
    format: int
    key: str
    signature: bytes
    body: msgspec.Raw


def _stamped(format: int, body: bytes) -> bytes:
    """The format is signed too, so that no edit makes a file pass for a later release's."""
    return b"%d\n%s" % (format, body)


class Signer:
    """A signer holds a private key. Its public half is its `key`."""

    def __init__(self, seed: bytes) -> None:
        self._signing = SigningKey(seed)
        self._box = SealedBox(self._signing.to_curve25519_private_key())
        self.key = bytes(self._signing.verify_key).hex()

    def sign(self, value: object) -> bytes:
        """Returns one line of JSON."""
        body = msgspec.json.encode(value)
        signature = self._signing.sign(_stamped(ROOM_FORMAT, body)).signature
        return write_stored(_Signed(ROOM_FORMAT, self.key, signature, msgspec.Raw(body)))

    def unseal(self, data: bytes) -> bytes:
        try:
            return self._box.decrypt(data)
        except CryptoError:
            raise AlteredError from None


def seal_for(key: str, data: bytes) -> bytes:
    return SealedBox(VerifyKey(bytes.fromhex(key)).to_curve25519_public_key()).encrypt(data)


def read_signed(data: bytes, kind: Any, key: str | None = None) -> tuple[str, Any]:
    """Returns the key that signed it, which has to be `key` if that is given, and its value."""
    signed = decode_json(data, _Signed)
    body = bytes(signed.body)
    try:
        signer = VerifyKey(bytes.fromhex(signed.key))
        signer.verify(_stamped(signed.format, body), signed.signature)
    except (CryptoError, ValueError):
        raise AlteredError from None
    # One key can be spelt in several ways.
    if key not in (None, found := bytes(signer).hex()):
        raise AlteredError
    if signed.format != ROOM_FORMAT:
        read_stored(data, _Signed, ROOM_FORMAT)
    return found, decode_json(body, kind)


def room_id(key: str) -> str:
    """A room is known by the start of its host's key."""
    return key[:16]
