"""Ranks and points are derived from results, and never stored."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.formats.text.clean import name_key
from game.room.model.facts import NO_CLASS, Lesson, Pupil, Result, Round, Work
from game.room.model.ledger import Ledger
from game.rules.inputs import TICKS_PER_SECOND, Category


class Standing(NamedTuple):
    rank: int
    """It is 0 for a pupil who finished only with a hint."""
    player: str
    result: Result
    points: int = 0
    had_seen: bool = False
    """It says whether a pupil in a first-sight round knew the maze already."""


class Total(NamedTuple):
    rank: int
    player: str
    points: int


def leaders(pupils: int) -> int:
    """Returns how many places the projector shows, so that it never says who came last."""
    return max(min(3, pupils - 1), min(10, pupils // 2), 1)


def shared_ranks(scores: Sequence[float]) -> list[int]:
    """The scores are in order. Ties share a rank: 1, 2, 2, 4."""
    first: dict[float, int] = {}
    return [first.setdefault(score, place) for place, score in enumerate(scores, 1)]


def _ranked(ledger: Ledger, results: Iterable[Result]) -> list[Standing]:
    named = [(ledger.name_of(one.pupil), one) for one in results]
    named.sort(key=lambda pair: (pair[1].ticks, name_key(pair[0]), pair[1].class_id))
    ranks = shared_ranks([one.ticks for _, one in named])
    return [Standing(rank, *pair) for rank, pair in zip(ranks, named, strict=True)]


def _slowest_first(results: Iterable[Result]) -> list[Result]:
    """It leaves out runs with a hint. In a dictionary that is made of it, the quickest stays."""
    unassisted = (one for one in results if not one.assisted)
    return sorted(unassisted, key=lambda one: (one.ticks, one.order, one.id), reverse=True)


def by_maze(ledger: Ledger, results: Iterable[Result]) -> list[list[Standing]]:
    """Returns each pupil's best, as one table for each maze and category."""
    groups: defaultdict[tuple[str, Category], dict[str, Result]] = defaultdict(dict)
    same = _same_pupils(ledger)
    for one in _slowest_first(results):
        groups[one.fingerprint, one.category][same.get(one.pupil, one.pupil)] = one
    tables = {group: _ranked(ledger, best.values()) for group, best in groups.items()}
    order = sorted(tables, key=lambda group: (tables[group][0].result.maze, *group))
    return [tables[group] for group in order]


def _same_pupils(ledger: Ledger) -> dict[str, str]:
    """A name in no class is that of a pupil if just one class has such a pupil."""
    owners: defaultdict[str, list[str]] = defaultdict(list)
    for school_class in ledger.classes():
        for pupil in ledger.pupils(school_class.id):
            owners[name_key(pupil.name)].append(pupil.id)
    found = {one.id: owners[name_key(one.name)] for one in ledger.of(Pupil, NO_CLASS)}
    return {id: pupils[0] for id, pupils in found.items() if len(pupils) == 1}


def by_round(ledger: Ledger, lesson: str) -> list[list[Standing]]:
    tries: defaultdict[str, list[Result]] = defaultdict(list)
    for result in ledger.shown_results(lesson):
        tries[result.round].append(result)
    return [_in_round(ledger, tries[round.id], round) for round in ledger.rounds(lesson)]


def _in_round(ledger: Ledger, tries: list[Result], round: Round) -> list[Standing]:
    """Those who are ranked come first."""
    valid = [one for one in tries if fits(one, round)]
    ranked = [_scored(one, round) for one in _ranked(ledger, _counting(valid, tries, round))]
    with_rank = {one.result.pupil for one in ranked}
    hinted = {one.pupil: one for one in valid if round.hint_points and one.pupil not in with_rank}
    unranked = (
        Standing(0, ledger.name_of(id), one, round.hint_points) for id, one in hinted.items()
    )
    return [*ranked, *sorted(unranked, key=lambda one: name_key(one.player))]


def fits(result: Result, round: Round) -> bool:
    """The fingerprint leaves out the time limit, so a replay could have dropped it."""
    limit = round.time_limit * TICKS_PER_SECOND
    return result.fingerprint == round.fingerprint and not 0 < limit < result.ticks


def _counting(valid: list[Result], tries: list[Result], round: Round) -> Iterable[Result]:
    entries = _slowest_first(valid)
    if round.one_try:
        # Where a pupil has two tries that no teacher gave, the second must never help.
        hinted = {one.pupil for one in tries if one.assisted and not one.spare}
        best_of_each = {(one.pupil, one.attempt or one.id): one for one in entries if not one.spare}
        quickest_first = reversed(_slowest_first(best_of_each.values()))
        worst = {one.pupil: one for one in quickest_first if one.pupil not in hinted}
        entries = _slowest_first([*worst.values(), *(one for one in entries if one.spare)])
    return {one.pupil: one for one in entries}.values()


def _scored(standing: Standing, round: Round) -> Standing:
    return standing._replace(
        points=round.points[min(standing.rank, len(round.points)) - 1],
        had_seen=round.one_try and standing.result.category is Category.SET_SEED,
    )


def work_points(ledger: Ledger, class_id: str) -> defaultdict[str, Counter[str]]:
    """Returns each pupil's points for set work, by lesson. The ledger has to hold every lesson.

    A level counts once, in the lesson in which it was first finished or, if that is later, set.
    """
    lessons = [one.id for one in ledger.of(Lesson, class_id)]
    works = reversed([one for one in ledger.of(Work, class_id) if one.points])
    set_by = {level.fingerprint: work for work in works for level in work.levels}
    points: defaultdict[str, Counter[str]] = defaultdict(Counter)
    counted = set()
    for at, lesson in enumerate(lessons if set_by else ()):
        for run in ledger.shown_results(lesson):
            if (work := set_by.get(run.fingerprint)) and (
                run.pupil,
                run.fingerprint,
            ) not in counted:
                counted.add((run.pupil, run.fingerprint))
                points[work.set_in if work.set_in in lessons[at:] else lesson][run.pupil] += (
                    work.points
                )
    return points


def totals(
    ledger: Ledger, rounds: Iterable[Sequence[Standing]], for_work: Counter[str]
) -> dict[str, Total]:
    """Returns each pupil's total in a lesson by their id, the highest first."""
    points = for_work.copy()
    for standings in rounds:
        for standing in standings:
            points[standing.result.pupil] += standing.points
    order = sorted(points, key=lambda pupil: (-points[pupil], name_key(ledger.name_of(pupil))))
    ranks = shared_ranks([points[pupil] for pupil in order])
    return {
        pupil: Total(rank, ledger.name_of(pupil), points[pupil])
        for rank, pupil in zip(ranks, order, strict=True)
    }
