"""A class can race in teams, or work together towards one goal."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from game.room.model.facts import Round, TeamPlace, of_pupil
from game.room.model.ledger import Ledger
from game.room.model.standings import Standing, shared_ranks

FEWEST_TEAMS, MOST_TEAMS = 2, 6
_SHARE_NEEDED = 0.8
"""A goal at first sight is met without the slowest, so that the class never waits for one child."""
_FINISHES_EACH = 2


class TeamScore(NamedTuple):
    rank: int
    team: int
    score: float
    """This is the points for each member, so that a smaller team loses nothing by it."""
    home: int
    size: int


class Goal(NamedTuple):
    done: int
    target: int


def deal(pupils: Iterable[str], teams: int, dealt: Mapping[str, int]) -> dict[str, int]:
    """Returns `dealt` with each other pupil added to the smallest team.

    Given strongest first, they go back and forth along the teams, which evens the teams out.
    """
    team_of = {pupil: team for pupil, team in dealt.items() if team < teams}
    for pupil in (one for one in pupils if one not in team_of):
        sizes = Counter(team_of.values())
        order = range(teams)[:: -1 if len(team_of) // teams % 2 else 1]
        team_of[pupil] = min(order, key=lambda team: sizes[team])
    return team_of


def teams_in(ledger: Ledger, round: Round) -> dict[str, int]:
    places = ledger.of(TeamPlace, round.lesson)
    return {one.pupil: one.team for one in places if one.round == round.id}


def team_places(ledger: Ledger, round: Round, chosen: Mapping[str, int]) -> list[TeamPlace]:
    """Returns a place for each pupil in the lesson who has none yet in the round's teams."""
    if not round.teams:
        return []
    joined = map(ledger.pupil, ledger.present(round.lesson))
    pupils, placed = (
        {one.id: one for one in joined if one and one.is_shown},
        teams_in(ledger, round),
    )
    known = {id: team for id, team in {**chosen, **placed}.items() if id in pupils}
    return [
        TeamPlace(
            **of_pupil(pupils[id], round.lesson, f"team {round.id}"), round=round.id, team=team
        )
        for id, team in deal(pupils, round.teams, known).items()
        if id not in placed
    ]


def team_scores(
    teams: int, team_of: Mapping[str, int], standings: Sequence[Standing]
) -> tuple[TeamScore, ...]:
    """Returns them in order of rank."""
    sizes, scores = Counter(team_of.values()), []
    for team in range(teams):
        points = [one.points for one in standings if team_of.get(one.result.pupil) == team]
        score = round(sum(points) / max(1, sizes[team]), 1)
        scores.append(TeamScore(0, team, score, len(points), sizes[team]))
    scores.sort(key=lambda one: -one.score)
    ranks = shared_ranks([one.score for one in scores])
    return tuple(one._replace(rank=rank) for one, rank in zip(scores, ranks, strict=True))


def goal_of(round: Round, pupils: int, finishers: int, finishes: int) -> Goal:
    if round.one_try:
        return Goal(finishers, max(1, math.ceil(pupils * _SHARE_NEEDED)))
    return Goal(finishes, max(1, pupils * _FINISHES_EACH))
