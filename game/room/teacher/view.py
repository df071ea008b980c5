"""A view is what the host knows at one moment, for the projector."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property

from game.formats.text.clean import name_key
from game.room.book.records import Records
from game.room.model.facts import (
    Lesson,
    PlayMode,
    Pupil,
    Result,
    Round,
    SchoolClass,
    SentLevel,
    Try,
)
from game.room.model.ledger import Ledger
from game.room.model.messages import LessonPhase, Rank
from game.room.model.standings import Standing, Total, by_round, fits, leaders, totals, work_points
from game.room.model.teams import Goal, TeamScore, goal_of, team_scores, teams_in
from game.rules.looks import Look, look_by_name


@dataclass(frozen=True)
class HostView:
    phase: LessonPhase = LessonPhase.CHOOSING
    eyes_up: bool = False
    classes: tuple[SchoolClass, ...] = ()
    pupils_by_class: dict[str, list[Pupil]] = field(default_factory=dict)
    school_class: SchoolClass = SchoolClass(id="")  # noqa: RUF009 (it is frozen)
    lesson: Lesson = Lesson(id="")  # noqa: RUF009
    lesson_number: int = 1
    rounds: tuple[Round, ...] = ()
    present: tuple[Pupil, ...] = ()
    """These have joined the lesson, hidden or not."""
    looks: dict[str, Look] = field(default_factory=dict)
    """The keys are those of the names."""
    sent: int = 0
    """This many levels have been sent in during this lesson."""
    results: tuple[Result, ...] = ()
    """These are all of the lesson's, hidden or not."""
    standings: list[Standing] = field(default_factory=list)
    """These are the ranked pupils of the latest round."""
    hinted: list[Standing] = field(default_factory=list)
    """These finished it only with a hint."""
    team_of: dict[str, int] = field(default_factory=dict)
    """It gives the team of each pupil in the latest round that had teams, by id."""
    teams: tuple[TeamScore, ...] = ()
    goal: Goal | None = None
    tried: frozenset[str] = frozenset()
    """These are the ids of the pupils who have used their one try at the latest round."""
    merged: dict[str, list[Pupil]] = field(default_factory=dict)
    """It gives the pupils who were merged into each of the class's, by id."""
    here: frozenset[str] = frozenset()
    """These are the ids of the pupils whose games are heard now."""
    unapproved: tuple[str, ...] = ()
    last_change: str = ""
    """It says what Undo would take back."""
    home: frozenset[str] = frozenset()
    """These are the keys of the names that have a run in the latest round, ranked or not."""
    totals_by_pupil: dict[str, Total] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)
    said: dict[str, int] = field(default_factory=dict)
    """It gives the number of times that each note has been said."""
    trouble: str = ""
    """It says why the book cannot be used just now."""

    @property
    def round(self) -> Round | None:
        """This is the latest."""
        return self.rounds[-1] if self.rounds else None

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(self.said)

    @property
    def open_round(self) -> Round | None:
        return self.round if self.round and self.round.open else None

    @property
    def pupils(self) -> list[Pupil]:
        return self.pupils_by_class.get(self.school_class.id, [])

    @cached_property
    def members(self) -> list[Pupil]:
        return [one for one in self.pupils if one.is_member]

    @cached_property
    def names(self) -> dict[str, str]:
        return {one.id: one.name for one in self.pupils}

    @cached_property
    def shown_players(self) -> list[str]:
        return [one.name for one in self.present if one.is_shown]

    @cached_property
    def shown_keys(self) -> frozenset[str]:
        return frozenset(map(name_key, self.shown_players))

    def look_of(self, name: str) -> Look:
        key = name_key(name)
        return self.looks.get(key) or look_by_name(key)

    @cached_property
    def ranks(self) -> list[Rank]:
        """These are the ranks that anybody may be told."""
        return list(map(rank_of, self.standings)) if self.is_ranked else []

    @property
    def leader_run(self) -> Result | None:
        """This is the run that pupils may fetch and race against."""
        return (
            self.standings[0].result
            if self.ranks and self.round and not self.round.is_secret
            else None
        )

    @property
    def is_ranked(self) -> bool:
        is_goal = self.round and self.round.mode is PlayMode.GOAL
        return not (self.school_class.no_rankings or is_goal)

    @property
    def maker(self) -> str:
        for pupil in (one for one in self.pupils if one.is_shown):
            ids = (one.id for one in (pupil, *self.merged.get(pupil.id, ())))
            if self.round and self.round.maker in ids:
                return pupil.name
        return ""

    @property
    def ranks_totals(self) -> bool:
        """A lesson of class goals alone has no table of points, and so no champion."""
        only_goals = {one.mode for one in self.rounds} == {PlayMode.GOAL}
        return not (self.school_class.no_rankings or only_goals)

    @property
    def totals(self) -> tuple[Total, ...]:
        return tuple(self.totals_by_pupil.values()) if self.ranks_totals else ()

    @property
    def leaders(self) -> int:
        """The projector may show this many places."""
        return leaders(len(self.shown_players))


def rank_of(one: Standing) -> Rank:
    return Rank(one.rank, one.player, one.result.ticks, one.points, one.had_seen, one.result.turns)


def sent_levels(ledger: Ledger, lesson: str) -> list[SentLevel]:
    """Returns the latest in each slot, of the pupils who are not hidden."""
    owned = ((one, ledger.get(Pupil, one.pupil)) for one in ledger.of(SentLevel, lesson))
    shown = sorted(
        (one for one, pupil in owned if pupil and pupil.is_shown), key=lambda one: one.sent
    )
    return list({(one.pupil, one.slot): one for one in shown}.values())


def with_lesson(view: HostView, records: Records, lesson: Lesson) -> HostView:
    """Returns the view with all that follows from the facts worked out afresh."""
    ledger, class_id = records.ledger, lesson.class_id
    classes, standings = ledger.classes(), by_round(ledger, lesson.id)
    pupils = {one.id: ledger.pupils(one.id) for one in classes}
    joined = set(ledger.present(lesson.id))
    for_work = (
        work_points(ledger, class_id)[lesson.id] if records.has_class(class_id) else Counter()
    )
    view = replace(
        view,
        classes=tuple(classes),
        pupils_by_class=pupils,
        merged=ledger.merges(class_id),
        school_class=next(one for one in classes if one.id == class_id),
        lesson=lesson,
        lesson_number=ledger.of(Lesson, class_id).index(lesson) + 1,
        rounds=tuple(ledger.rounds(lesson.id)),
        present=tuple(one for one in pupils[class_id] if one.id in joined),
        sent=len(sent_levels(ledger, lesson.id)),
        results=tuple(ledger.of(Result, lesson.id)),
        totals_by_pupil=totals(ledger, standings, for_work),
    )
    return _with_round(view, ledger, standings[-1] if standings else [])


def _with_round(view: HostView, ledger: Ledger, standings: list[Standing]) -> HostView:
    round, lesson = view.round, view.lesson.id
    runs = [one for one in ledger.shown_results(lesson) if round and one.round == round.id]
    tries = (one for one in ledger.of(Try, lesson) if round and one.round == round.id)
    with_teams = [one for one in view.rounds if one.teams]
    shown = {one.id for one in view.present if one.is_shown}
    places = teams_in(ledger, with_teams[-1]) if with_teams else {}
    team_of = {id: team for id, team in places.items() if id in shown}
    goal = None
    if round and not view.is_ranked:
        goal = goal_of(round, len(shown), len(standings), sum(fits(one, round) for one in runs))
    return replace(
        view,
        standings=[one for one in standings if one.rank],
        hinted=[one for one in standings if not one.rank],
        home=frozenset(name_key(ledger.name_of(one.pupil)) for one in runs if not one.spare),
        tried=frozenset(one.pupil for one in tries if not one.void),
        team_of=team_of,
        teams=team_scores(round.teams, team_of, standings) if round and not goal else (),
        goal=goal,
    )
