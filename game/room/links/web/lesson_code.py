"""A code lets pupils into one class's lesson on one day, however often the host is restarted."""

import secrets
from datetime import date
from typing import Any, Protocol

from game.room.model.signing import Signer

_LETTERS = "ACDEFHJKLMNPRTUVWXY3479"
"""None of these can be taken for another on a projector."""
_LENGTH = 6
_MEMO = "code"


class Shelf(Protocol):
    """This is what the link needs of the teacher's book."""

    signer: Signer

    def memo(self, name: str) -> Any: ...

    def keep_memo(self, name: str, value: str | float) -> None: ...

    def file_with_id(self, fact_id: str) -> bytes | None: ...


def _new_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))


class LessonCode:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf, self._day = shelf, date.today().isoformat()
        day, self.code, self._class_id = str(shelf.memo(_MEMO) or ",,").split(",", 2)
        if day != self._day:
            self.code, self._class_id = _new_code(), ""
        self._keep()

    def note_use(self, class_id: str) -> None:
        """Somebody with the code has been told about this class, so it opens no other."""
        self._class_id = self._class_id or class_id

    def for_class(self, class_id: str) -> str:
        if class_id and self._class_id not in ("", class_id):
            self.code, self._class_id = _new_code(), ""
        self._keep()
        return self.code

    def _keep(self) -> None:
        self._shelf.keep_memo(_MEMO, f"{self._day},{self.code},{self._class_id}")
