"""This module works out how far a player is with a whole pack."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from game.player.progress.tracker import Progress
from game.rules.medals import Medal
from game.store.levels.cards import Card
from game.store.levels.packs import Listing, Pack, Place
from game.store.progress.runs import Record

_MOST_CELEBRATED = 100


class PackProgress(NamedTuple):
    medals: tuple[Medal | None, ...]
    """Each level has its medal here, or None until it is finished."""
    total: int | None
    """The bests are summed once every level has one, unless they mix steps and times."""
    by_turns: bool = False
    """Whether the total is in steps, as it is when every level goes by turns."""

    @property
    def finished(self) -> int:
        return sum(map(bool, self.medals))


def best_on(progress: Progress, card: Card | None) -> Record | None:
    return progress.records.on_maze(card.maze.fingerprint).best if card and card.maze else None


def medal_on(progress: Progress, listing: Listing, card: Card | None) -> Medal | None:
    if best := best_on(progress, card):
        return best.medal
    if card:
        return Medal.FINISH if progress.has_finished(listing, card) else None
    return Medal.FINISH if listing.origin in progress.records.origins else None


def progress_in(
    progress: Progress, listings: Sequence[Listing], cards: Mapping[Listing, Card]
) -> PackProgress:
    bests = [best for one in listings if (best := best_on(progress, cards.get(one)))]
    medals = tuple(medal_on(progress, one, cards.get(one)) for one in listings)
    units = {best.by_turns for best in bests}
    adds_up = len(bests) == len(listings) and len(units) == 1
    total = sum(best.ticks for best in bests) if adds_up else None
    return PackProgress(medals, total, units == {True})


class Feat(Enum):
    PACK = auto()
    CAMPAIGN = auto()


def levels_for_feat(listing: Listing, among: Sequence[Listing]) -> list[Listing]:
    """Returns the levels that show whether finishing this one finished a pack or more."""
    if listing.pack.place is Place.SHIPPED:
        return [one for one in among if one.pack.place is Place.SHIPPED]
    pack = [one for one in among if one.pack == listing.pack]
    return pack if 1 < len(pack) <= _MOST_CELEBRATED and listing.pack.folders else []


def feat_of(
    progress: Progress, pack: Pack, cards: Mapping[Listing, Card]
) -> tuple[Feat, PackProgress] | None:
    whole = progress_in(progress, list(cards), cards)
    own = progress_in(progress, [one for one in cards if one.pack == pack], cards)
    if all(whole.medals) and len(whole.medals) > len(own.medals):
        return Feat.CAMPAIGN, whole
    return (Feat.PACK, own) if own.medals and all(own.medals) else None


def next_on_journey(
    progress: Progress, journey: Sequence[Listing], cards: Mapping[Listing, Card]
) -> Listing | None:
    """Returns the first unfinished level after the one that was last newly finished.

    So a player who has skipped a hard level is sent back to it only at the end.
    """

    def first_finished(listing: Listing) -> str:
        card = cards.get(listing)
        runs = progress.records.on_maze(card.maze.fingerprint).runs if card and card.maze else []
        return runs[0].date if runs else ""

    dates = [(date, at) for at, one in enumerate(journey) if (date := first_finished(one))]
    _, last = max(dates, default=("", 0))
    onwards = *journey[last:], *journey[:last]
    return next((one for one in onwards if not medal_on(progress, one, cards.get(one))), None)
