"""Each of the teacher's commands adds its facts in one step, so a crash leaves none half done."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from msgspec import structs

from game.formats.level.strict import to_strict
from game.formats.text.clean import name_key
from game.formats.versioned_json import write_stored
from game.maze.maze import Maze
from game.room.book.records import Records, changes
from game.room.model.facts import (
    NO_CLASS,
    POINTS,
    ROOM_FORMAT,
    UNRANKED_POINTS,
    WORK_POINTS,
    Fact,
    Gone,
    Joined,
    Lesson,
    PlayMode,
    Pupil,
    Round,
    RoundKind,
    SchoolClass,
)
from game.room.model.handouts import Handout, about_level
from game.room.model.ledger import Ledger
from game.room.model.teams import team_places
from game.room.teacher.set_work import PreparedWork
from game.store.files import unique_id


@dataclass(frozen=True)
class RoundPlan:
    """A plan is what the teacher has chosen for a round, apart from its maze."""

    kind: RoundKind
    seconds: int = 0
    mode: PlayMode = PlayMode.SOLO
    teams: int = 2
    team_of: Mapping[str, int] = field(default_factory=dict)
    """Whoever is not in it is dealt into a team."""
    maker: str = ""


def new_class(records: Records, name: str) -> SchoolClass:
    id = records.ledger.new_id("class", name)
    return SchoolClass(id=id, class_id=id, name=name)


def is_used(ledger: Ledger, lesson: Lesson) -> bool:
    return bool(ledger.of(Round, lesson.id) or ledger.of(Joined, lesson.id))


def closing(ledger: Ledger, lesson: Lesson | None) -> list[Fact]:
    """Returns what ends a lesson's open round."""
    rounds = ledger.rounds(lesson.id) if lesson else []
    return [fact for round in rounds[-1:] for fact in changes(round, open=False)]


def opening(records: Records, class_id: str) -> list[Fact]:
    """Returns what begins a class's next lesson. One in which nothing happened is used again."""
    today, opened = date.today().isoformat(), records.book.next_order
    for last in records.ledger.of(Lesson, class_id)[-1:]:
        records.load(last.id)
        if not is_used(records.ledger, last):
            return [*changes(last, date=today, over=False, opened=opened)]
    return [Lesson(id=unique_id(), class_id=class_id, date=today, opened=opened)]


def listing(ledger: Ledger, school_class: SchoolClass, names: Sequence[str]) -> list[Fact]:
    """Returns what makes these names the class's list. Nobody's results depend on it."""
    class_id = school_class.id
    found = {name: ledger.pupil_named(class_id, name, formerly=False) for name in names}
    for name in names:
        if (renamed := ledger.pupil_named(class_id, name)) not in found.values():
            found[name] = renamed
    ids = {one.id for one in found.values() if one}
    facts: list[Fact] = [*changes(school_class, has_list=bool(names), approves_names=bool(names))]
    for one in ledger.pupils(class_id):
        let_in = {"waiting": False, "hidden": False} if one.id in ids and not one.is_member else {}
        facts += changes(one, listed=one.id in ids, **let_in)
    new = (name for name, pupil in found.items() if not pupil)
    return [*facts, *(ledger.new_pupil(class_id, name, listed=True) for name in new)]


def add_round(records: Records, lesson: Lesson, maze: Maze, plan: RoundPlan) -> None:
    school_class = records.ledger.get(SchoolClass, lesson.class_id)
    mode = PlayMode.GOAL if school_class and school_class.no_rankings else plan.mode
    points = UNRANKED_POINTS if mode is PlayMode.GOAL else POINTS
    round = Round(
        id=unique_id(),
        class_id=lesson.class_id,
        lesson=lesson.id,
        number=len(records.ledger.of(Round, lesson.id)) + 1,
        kind=plan.kind,
        fingerprint=maze.fingerprint,
        points=points,
        hint_points=points[-1],
        mode=mode,
        teams=plan.teams if mode is PlayMode.TEAMS else 0,
        maker=plan.maker,
        seconds=plan.seconds,
        open=True,
    )
    # The maker is named by id, so that no replay keeps a name that is later changed or deleted.
    level = replace(maze.level, author="") if plan.maker else maze.level
    file = write_stored(Handout(ROOM_FORMAT, (to_strict(level),)))
    round = structs.replace(round, **about_level(level))
    places = team_places(records.ledger, round, plan.team_of)
    records.add(round, *places, *changes(lesson, over=False), files={round.id: file})


def set_work(records: Records, lesson: Lesson, prepared: PreparedWork | None) -> None:
    school_class = records.ledger.get(SchoolClass, lesson.class_id)
    assert school_class
    if prepared:
        about = {"class_id": lesson.class_id, "set_in": lesson.id, "points": WORK_POINTS}
        work = structs.replace(prepared.work, **about)
        records.add(work, *changes(school_class, work=work.id), files={work.id: prepared.file})
    else:
        records.correct(school_class, work="")


def delete(records: Records, subject: str) -> None:
    """Runs that were made in no class go too, under any name that no other pupil has."""
    ledger = records.ledger
    pupils = [one for owner in ledger.classes() for one in ledger.of(Pupil, owner.id)]
    merged = [one.id for one in pupils if one.id != subject == ledger.owner(one.id)]
    doomed = [one for one in pupils if subject in (ledger.owner(one.id), one.class_id)]
    going = {
        name_key(name) for one in doomed for name in (one.name, *one.former_names.splitlines())
    }
    going -= {name_key(one.name) for one in pupils if one not in doomed}
    classless = [one.id for one in ledger.of(Pupil, NO_CLASS) if name_key(one.name) in going]
    records.add(*(Gone(id=f"gone {id}", subject=id) for id in (subject, *merged, *classless)))
