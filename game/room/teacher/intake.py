"""Letters become facts. One that is repeated changes nothing, and one that is early waits."""

from enum import Enum, auto
from typing import NamedTuple

from msgspec import structs

from game.errors import MazerunError
from game.formats.level.reader import read_level
from game.formats.replay_file import read_replay
from game.formats.text.clean import clean_name
from game.room.book.records import Records, changes
from game.room.model.facts import (
    NO_CLASS,
    NO_NAME,
    Began,
    Fact,
    Joined,
    Lesson,
    Pupil,
    Result,
    Round,
    SchoolClass,
    SentLevel,
    of_pupil,
)
from game.room.model.handouts import MAX_ROOM_FILE, check_fits
from game.room.model.judge import Judge, ProvedRun
from game.room.model.ledger import Ledger
from game.room.model.messages import BeganLetter, Letter, LevelLetter, RunLetter
from game.room.teacher.admission import keys_of, new_try, tries_of
from game.store.files import check_size


class Checked(NamedTuple):
    """This is a letter whose run has been replayed, or whose level has been read."""

    sender: str
    letter: Letter
    run: ProvedRun | None = None
    fault: str = ""


class Outcome(Enum):
    TAKEN = auto()
    REFUSED = auto()
    EARLY = auto()
    """It is for a lesson that this book has not got yet, whose sealed copy may be on its way."""


def check(judge: Judge, sender: str, letter: Letter) -> Checked:
    """This is the slow part, and needs no book."""
    try:
        if isinstance(letter, RunLetter):
            check_size(len(letter.replay), MAX_ROOM_FILE)
            return Checked(sender, letter, judge.prove(read_replay(letter.replay), letter.replay))
        if isinstance(letter, LevelLetter):
            check_size(len(data := letter.text.encode()), MAX_ROOM_FILE)
            check_fits(read_level(data, "level.toml").level)
    except MazerunError as error:
        return Checked(sender, letter, fault=str(error).partition("\n")[0])
    return Checked(sender, letter)


def take_in(records: Records, checked: Checked) -> Outcome:
    ledger, letter = records.ledger, checked.letter
    if checked.fault or not ledger.gone.isdisjoint((letter.class_id, letter.pupil)):
        return Outcome.REFUSED
    lesson = ledger.get(Lesson, letter.lesson)
    is_plain = isinstance(letter, RunLetter) and letter.plain
    if letter.lesson and is_plain and not (lesson and lesson.imported):
        return Outcome.REFUSED
    if letter.lesson and not lesson:
        return Outcome.EARLY
    records.load(letter.lesson)
    class_id, name = lesson.class_id if lesson else NO_CLASS, clean_name(letter.name) or NO_NAME
    pupil = ledger.pupil(letter.pupil) if letter.pupil else ledger.pupil_named(class_id, name)
    if letter.pupil and not pupil:
        return Outcome.EARLY
    if ledger.was_deleted(class_id, name) if not pupil else pupil.class_id != class_id:
        return Outcome.REFUSED
    facts: list[Fact] = [*changes(pupil, attended=True)] if pupil else []
    if not pupil:
        school_class = ledger.get(SchoolClass, class_id)
        waits = bool(school_class and school_class.approves_names and not is_plain)
        facts.append(pupil := ledger.new_pupil(class_id, name, attended=True, waiting=waits))
    found = _facts_of(ledger, checked, pupil)
    if isinstance(found, Outcome):
        return found
    if not records.book.has(found[-1].id):
        records.add(
            *facts, *found, files={found[-1].id: file} if (file := _file_of(letter)) else {}
        )
    return Outcome.TAKEN


def _file_of(letter: Letter) -> bytes:
    if isinstance(letter, LevelLetter):
        return letter.text.encode()
    return letter.replay if isinstance(letter, RunLetter) else b""


def _facts_of(ledger: Ledger, checked: Checked, pupil: Pupil) -> list[Fact] | Outcome:
    """The last fact is the letter's own, and has the same id however often the letter comes."""
    letter = checked.letter
    if isinstance(letter, BeganLetter):
        about = of_pupil(pupil, letter.lesson, letter.fingerprint)
        return [Began(**about, fingerprint=letter.fingerprint)]
    if isinstance(letter, LevelLetter):
        return [
            SentLevel(
                **of_pupil(pupil, letter.lesson, letter.id), slot=letter.slot, sent=letter.sent
            )
        ]
    assert checked.run and isinstance(letter, RunLetter)
    result = checked.run.result(pupil, letter.lesson, letter.pupil)
    if not (result.round and letter.lesson):
        return [structs.replace(result, round="")]
    round = ledger.get(Round, result.round)
    if letter.plain:
        return _old_run(ledger, round, pupil, result)
    if not (round and checked.sender in keys_of(ledger, round.lesson, pupil.id)):
        return Outcome.EARLY
    if not round.one_try:
        return [result]
    begun = new_try(ledger, round, pupil, letter.attempt, 0)
    for one in [*tries_of(ledger, round, pupil.id), *begun]:
        if one.attempt == letter.attempt and not one.void:
            assisted = result.assisted or one.hinted
            return [*begun, structs.replace(result, attempt=one.attempt, assisted=assisted)]
    return [structs.replace(result, round="")]


def _old_run(
    ledger: Ledger, round: Round | None, pupil: Pupil, result: Result
) -> list[Fact] | Outcome:
    """An old outbox's files are unsigned, so none may spoil a try that the book has."""
    if not (round and round.imported):
        return Outcome.REFUSED
    own = (one for one in ledger.of(Result, round.lesson) if one.pupil == pupil.id)
    if round.one_try and any(one.round == round.id and not one.hidden for one in own):
        result = structs.replace(result, round="")
    return [Joined(**of_pupil(pupil, round.lesson, "joined")), result]
