"""The journey is the way through all the shipped packs."""

from collections.abc import Iterable

from game.store.levels.cards import Card, LevelCache
from game.store.levels.finding import find_levels
from game.store.levels.packs import Listing, Pack, Place

MINOTAUR_PACK = Pack(Place.SHIPPED, ("7-the-minotaur",))
_ORDER = "12357684"
"""Packs come in this order of their numbers, which cannot change: they are in the levels' ids."""
JOURNEY_CACHE = LevelCache()
"""Several screens need every shipped maze, and share this so that each is built once."""


def journey_of(listings: Iterable[Listing]) -> list[Listing]:
    """Picks out the shipped packs' levels, in order. A pack that somebody has added comes last."""
    places = {number: place for place, number in enumerate(_ORDER)}
    shipped = (one for one in listings if one.pack.place is Place.SHIPPED)
    return sorted(
        shipped, key=lambda one: places.get("".join(one.pack.folders).split("-")[0], len(places))
    )


def read_journey() -> dict[Listing, Card]:
    return JOURNEY_CACHE.cards(journey_of(find_levels()), [])
