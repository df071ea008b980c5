"""The host's mail is checked on one thread, and put into the book on another."""

from collections import deque
from collections.abc import Callable, Iterable

from game.language import tr
from game.room.book.records import Records
from game.room.model.judge import Judge
from game.room.model.messages import Arrival, Letter, RunLetter
from game.room.teacher.intake import Checked, Outcome, check, take_in

_RECEIPT_SECONDS = 40.0


class Mail:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now, self._judge = now, Judge()
        self._unchecked: dict[tuple[str, str], Letter] = {}
        self._checked: deque[Checked] = deque()
        self._early: dict[str, Checked] = {}
        self._tried_at = -1
        self._unsealed: dict[str, int] = {}
        """It gives the book's last row at the time when each letter was taken in."""
        self._receipts: dict[str, tuple[bool, float]] = {}
        self._refused: dict[str, str] = {}

    @property
    def has_news(self) -> bool:
        return bool(self._checked)

    @property
    def skipped(self) -> dict[str, str]:
        early = tr("it is for a lesson that this book does not have yet")
        return self._refused | dict.fromkeys(self._early, early)

    def check(self, collect: Callable[[], Iterable[Arrival]]) -> None:
        """The smallest goes first, so that a heavy letter holds up only those that come after."""
        while True:
            for sender, letter in collect():
                if isinstance(letter, Letter):
                    self._unchecked[sender, letter.id] = letter
            if not self._unchecked:
                return
            first = min(self._unchecked, key=lambda key: _size(self._unchecked[key]))
            self._checked.append(check(self._judge, first[0], self._unchecked.pop(first)))

    def take_in(self, records: Records) -> None:
        """A letter that the book cannot take just now stays at the head of the queue."""
        if self._tried_at != records.ledger.revision:
            self._checked += self._early.values()
            self._early = {}
        while self._checked:
            checked = self._checked[0]
            outcome, id = take_in(records, checked), checked.letter.id
            self._checked.popleft()
            if outcome is Outcome.EARLY:
                self._early[id] = checked
            elif outcome is Outcome.TAKEN:
                self._unsealed[id] = records.book.last_row
            else:
                self._receipts[id] = False, self._now()
                if checked.fault:
                    self._refused[id] = checked.fault
        self._tried_at = records.ledger.revision

    def receipts(self, records: Records) -> dict[str, bool]:
        """A pupil keeps a letter until it would outlive the teacher's computer."""
        now, sealed = self._now(), records.book.sealed_row if self._unsealed else 0
        for id in [id for id, row in self._unsealed.items() if row <= sealed]:
            del self._unsealed[id]
            self._receipts[id] = True, now
        self._receipts = {
            id: one for id, one in self._receipts.items() if now - one[1] < _RECEIPT_SECONDS
        }
        return {id: taken for id, (taken, _) in self._receipts.items()}


def _size(letter: Letter) -> int:
    return len(letter.replay) if isinstance(letter, RunLetter) else 0
