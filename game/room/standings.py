"""Ranks and points."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.room.facts import Round, SchoolClass
from game.room.verified_runs import Result
from game.rules.inputs import TICKS_PER_SECOND, Category

_POINTS = (25, 20, 17, 15, *range(14, 0, -1))


class Standing(NamedTuple):
    rank: int
    result: Result

    @property
    def points(self) -> int:
        """Everybody who finishes gets at least one."""
        return _POINTS[min(self.rank, len(_POINTS)) - 1]


class Total(NamedTuple):
    rank: int
    player: str
    points: int


def leaders(pupils: int) -> int:
    """How many places the projector shows, so that it never says who came last."""
    return max(min(3, pupils - 1), min(10, pupils // 2), 1)


def _ranks(scores: Sequence[int]) -> list[int]:
    """For scores in order. Ties share a rank: 1, 2, 2, 4."""
    first: dict[int, int] = {}
    return [first.setdefault(score, place) for place, score in enumerate(scores, 1)]


def _ranked(results: Iterable[Result]) -> list[Standing]:
    """Each player's first result among those given, in order of time."""
    chosen: dict[str, Result] = {}
    for result in results:
        chosen.setdefault(result.player_key, result)
    ordered = sorted(chosen.values(), key=lambda result: (result.ticks, result.player_key))
    return list(map(Standing, _ranks([result.ticks for result in ordered]), ordered))


def shown(results: Iterable[Result], school_class: SchoolClass) -> list[Result]:
    names, runs = set(school_class.hidden_names), set(school_class.hidden_runs)
    return [
        one
        for one in results
        if not (one.player_key in names or one.key in runs or one.former_key in runs)
    ]


def _counted(results: Iterable[Result]) -> list[Result]:
    """Those that a board ranks, the quickest first."""
    unassisted = (one for one in results if not one.assisted)
    return sorted(unassisted, key=lambda result: (result.ticks, result.path.name))


def by_maze(results: Iterable[Result]) -> list[list[Standing]]:
    """Each player's best, as one table for each maze and category."""
    groups: defaultdict[tuple[str, Category], list[Result]] = defaultdict(list)
    for result in _counted(results):
        groups[result.fingerprint, result.category].append(result)
    order = sorted(groups, key=lambda group: (groups[group][0].maze, *group))
    return [_ranked(groups[group]) for group in order]


def by_round(results: Iterable[Result], rounds: Iterable[Round]) -> tuple[list[Standing], ...]:
    tries: defaultdict[str, list[Result]] = defaultdict(list)
    for result in results:
        tries[result.round].append(result)
    return tuple(_in_round(tries[round.id], round) for round in rounds)


def _in_round(tries: list[Result], round: Round) -> list[Standing]:
    # The fingerprint leaves out the time limit, so a file could have dropped it.
    limit = round.time_limit * TICKS_PER_SECOND
    entries = [
        result
        for result in _counted(tries)
        if result.fingerprint == round.fingerprint and not 0 < limit < result.ticks
    ]
    if not round.one_try:
        return _ranked(entries)
    # No clock can tell which of two tries came first, so a second try must never help.
    hinted = {one.player_key for one in tries if one.assisted}
    return _ranked(one for one in reversed(entries) if one.player_key not in hinted)


def had_seen(standing: Standing, round: Round) -> bool:
    """Whether a pupil in a first-sight round knew the maze already."""
    seen = standing.result.category is Category.SET_SEED
    return seen and round.one_try


def totals(rounds: Iterable[Sequence[Standing]]) -> list[Total]:
    points: Counter[str] = Counter()
    names = {}
    for standings in rounds:
        for standing in standings:
            points[standing.result.player_key] += standing.points
            names[standing.result.player_key] = standing.result.player
    order = sorted(points, key=lambda key: (-points[key], key))
    ranks = _ranks([points[key] for key in order])
    return [Total(rank, names[key], points[key]) for rank, key in zip(ranks, order, strict=True)]
