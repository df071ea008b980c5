"""A page gets a ticket with each maze that counts, and hands it back with the run.

The host has signed it, so it proves whose run it is and when it began, also after a restart.
"""

import time
from collections.abc import Callable
from datetime import UTC, datetime

from msgspec import Struct, structs

from game.errors import MazerunError
from game.formats.level.strict import from_strict
from game.formats.replay_file import write_replay
from game.formats.text.clean import digest
from game.language import tr
from game.room.links.web.lesson_code import Shelf
from game.room.links.web.protocol import Finished
from game.room.model.handouts import read_handout
from game.room.model.messages import RunLetter
from game.room.model.signing import read_signed
from game.rules.inputs import TICKS_PER_SECOND, Category
from game.rules.looks import USUAL_LOOK, read_look
from game.rules.replay import Replay
from game.rules.run import TURN_RULES
from game.store.files import unique_id

_SLACK_SECONDS = 3.0


class Ticket(Struct, frozen=True, kw_only=True, tag=True):
    sender: str
    class_id: str
    lesson: str
    pupil: str
    name: str
    handout: str
    number: int = 0
    """These two give the level."""
    fingerprint: str
    rules: int
    round: str = ""
    attempt: str = ""
    date: float = 0
    began: float = 0
    start: str = ""
    """`began` is by a clock that nobody can set, which means nothing to another start of a host."""


class TicketOffice:
    def __init__(self, shelf: Shelf, now: Callable[[], float]) -> None:
        self._shelf, self._now, self._start = shelf, now, unique_id()
        self._under_way: dict[tuple[str, str], float] = {}

    def issue(self, ticket: Ticket, used_seconds: float = 0) -> str:
        date, began = time.time() - used_seconds, self._now() - used_seconds
        dated = structs.replace(ticket, date=date, began=began, start=self._start)
        return self._shelf.signer.sign(dated).decode()

    def note_running(self, sender: str, attempt: str, seconds: float) -> None:
        """A page has answered so long after its one try began, and had not finished."""
        self._under_way[sender, attempt] = max(seconds, self._under_way.get((sender, attempt), 0))

    def note_end(self, sender: str, run: Finished) -> Ticket | None:
        """Returns the run's ticket, if its time fits the time that the host has seen pass.

        A ticket of another teacher's, whose computer had this address, gives None.
        """
        found: tuple[str, Ticket] = read_signed(run.ticket.encode(errors="replace"), Ticket)
        key, ticket = found
        if key != self._shelf.signer.key:
            return None
        most = time.time() - ticket.date
        if ticket.start == self._start:
            # The time of day can be set back, and the other clock stops while the computer sleeps.
            most = max(most, self._now() - ticket.began)
        least = self._under_way.get((sender, ticket.attempt), 0)
        fits = least - _SLACK_SECONDS <= run.ticks / TICKS_PER_SECOND <= most + _SLACK_SECONDS
        if ticket.sender != sender or not (fits or ticket.rules == TURN_RULES):
            raise MazerunError(tr("its time does not fit the host's clock"))
        return ticket

    def letter(self, ticket: Ticket, run: Finished) -> RunLetter:
        """One run always gives the same letter. It reads the book, and so may be slow."""
        if not (file := self._shelf.file_with_id(ticket.handout)):
            raise MazerunError(tr("no such file or directory"))
        replay = Replay(
            level=from_strict(read_handout(file).levels[ticket.number]),
            inputs=run.inputs,
            ticks=run.ticks,
            player=ticket.name,
            category=Category.FIRST_SIGHT if ticket.attempt else Category.SET_SEED,
            style=run.style,
            assisted=run.assisted,
            id=letter_id(ticket.sender, run.id),
            date=datetime.fromtimestamp(ticket.date, UTC).isoformat(timespec="milliseconds"),
            fingerprint=ticket.fingerprint,
            round=ticket.round,
            rules=ticket.rules,
            look=read_look(run.runner) or USUAL_LOOK,
        )
        return RunLetter(
            id=replay.id,
            class_id=ticket.class_id,
            lesson=ticket.lesson,
            pupil=ticket.pupil,
            name=ticket.name,
            replay=write_replay(replay),
            attempt=ticket.attempt,
        )


def letter_id(sender: str, run_id: str) -> str:
    return digest(f"{sender} {run_id}")
