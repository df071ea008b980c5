"""The host speaks for a page, which is known by its token: it says its hellos and its letters."""

import asyncio
from collections.abc import Coroutine, Iterator
from contextlib import suppress
from itertools import count
from typing import Any

from msgspec import structs
from websockets.asyncio.server import ServerConnection

from game.errors import MazerunError
from game.formats.text.clean import clean_name, digest
from game.formats.versioned_json import decode_json
from game.room.links.base import Address
from game.room.links.web import limits, protocol
from game.room.links.web.limits import Refusal, RefusedError
from game.room.links.web.page_mazes import PageMaze, PageMazes
from game.room.links.web.protocol import Countdown, Finished, Open, Opened, Receipt, Wanted
from game.room.links.web.session import Session
from game.room.links.web.switchboard import Edition, Switchboard
from game.room.links.web.tickets import Ticket, TicketOffice, letter_id
from game.room.model.facts import Round
from game.room.model.messages import Arrival, BeganLetter, Hello, Note, Steps, Welcome
from game.room.model.round_clock import LEAD_IN
from game.rules.inputs import TICKS_PER_SECOND
from game.store.files import unique_id

_POLL_SECONDS = 0.02
_SLOW_WORK = 20
"""A maze or a run counts as so many messages."""
_serials = count(1)
"""A page's hellos must go on rising when it connects again."""


class PageSession(Session):
    watching = False

    def __init__(
        self,
        socket: ServerConnection,
        board: Switchboard,
        code: str,
        token: str,
        office: TicketOffice,
        mazes: PageMazes,
    ) -> None:
        super().__init__(socket, board, code)
        self._office, self._mazes, self._sender = office, mazes, f"page {digest(token)}"
        self.address = Address(self._sender, "page")
        self._hello = Hello(channel="", session="page", serial=0)
        self._told = b""
        self._unreceipted: dict[str, str] = {}
        """It gives the page's own id for each letter."""
        self._ended: set[str] = set()
        """These tries have been handed in."""
        self._opening: asyncio.Task[None] | None = None
        self._posting: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        try:
            await super().run()
        finally:
            # A countdown that nobody sees must not use up the one try.
            self._start_opening(None)

    def news(self, edition: Edition) -> Iterator[bytes]:
        if edition.for_page != self._told:
            self._told = edition.for_page
            yield self._told
        for id in self._unreceipted.keys() & edition.bulletin.receipts.keys():
            yield Receipt(self._unreceipted.pop(id), edition.bulletin.receipts[id]).encoded()
        if self._hello.name and edition.bulletin.channel != self._hello.channel:
            self._say_hello()

    @property
    def _joined(self) -> Note | None:
        note = self.note
        is_answer = note and note.name_count == self._hello.name_count
        return note if note and is_answer and note.welcome is Welcome.JOINED else None

    def _say_hello(self, **changes: Any) -> None:
        channel = self.edition.bulletin.channel
        self._hello = structs.replace(
            self._hello, channel=channel, serial=next(_serials), **changes
        )
        self.board.live.append(Arrival(self._sender, self._hello))

    def hear(self, data: bytes) -> None:
        if len(data) > limits.MOST_PAGE_MESSAGE:
            raise RefusedError(Refusal.TOO_LARGE)
        kind: Any = protocol.FromPage
        match message := decode_json(data, kind):
            case protocol.Name():
                self._take_name(message)
            case protocol.Here():
                self._note_presence(message)
            case protocol.Moved():
                self._pass_on(message)
            case protocol.Watch():
                self.watching, self._fed = message.on, None
            case Open():
                self.spend(_SLOW_WORK)
                self._start_opening(self._open(message))
            case Finished():
                self._hand_in(message)

    def _take_name(self, name: protocol.Name) -> None:
        if name.count != self._hello.name_count:
            self._start_opening(None)
            self._hello = structs.replace(self._hello, round="", attempt="", hinted=False)
        self._say_hello(
            name_count=name.count,
            name=clean_name(name.name),
            pupil=name.pupil,
            same_pupil=name.same_pupil,
            in_class=name.in_class,
            runner=name.runner,
        )

    def _note_presence(self, here: protocol.Here) -> None:
        note = self._joined
        is_on = note and note.attempt and not note.home and note.attempt not in self._ended
        if note and is_on and self._round(here.round):
            self._office.note_running(self._sender, note.attempt, here.elapsed - note.began)
        self._say_hello()

    def _pass_on(self, moved: protocol.Moved) -> None:
        if not (note := self._joined):
            return
        line = structs.replace(moved.line, prompt=True)
        is_try = note.attempt and line.attempt.startswith(note.attempt)
        if moved.hinted and is_try and not self._hello.hinted:
            self._say_hello(round=line.round, attempt=note.attempt, began=note.began, hinted=True)
        self.board.live.append(Arrival(self._sender, Steps(pupil=note.pupil, line=line)))

    def _hand_in(self, run: Finished) -> None:
        async def post(ticket: Ticket) -> None:
            # With no receipt, the page keeps the run for its next connection.
            with suppress(MazerunError):
                letter = await asyncio.to_thread(self._office.letter, ticket, run)
                self.board.letters.append(Arrival(self._sender, letter))

        self.spend(_SLOW_WORK / 4)
        try:
            ticket = self._office.note_end(self._sender, run)
        except MazerunError:
            self.send(Receipt(run.id, taken=False).encoded())
            return
        if not ticket:
            return
        self._ended.add(ticket.attempt)
        self._unreceipted[letter_id(self._sender, run.id)] = run.id
        self._posting.add(task := asyncio.create_task(post(ticket)))
        task.add_done_callback(self._posting.discard)

    def _start_opening(self, work: Coroutine[None, None, None] | None) -> None:
        if self._opening:
            self._opening.cancel()
        self._opening = asyncio.create_task(work) if work else None

    async def _open(self, asked: Open) -> None:
        opened = Opened(asked.request)
        # A page that has just come back may ask before the host has answered its name.
        while asked.wanted is not Wanted.PRACTICE and self._hello.name and not self.note:
            await asyncio.sleep(_POLL_SECONDS)
        with suppress(MazerunError, RefusedError, KeyError):
            if asked.wanted is Wanted.PRACTICE:
                maze = await self._mazes.for_practice(asked.number)
                opened = Opened(asked.request, maze.json)
            elif asked.wanted is Wanted.WORK:
                opened = await self._open_work(asked) or opened
            elif round := self.edition.bulletin.round:
                opened = await self._open_round(asked, round.id) or opened
        self.send(opened.encoded())

    def _ticket(self, note: Note, maze: PageMaze, **about: Any) -> Ticket:
        bulletin = self.edition.bulletin
        return Ticket(
            sender=self._sender,
            class_id=bulletin.class_id,
            lesson=bulletin.lesson,
            pupil=note.pupil,
            name=note.name,
            fingerprint=maze.fingerprint,
            rules=maze.rules,
            **about,
        )

    async def _open_work(self, asked: Open) -> Opened | None:
        edition, note = self.edition, self._joined
        if not (note and asked.number < len(edition.work_levels)):
            return None
        work = edition.bulletin.work
        maze = await self._mazes.handed_out(edition.post.handouts[work], asked.number)
        ticket = self._ticket(note, maze, handout=work, number=asked.number)
        began = BeganLetter(
            id=digest(f"{ticket.lesson} {note.pupil} began {maze.fingerprint}"),
            class_id=ticket.class_id,
            lesson=ticket.lesson,
            pupil=note.pupil,
            fingerprint=maze.fingerprint,
        )
        self.board.letters.append(Arrival(self._sender, began))
        return Opened(asked.request, maze.json, self._office.issue(ticket))

    def _round(self, id: str) -> Round | None:
        """Returns the round as it stands now, unless another has taken its place."""
        round = self.edition.bulletin.round
        return round if round and round.id == id else None

    async def _open_round(self, asked: Open, id: str) -> Opened | None:
        maze = await self._mazes.handed_out(self.edition.post.handouts[id])
        if not ((note := self._joined) and (round := self._round(id))):
            return None
        used = max(0, self.edition.post.clock.elapsed - note.began) if note.attempt else 0
        if not round.open or (round.one_try and (note.home or 0 < round.time_limit <= used)):
            return Opened(asked.request, maze.json)
        if round.one_try and not note.attempt and not (note := await self._begin_try(asked, id)):
            return None
        about = {"round": round.id, "attempt": note.attempt}
        ticket = self._office.issue(self._ticket(note, maze, handout=round.id, **about), used)
        ticks = int(used * TICKS_PER_SECOND)
        return Opened(asked.request, maze.json, ticket, round.id, note.attempt, ticks)

    async def _count_down(self, asked: Open) -> None:
        """Whoever looks back from the teacher needs a countdown again."""
        while True:
            self.send(Countdown(asked.request, LEAD_IN).encoded())
            await asyncio.sleep(LEAD_IN)
            if not self.edition.bulletin.eyes_up:
                return
            while self.edition.bulletin.eyes_up:
                await asyncio.sleep(_POLL_SECONDS)

    async def _begin_try(self, asked: Open, id: str) -> Note | None:
        """The try is in the book before the maze leaves the host, so no reload gives another."""
        if not ((round := self._round(id)) and round.turns):
            await self._count_down(asked)
        if not ((round := self._round(id)) and round.open):
            return None
        if (note := self._joined) and not note.attempt:
            began = self.edition.post.clock.elapsed
            self._say_hello(round=id, attempt=unique_id(), began=began, hinted=False)
        while self._round(id) and (note := self._joined):
            if note.attempt:
                return note
            await asyncio.sleep(_POLL_SECONDS)
        return None
