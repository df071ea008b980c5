"""Hats are prizes. They follow from the stored runs, and are never stored themselves."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.player.progress.pack_progress import medal_on
from game.player.progress.tracker import Progress
from game.rules.looks import Hat
from game.rules.medals import Medal
from game.rules.replay import Replay
from game.store.levels.cards import Card
from game.store.levels.journey import MINOTAUR_PACK
from game.store.levels.packs import Listing, Pack, Place
from game.store.progress.runs import file_name


class Goal(NamedTuple):
    """A goal is so many mazes with a medal or a better one, one pack, or so many shipped packs."""

    needed: int = 1
    medal: Medal | None = None
    pack: Pack | None = None


GOALS = {
    Hat.FLOWER: Goal(5, Medal.BRONZE),
    Hat.PARTY: Goal(1),
    Hat.CAP: Goal(2),
    Hat.BOW: Goal(10, Medal.GOLD),
    Hat.TOP: Goal(4),
    Hat.HORNS: Goal(pack=MINOTAUR_PACK),
    Hat.WIZARD: Goal(6),
    Hat.HALO: Goal(20, Medal.MASTER),
    Hat.CROWN: Goal(8),
}


def reached(
    progress: Progress, cards: Mapping[Listing, Card], without: Sequence[Replay] = ()
) -> dict[Hat, int]:
    """Counts towards each goal, as if the runs `without` had never been made."""
    records, left_out = progress.records, set(map(file_name, without))
    medals = {maze: one.best and one.best.medal for maze, one in records.mazes.items()}
    never_finished = set()
    for maze in {run.fingerprint for run in without}:
        others = [run for run in records.on_maze(maze).runs if run.file not in left_out]
        medals[maze] = max((run.medal for run in others if run.medal), default=None)
        if not others:
            never_finished.add(maze)
    unfinished = {
        one.pack
        for one, card in cards.items()
        if not medal_on(progress, one, card)
        or (card.maze and card.maze.fingerprint in never_finished)
    }
    packs = {one.pack for one in cards if one.pack.place is Place.SHIPPED} - unfinished

    def count(goal: Goal) -> int:
        if goal.medal:
            return sum(medal >= goal.medal for medal in medals.values() if medal)
        return int(goal.pack in packs) if goal.pack else len(packs)

    return {hat: count(goal) for hat, goal in GOALS.items()}


def won_by(progress: Progress, runs: Sequence[Replay], cards: Mapping[Listing, Card]) -> list[Hat]:
    """Lists the hats that these runs have earned. It knows of none until the records are read."""
    if not progress.loaded:
        return []
    now, before = reached(progress, cards), reached(progress, cards, runs)
    return [hat for hat, goal in GOALS.items() if before[hat] < goal.needed <= now[hat]]
