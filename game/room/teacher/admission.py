"""The host hears who sits at each game, ties names to keys, and notes who has begun their try."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import structs

from game.formats.text.clean import clean_name, digest, name_key
from game.room.book.records import Records, changes
from game.room.links.base import Address
from game.room.model.facts import (
    Fact,
    Joined,
    Lesson,
    Pupil,
    Result,
    Round,
    SchoolClass,
    Try,
    of_pupil,
)
from game.room.model.ledger import Ledger
from game.room.model.messages import Hello, Welcome
from game.rules.looks import read_look

MOST_NAMES_A_GAME, _MOST_NAMES_A_LESSON = 10, 500
_QUIET_SECONDS = 6.0
"""A game that has said nothing for this long has been closed, or has frozen."""
_REFUSED, _MOST_REFUSED = "refused names", 500


class Answer(NamedTuple):
    """This is how a game's latest name was answered."""

    name_count: int
    welcome: Welcome
    pupil: str = ""
    name: str = ""
    """This is the name that waits for the teacher, or that of the pupil who is asked about."""


def keys_of(ledger: Ledger, lesson: str, pupil: str) -> set[str]:
    return {one.key for one in ledger.of(Joined, lesson) if one.pupil == pupil and one.key}


def tries_of(ledger: Ledger, round: Round, pupil: str) -> list[Try]:
    tries = ledger.of(Try, round.lesson)
    return [one for one in tries if one.round == round.id and one.pupil == pupil]


def new_try(ledger: Ledger, round: Round, pupil: Pupil, attempt: str, began: float) -> list[Try]:
    """Returns the fact that an attempt is the pupil's try, unless they have one or had this one."""
    if any(not one.void or one.attempt == attempt for one in tries_of(ledger, round, pupil.id)):
        return []
    about = of_pupil(pupil, round.lesson, f"try {attempt}")
    return [Try(**about, round=round.id, attempt=attempt, began=began)]


def refuse(records: Records, lesson: Lesson, name: str) -> None:
    """Turn a name down for the rest of a lesson. The book keeps only a digest of it."""
    marks = [*_refused(records), _mark(lesson, name)]
    records.book.keep_memo(_REFUSED, " ".join(marks[-_MOST_REFUSED:]))


def _refused(records: Records) -> list[str]:
    return (records.book.memo(_REFUSED) or "").split()


def _mark(lesson: Lesson, name: str) -> str:
    return digest(f"{lesson.id} {name_key(name)}")


class Admission:
    """One is made for each lesson. `hear` may be called from another thread than `answer`."""

    def __init__(self, channel: str, now: Callable[[], float]) -> None:
        self.channel, self._now = channel, now
        self.answers: dict[Address, Answer] = {}
        self.has_news = False
        self._hellos: dict[Address, tuple[Hello, float]] = {}
        self._settled: dict[Address, Hello] = {}

    def hear(self, sender: str, hello: Hello) -> bool:
        """Returns whether it is new. A hello that is copied and sent again is not."""
        address = Address(sender, hello.session)
        last = self._hellos.get(address)
        if hello.channel != self.channel or (last and hello.serial <= last[0].serial):
            return False
        self._hellos[address] = hello, self._now()
        self.has_news |= not last or _gist(last[0]) != _gist(hello)
        return True

    def _is_heard(self, address: Address) -> bool:
        return self._now() - self._hellos[address][1] < _QUIET_SECONDS

    def unapproved(self) -> list[str]:
        """Returns the names that wait for the teacher, at games that are still there."""
        waiting = (
            (at, one) for at, one in self.answers.items() if one.welcome is Welcome.UNAPPROVED
        )
        return [one.name for at, one in waiting if self._is_heard(at)]

    def here(self) -> frozenset[str]:
        """Returns the ids of the pupils whose games are heard now."""
        return frozenset(
            one.pupil for at, one in self.answers.items() if one.pupil and self._is_heard(at)
        )

    def answer(self, records: Records, lesson: Lesson, is_on: bool, elapsed: float) -> None:
        self.has_news, answers = False, dict(self.answers)
        for address, (hello, _) in list(self._hellos.items()):
            if address in answers and answers[address].pupil in records.ledger.gone:
                answers[address] = Answer(answers[address].name_count, Welcome.GONE)
            elif self._is_due(records.ledger, address, hello):
                answers.pop(address, None)
                self._settled.pop(address, None)
                if clean_name(hello.name):
                    answers[address] = self._admit(records, lesson, is_on, address, hello, answers)
                    self._settle(records, lesson, address, hello, answers[address], elapsed)
        self.answers = answers

    def _is_due(self, ledger: Ledger, address: Address, hello: Hello) -> bool:
        """An answer stands until the hello changes, or its pupil is merged or parted again."""
        answer = self.answers.get(address)
        is_merged = answer and ledger.owner(hello.pupil or answer.pupil) != answer.pupil
        return bool(is_merged or self._settled.get(address) != _gist(hello)) and self._is_heard(
            address
        )

    def _admit(
        self,
        records: Records,
        lesson: Lesson,
        is_on: bool,
        address: Address,
        hello: Hello,
        answers: dict[Address, Answer],
    ) -> Answer:
        ledger, name = records.ledger, clean_name(hello.name)
        if hello.pupil in ledger.gone:
            return Answer(hello.name_count, Welcome.GONE)
        pupil = ledger.pupil(hello.pupil)
        is_former_name = False
        if not pupil or pupil.class_id != lesson.class_id:
            pupil = ledger.pupil_named(lesson.class_id, name)
            is_former_name = bool(pupil and name_key(pupil.name) != name_key(name))
        keys = keys_of(ledger, lesson.id, pupil.id) if pupil else set()
        if pupil and address.sender in keys:
            return Answer(hello.name_count, Welcome.JOINED, pupil.id)
        if not is_on:
            return Answer(hello.name_count, Welcome.WAITING)
        is_new = not (pupil and pupil.is_member)
        if is_new and _mark(lesson, name) in _refused(records):
            return Answer(hello.name_count, Welcome.GONE)
        if is_new and _needs_approval(ledger, lesson, address.sender):
            return Answer(hello.name_count, Welcome.UNAPPROVED, name=name)
        if pupil and (keys or is_former_name) and not hello.same_pupil:
            return Answer(
                hello.name_count, Welcome.TAKEN, name=pupil.name if pupil.is_shown else ""
            )
        if pupil and any(
            one.pupil == pupil.id and self._is_heard(at) for at, one in answers.items()
        ):
            return Answer(hello.name_count, Welcome.IN_USE)
        if not (pupil or hello.in_class) and _is_under_way(ledger, lesson):
            return Answer(hello.name_count, Welcome.STRANGER)
        facts: list[Fact] = []
        if pupil:
            # One whose adding was undone is hidden only until they come.
            hidden = pupil.hidden and (pupil.listed or pupil.attended)
            facts += changes(pupil, attended=True, waiting=False, hidden=hidden)
        else:
            facts.append(pupil := ledger.new_pupil(lesson.class_id, name, attended=True))
        records.add(
            *facts, Joined(**of_pupil(pupil, lesson.id, address.sender), key=address.sender)
        )
        return Answer(hello.name_count, Welcome.JOINED, pupil.id)

    def _settle(
        self,
        records: Records,
        lesson: Lesson,
        address: Address,
        hello: Hello,
        answer: Answer,
        elapsed: float,
    ) -> None:
        """Note what a pupil who has joined says of their runner and their try."""
        ledger = records.ledger
        if not (pupil := ledger.get(Pupil, answer.pupil)):
            return
        if look := read_look(hello.runner):
            records.correct(pupil, runner=str(look))
        round = ledger.get(Round, hello.round)
        if round and round.one_try and round.lesson == lesson.id and hello.attempt:
            records.add(*new_try(ledger, round, pupil, hello.attempt, min(hello.began, elapsed)))
            for one in tries_of(ledger, round, pupil.id):
                if hello.hinted and one.attempt == hello.attempt:
                    records.correct(one, hinted=True)
        self._settled[address] = _gist(hello)


def _needs_approval(ledger: Ledger, lesson: Lesson, sender: str) -> bool:
    """Past these limits, somebody is making names up."""
    school_class, joined = ledger.get(SchoolClass, lesson.class_id), ledger.of(Joined, lesson.id)
    return (
        bool(school_class and school_class.approves_names)
        or sum(one.key == sender for one in joined) >= MOST_NAMES_A_GAME
        or len(joined) >= _MOST_NAMES_A_LESSON
    )


def _gist(hello: Hello) -> Hello:
    return structs.replace(hello, serial=0)


def _is_under_way(ledger: Ledger, lesson: Lesson) -> bool:
    """In a class's first minutes every name is new. A nameless class cannot be asked about."""
    school_class = ledger.get(SchoolClass, lesson.class_id)
    if not (school_class and school_class.name):
        return False
    present = {one.pupil for one in ledger.of(Joined, lesson.id)}
    pupils = ledger.of(Pupil, lesson.class_id)
    return (
        any(one.listed or (one.attended and one.id not in present) for one in pupils)
        or (any(one.attended for one in pupils) and ledger.of(Lesson, lesson.class_id)[0] != lesson)
        or any(one.round for one in ledger.of(Result, lesson.id))
    )
