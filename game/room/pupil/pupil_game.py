"""This is a pupil's side of a room, over any link."""

import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import NamedTuple, TypedDict

from msgspec import structs

from game.errors import MazerunError
from game.formats.level.rewriter import rewrite_level
from game.formats.replay_file import read_replay, write_replay
from game.formats.text.clean import clean_name, digest, name_key
from game.language import tr
from game.maze.level import Level
from game.maze.maze import Maze
from game.room.folder import first_failure
from game.room.links.base import MOST_WAITING, PupilLink, drain
from game.room.model.facts import Round
from game.room.model.handouts import check_fits
from game.room.model.live_runners import CLASSMATE_DELAY, LiveRace
from game.room.model.messages import (
    BeganLetter,
    Hello,
    LevelLetter,
    Line,
    Note,
    RunLetter,
    Steps,
    Welcome,
)
from game.room.model.signing import Signer
from game.room.pupil.identity import Identity, Known, Naming
from game.room.pupil.live_steps import LiveSteps
from game.room.pupil.news import News, NewsReader
from game.room.pupil.outbox import Outbox
from game.room.pupil.plain_runs import PlainRuns
from game.rules.looks import Look
from game.rules.replay import Replay
from game.rules.run import Run
from game.store.files import unique_id

_HELLO_SECONDS = 1.0
_WATCH_SECONDS = 20.0


class Envelope(TypedDict):
    """An envelope says whose a letter is, and where it belongs."""

    class_id: str
    lesson: str
    pupil: str
    name: str


class Entry(NamedTuple):
    """An entry is an attempt that has begun in a round."""

    envelope: Envelope
    round: str
    attempt: str
    """It is the id of the pupil's one try, in a first-sight round."""
    began: float
    hinted: bool = False
    finished: bool = False


class PupilGame:
    """`pulse` is quick, and `sync` may be slow. Each has a thread."""

    def __init__(
        self,
        link: PupilLink,
        signer: Signer,
        session: str,
        now: Callable[[], float],
        plain: PlainRuns | None = None,
    ) -> None:
        self.link, self._signer, self._session, self._now = link, signer, session, now
        self.reader = NewsReader(link, now)
        self.identity = Identity()
        self.known: Callable[[str], Known] = lambda _: Known.NOT_AT_ALL
        self.wish: Look | None = None
        self.waiting = 0
        """This many letters have not reached the room yet."""
        self.trouble = ""
        self.heard: deque[Line] = deque(maxlen=MOST_WAITING)
        self._plain = plain
        self._outbox: Outbox | None = None
        self._entries: dict[str, Entry] = {}
        self._steps = LiveSteps()
        self._hello: Hello | None = None
        self._hello_at = self._watched_at = -inf
        self._race: LiveRace | None = None
        self._identity_lock = threading.Lock()

    @property
    def news(self) -> News:
        return self.reader.news

    @property
    def naming(self) -> Naming:
        news, who = self.news, self.identity
        return who.naming(news.bulletin, news.note, self.known(who.player), self.reader.hosted)

    @property
    def note(self) -> Note | None:
        """This is the host's word on the pupil who has joined."""
        note = self.identity.answer_in(self.news.note)
        return note if note and note.welcome is Welcome.JOINED else None

    @property
    def label(self) -> str:
        """This is what the class calls the pupil, whom the teacher may have renamed."""
        return self.note.name if self.note else self.identity.player

    @property
    def is_left_out(self) -> bool:
        """It says whether the pupil waits for another class, or for the teacher to let them in."""
        is_other_class = self.identity.not_in_class == self.news.bulletin.class_id
        return is_other_class or self.naming is Naming.UNAPPROVED

    def give_name(self, player: str, same_pupil: bool = False) -> None:
        with self._identity_lock:
            who = self.identity
            if not (who.is_named(player) and self.naming is Naming.JOINED):
                in_class = who.in_class if who.is_named(player) else ""
                self.identity = Identity(who.name_count + 1, player, same_pupil, in_class)

    def say_if_in_class(self, is_in: bool) -> None:
        class_id = self.news.bulletin.class_id
        with self._identity_lock:
            self.identity = replace(
                self.identity,
                name_count=self.identity.name_count + 1,
                in_class=class_id if is_in else "",
                not_in_class="" if is_in else class_id,
            )

    def envelope(self, name: str, fingerprint: str = "") -> Envelope:
        """A run whose class is in any doubt goes to no class, and so never to a namesake."""
        bulletin, name = self.news.bulletin, clean_name(name)
        who = self.identity if self.identity.is_named(name) else Identity(player=name)
        if who.lesson:
            return {
                "class_id": who.class_id,
                "lesson": who.lesson,
                "pupil": who.pupil,
                "name": name,
            }
        is_refused = who is self.identity and self.naming in (Naming.TAKEN, Naming.IN_USE)
        is_set = fingerprint in bulletin.set_levels
        if name and not is_refused and who.is_in(bulletin, self.known(name), is_set):
            return {
                "class_id": bulletin.class_id,
                "lesson": bulletin.lesson,
                "pupil": "",
                "name": name,
            }
        return {"class_id": "", "lesson": "", "pupil": "", "name": name}

    def own_try(self, round: Round) -> Entry | None:
        """Returns the pupil's one try at a round, as the host or this game knows of it."""
        note, who = self.note, self.identity
        for one in reversed(list(self._entries.values())):
            is_own = one.round == round.id and one.envelope["pupil"] == who.pupil
            if is_own and one.attempt and not (note and digest(one.attempt) in note.void_tries):
                return one
        if note and note.attempt:
            return Entry(self.envelope(who.player), round.id, note.attempt, note.began, note.hinted)
        return None

    def enter(self, round: Round, attempt_id: str, began: float) -> Entry:
        """A try that has been begun before is taken up again, under the id that it had."""
        earlier = self.own_try(round) if round.one_try else None
        attempt = attempt_id if round.one_try else ""
        fresh = Entry(self.envelope(self.identity.player), round.id, attempt, began)
        self._entries[attempt_id] = entry = earlier or fresh
        return entry

    def show(self, attempt_id: str, run: Run, hinted: bool) -> None:
        if entry := self._entries.get(attempt_id):
            if (hinted and not entry.hinted) or run.finished:
                hinted |= entry.hinted
                self._entries[attempt_id] = entry._replace(hinted=hinted, finished=run.finished)
            self._steps.show(attempt_id, entry.envelope["pupil"], entry.round, run)

    def addressed(self, replay: Replay) -> Callable[[], None]:
        """Returns the work of handing a run in. Whose it is and where it goes is settled now."""
        entry = self._entries.get(replay.id) if replay.round else None
        to = entry.envelope if entry else self.envelope(replay.player, replay.fingerprint)
        # By turns, a hint gives away the answer for every later attempt too.
        hints = (
            one.hinted and one.envelope == to
            for one in self._entries.values()
            if one.round == replay.round
        )
        if replay.level.by_turns and any(hints):
            replay = replace(replay, assisted=True)
        outbox, attempt = self._outbox, entry.attempt if entry else ""

        def hand_in() -> None:
            if outbox:
                data = write_replay(replay)
                id = digest(f"{to['class_id']} {to['name']} {data.decode('latin-1')}")
                outbox.add(RunLetter(id=id, **to, replay=data, attempt=attempt))
            elif self._plain:
                self._plain.add(replay)

        return hand_in

    def tell_of_beginning(self, name: str, fingerprint: str) -> None:
        to = self.envelope(name, fingerprint)
        if self._outbox and to["class_id"]:
            id = digest(f"{to['class_id']} {name_key(name)} began {fingerprint}")
            self._outbox.add(BeganLetter(id=id, **to, fingerprint=fingerprint))

    def send_level(self, level: Level, saved_as: str = "") -> None:
        """Sending from the same file again replaces it. Names will not do: most are "My maze"."""
        check_fits(level)
        to = self.envelope(self.identity.player)
        if not (self._outbox and to["lesson"]):
            raise MazerunError(tr("Say who you are, and then send it."))
        text = rewrite_level(replace(level, author=self.identity.player), "", ".toml")
        slot = digest(self._signer.key + (saved_as or level.name))
        self._outbox.add(
            LevelLetter(id=unique_id(), **to, slot=slot, text=text, sent=time.time_ns())
        )

    def fetch_leader(self) -> Replay:
        bulletin = self.news.bulletin
        if not (bulletin.leader_run and bulletin.ranks):
            raise MazerunError(tr("nobody has finished this round yet"))
        return replace(
            read_replay(self.link.fetch(bulletin.leader_run)), player=bulletin.ranks[0].player
        )

    def classmates(self, maze: Maze, now: float) -> LiveRace | None:
        bulletin = self.news.bulletin
        if not bulletin.round or bulletin.no_rankings or bulletin.round.turns:
            return None
        if not self._race or self._race.round_id != bulletin.round.id:
            self._race = LiveRace(bulletin.round.id, maze, CLASSMATE_DELAY)
        self._watched_at = self._now()
        self._race.hear(drain(self.heard), now)
        self._race.keep_only(bulletin.runners.keys() - {name_key(self.label)})
        self._race.play(now)
        return self._race

    def pulse(self) -> None:
        self.reader.listen()
        news = self.news
        if news.host and not (self._outbox and self._outbox.host == news.host):
            self._outbox = Outbox(news.host, self._signer)
            if self._plain:
                self._plain.note_book()
        with self._identity_lock:
            if note := self.note:
                class_id, lesson = news.bulletin.class_id, news.bulletin.lesson
                self.identity = replace(
                    self.identity,
                    class_id=class_id,
                    lesson=lesson,
                    pupil=self.identity.pupil or note.pupil,
                )
        # What is live is only for show, and a hello is soon said again.
        with suppress(MazerunError):
            if self.reader.hosted and not news.trouble:
                self._speak()
        with suppress(MazerunError):
            # The feed is only worth reading while classmates are on the screen.
            if self._now() - self._watched_at < _WATCH_SECONDS and news.host:
                self.heard += self.link.classmates()

    def _speak(self) -> None:
        if self.link.connect():
            self._steps.start_again()
            self._hello_at = -inf
        hello, messages = self._greeting(), list[Hello | Steps]()
        if hello != self._hello or self._now() - self._hello_at >= _HELLO_SECONDS:
            self._hello, self._hello_at = (
                structs.replace(hello, serial=hello.serial + 1),
                self._now(),
            )
            messages.append(self._hello)
        if messages := messages + self._steps.take():
            self.link.say(messages)

    def _greeting(self) -> Hello:
        who, bulletin = self.identity, self.news.bulletin
        serial = self._hello.serial if self._hello else 0
        hello = Hello(channel=bulletin.channel, session=self._session, serial=serial)
        if not (bulletin.lesson and who.may_ask_to_join(bulletin, self.known(who.player))):
            return hello
        hello = structs.replace(
            hello,
            name_count=who.name_count,
            name=clean_name(who.player),
            pupil=who.pupil,
            same_pupil=who.same_pupil,
            in_class=who.is_sure_of(bulletin),
            runner=str(self.wish or ""),
        )
        if bulletin.round and (own := self.own_try(bulletin.round)):
            return structs.replace(
                hello, round=own.round, attempt=own.attempt, began=own.began, hinted=own.hinted
            )
        return hello

    def sync(self) -> None:
        self.trouble = first_failure(self._deliver)
        self.waiting = self.undelivered()

    def undelivered(self) -> int:
        """It touches no room."""
        return sum(one.undelivered() for one in (self._outbox, self._plain) if one)

    def _deliver(self) -> None:
        news, outbox = self.news, self._outbox
        if not outbox:
            if self._plain:
                self._plain.deliver()
            return
        if self._plain:
            self._plain.send_as_letters(outbox, news.bulletin.receipts)
        if outbox.host == news.host:
            outbox.deliver(self.link, news.bulletin.receipts, self.reader.hosted, self._now())
