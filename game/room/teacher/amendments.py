"""Amendments are the small things that a teacher puts right. Each can be undone.

Each function returns the facts to add, or none if its pupil or its run is no longer there.
"""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from game.formats.replay_file import read_replay, write_replay
from game.room.book.database import Files
from game.room.book.records import Records, changes
from game.room.model.facts import (
    Correction,
    Fact,
    Pupil,
    Result,
    Round,
    TeamPlace,
    Try,
    correction,
    of_pupil,
)
from game.room.model.ledger import Ledger
from game.room.model.teams import teams_in
from game.store.files import unique_id

Amendment = tuple[Sequence[Fact], Files]
_NOTHING: Amendment = (), {}


def undoing(ledger: Ledger, facts: Sequence[Fact]) -> list[Fact]:
    """Returns what would take these facts back. The ledger must not have them yet."""
    undo: list[Fact] = []
    for fact in facts:
        if isinstance(fact, Correction) and (subject := ledger.get(Fact, fact.subject)):
            before = {name: getattr(subject, name) for name in fact.values}
            undo.append(correction(unique_id(), subject, **before))
        elif isinstance(fact, Result):
            undo.append(correction(unique_id(), fact, hidden=True))
        elif isinstance(fact, Pupil):
            undo.append(correction(unique_id(), fact, listed=False, attended=False, hidden=True))
    return undo


def tries_taken_back(ledger: Ledger, undo: Sequence[Fact]) -> list[Fact]:
    """Returns what hides the runs of another try, if these facts take that try back."""
    facts: list[Fact] = []
    for one in (one for one in undo if isinstance(one, Correction) and "spare" in one.values):
        if first := ledger.get(Result, one.subject):
            for run in ledger.of(Result, first.lesson):
                if (run.pupil, run.round) == (first.pupil, first.round) and not run.spare:
                    facts += changes(run, hidden=True)
    return facts


def change_pupil(records: Records, pupil_id: str, **values: str | bool) -> Amendment:
    pupil = records.ledger.get(Pupil, pupil_id)
    return (changes(pupil, **values), {}) if pupil else _NOTHING


def add_pupil(records: Records, class_id: str, name: str) -> Amendment:
    """This also lets in a name that waits for the teacher."""
    if pupil := records.ledger.pupil_named(class_id, name, formerly=False):
        return changes(pupil, listed=True, waiting=False, hidden=False), {}
    return [records.ledger.new_pupil(class_id, name, listed=True)], {}


def turn_down(records: Records, class_id: str, name: str) -> Amendment:
    pupil = records.ledger.pupil_named(class_id, name)
    return (changes(pupil, hidden=True), {}) if pupil and pupil.waiting else _NOTHING


def rename(records: Records, pupil_id: str, name: str) -> Amendment:
    """Their game may go on using the old name, so that is kept as a way to find them."""
    if not (pupil := records.ledger.get(Pupil, pupil_id)):
        return _NOTHING
    return changes(pupil, name=name, former_names=f"{pupil.former_names}{pupil.name}\n"), {}


def merge(records: Records, pupil_id: str, into: str) -> Amendment:
    pupil, other = records.ledger.get(Pupil, pupil_id), records.ledger.pupil(into)
    if not (pupil and other) or pupil.id == other.id:
        return _NOTHING
    joint = changes(
        other, listed=other.listed or pupil.listed, attended=other.attended or pupil.attended
    )
    return [*changes(pupil, same_as=other.id), *joint], {}


def take_for(records: Records, class_id: str, name: str, into: str) -> Amendment:
    """A name that waits for the teacher is that of a pupil whom the class has already."""
    if pupil := records.ledger.pupil_named(class_id, name):
        return merge(records, pupil.id, into)
    if not (other := records.ledger.pupil(into)):
        return _NOTHING
    return changes(other, former_names=f"{other.former_names}{name}\n"), {}


def _with_twins(ledger: Ledger, result: Result) -> list[Result]:
    """A try that was taken up again can have ended twice."""
    same = (one for one in ledger.of(Result, result.lesson) if one.attempt == result.attempt)
    return list(same) if result.attempt else [result]


def _copies(ledger: Ledger, result: Result) -> list[Result]:
    """Returns the same run as the other pupils have it, to or from whom it was moved."""
    origin, others = result.moved_from or result.id, ledger.of(Result, result.lesson)
    return [one for one in others if origin in (one.id, one.moved_from) and one.id != result.id]


def _hiding(ledger: Ledger, result: Result, hidden: bool) -> list[Fact]:
    tries = (one for one in ledger.of(Try, result.lesson) if one.attempt == result.attempt)
    return [
        *(fact for one in _with_twins(ledger, result) for fact in changes(one, hidden=hidden)),
        *(fact for one in tries for fact in changes(one, void=hidden or result.spare)),
    ]


def _hiding_copies(ledger: Ledger, result: Result) -> list[Fact]:
    return [fact for one in _copies(ledger, result) for fact in _hiding(ledger, one, True)]


def hide_run(records: Records, result_id: str, hidden: bool) -> Amendment:
    """To hide a first-sight run also makes way for another try. A run is shown for one pupil."""
    ledger = records.ledger
    if not (result := ledger.get(Result, result_id)):
        return _NOTHING
    return [
        *_hiding(ledger, result, hidden),
        *([] if hidden else _hiding_copies(ledger, result)),
    ], {}


def move_run(records: Records, result_id: str, to: str) -> Amendment:
    """The owner gets a copy under their own name, so that either pupil can be deleted for good."""
    ledger = records.ledger
    result, owner = ledger.get(Result, result_id), ledger.pupil(to)
    if not (result and owner) or result.pupil == owner.id:
        return _NOTHING
    moved = structs.replace(result, id=unique_id(), pupil=owner.id, hidden=False, attempt="")
    moved = structs.replace(moved, moved_from=result.moved_from or result.id)
    data = records.book.file_of(result)
    files = {moved.id: write_replay(replace(read_replay(data), player=owner.name))} if data else {}
    hiding = [*_hiding(ledger, result, True), *_hiding_copies(ledger, result)]
    place = _place_for(ledger, result, owner)
    return [*hiding, *changes(owner, attended=True), *place, moved], files


def _place_for(ledger: Ledger, result: Result, owner: Pupil) -> list[TeamPlace]:
    """An owner who is in no team joins the one that they ran for."""
    round = ledger.get(Round, result.round)
    team_of = teams_in(ledger, round) if round else {}
    if owner.id in team_of or result.pupil not in team_of:
        return []
    about = of_pupil(owner, result.lesson, f"team {result.round}")
    return [TeamPlace(**about, round=result.round, team=team_of[result.pupil])]


def another_try(records: Records, pupil_id: str, lesson: str, round_id: str) -> Amendment:
    """The time that they have stays, and counts unless the next is better."""
    ledger, facts = records.ledger, list[Fact]()
    for one in ledger.of(Try, lesson):
        if (one.pupil, one.round) == (pupil_id, round_id):
            facts += changes(one, void=True)
    for run in ledger.of(Result, lesson):
        if (run.pupil, run.round) == (pupil_id, round_id):
            facts += changes(run, spare=True)
    return facts, {}


def change_team(
    records: Records, pupil_id: str, lesson: str, round_id: str, team: int
) -> Amendment:
    places = records.ledger.of(TeamPlace, lesson)
    own = (one for one in places if (one.pupil, one.round) == (pupil_id, round_id))
    return [fact for one in own for fact in changes(one, team=team)], {}
