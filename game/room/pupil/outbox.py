"""Letters wait on the pupil's own disk, signed, until the host has given a receipt."""

from collections.abc import Mapping
from contextlib import suppress
from math import inf
from pathlib import Path

from game.errors import MazerunError
from game.room.folder import names_in, remove
from game.room.links.base import PupilLink
from game.room.model.messages import Letter
from game.room.model.signing import Signer, room_id
from game.store import paths
from game.store.files import read_file, stamp_at, write_file

_ENDING = ".letter"
_AGAIN_SECONDS = 4.0
_UNHOSTED_AGAIN_SECONDS = 60.0


class Outbox:
    """It goes by the room's id, so it does not matter by which path the room is reached."""

    def __init__(self, host: str, signer: Signer) -> None:
        self.host, self._signer = host, signer
        self._folder = paths.home() / "outbox" / f"room-{room_id(host)}"
        self._waiting: dict[str, bytes | None] = {}
        """It has each letter's id, and the letter too if the disk would not take it."""
        self._delivered_at: dict[str, float] = {}
        with suppress(MazerunError):
            names = names_in(self._folder, _ENDING)
            self._waiting = dict.fromkeys(name.removesuffix(_ENDING) for name in names)

    def _path(self, letter_id: str) -> Path:
        return self._folder / f"{letter_id}{_ENDING}"

    def was_taken(self, letter_id: str) -> bool:
        return bool(stamp_at(self._folder / "taken" / letter_id))

    def add(self, letter: Letter) -> None:
        """It touches no room."""
        if not self.was_taken(letter.id):
            signed = self._signer.sign(letter)
            try:
                write_file(self._path(letter.id), signed)
                self._waiting[letter.id] = None
            except MazerunError:
                self._waiting[letter.id] = signed

    def undelivered(self) -> int:
        return sum(id not in self._delivered_at for id in list(self._waiting))

    def deliver(
        self, link: PupilLink, receipts: Mapping[str, bool], hosted: bool, now: float
    ) -> None:
        """Somebody may delete a letter before the host has read it, so it is left there again."""
        again = _AGAIN_SECONDS if hosted else _UNHOSTED_AGAIN_SECONDS
        for id in list(self._waiting):
            if id in receipts:
                self._settle(id, receipts[id])
            elif now - self._delivered_at.get(id, -inf) >= again:
                self._deliver(link, id)
                self._delivered_at[id] = now

    def _deliver(self, link: PupilLink, letter_id: str) -> None:
        path = self._path(letter_id)
        if signed := self._waiting[letter_id] or (stamp_at(path) and read_file(path)):
            link.deliver(letter_id, signed)
        else:
            # Another game on this log-in has had the receipt.
            del self._waiting[letter_id]

    def _settle(self, letter_id: str, taken: bool) -> None:
        if taken:
            with suppress(MazerunError):
                write_file(self._folder / "taken" / letter_id, b"", durable=False)
        self._waiting.pop(letter_id, None)
        self._delivered_at.pop(letter_id, None)
        remove(self._path(letter_id))
