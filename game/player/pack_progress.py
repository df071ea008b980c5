"""How far a player is with a whole pack."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from game.player.progress import Progress
from game.rules.medals import Medal
from game.store.level_cache import Card
from game.store.packs import Listing, Pack, Place
from game.store.runs import Record

_MOST_CELEBRATED = 100


class PackProgress(NamedTuple):
    medals: tuple[Medal | None, ...]
    """For each level; None until it is finished."""
    total: int | None
    """The sum of the best times, once every level has one."""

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
    times = [best.ticks for one in listings if (best := best_on(progress, cards.get(one)))]
    medals = tuple(medal_on(progress, one, cards.get(one)) for one in listings)
    return PackProgress(medals, sum(times) if times and len(times) == len(listings) else None)


class Feat(Enum):
    PACK = auto()
    CAMPAIGN = auto()


def to_look_at(listing: Listing, among: Sequence[Listing]) -> list[Listing]:
    """The levels whose cards show whether finishing this one has finished something larger."""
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
