"""What a runner looks like. It changes nothing in a run."""

from collections.abc import Collection, Iterable
from enum import StrEnum
from typing import NamedTuple
from zlib import crc32


class Animal(StrEnum):
    MOUSE = "mouse"
    CAT = "cat"
    RABBIT = "rabbit"
    FOX = "fox"
    FROG = "frog"
    TURTLE = "turtle"
    LADYBIRD = "ladybird"
    HEDGEHOG = "hedgehog"


class Coat(StrEnum):
    PLAIN = "plain"
    """The theme's own colour."""
    RED = "red"
    ORANGE = "orange"
    YELLOW = "yellow"
    GREEN = "green"
    SKY = "sky"
    BLUE = "blue"
    PURPLE = "purple"
    PINK = "pink"
    BROWN = "brown"


class Look(NamedTuple):
    animal: Animal = Animal.MOUSE
    coat: Coat = Coat.PLAIN

    def __str__(self) -> str:
        return f"{self.coat} {self.animal}"


USUAL_LOOK = Look()
_COLOURED = [Look(animal, coat) for animal in Animal for coat in Coat if coat is not Coat.PLAIN]
_BY_TEXT = {str(look): look for look in (*map(Look, Animal), *_COLOURED)}


def read_look(text: object) -> Look | None:
    """None for anything else, such as an animal of a later release."""
    return _BY_TEXT.get(text) if isinstance(text, str) else None


def look_by_name(key: str) -> Look:
    """For somebody who has not chosen, and must be told from others."""
    return _COLOURED[crc32(key.encode(errors="replace")) % len(_COLOURED)]


def free_look(wish: Look, taken: Collection[Look]) -> Look:
    """The wish, or else the same animal in another colour, or else whatever is left."""
    others = sorted(_COLOURED, key=lambda look: look.animal is not wish.animal)
    return next((look for look in (wish, *others) if look not in taken), wish)


def told_apart(wishes: Iterable[Look]) -> list[Look]:
    looks: list[Look] = []
    for wish in wishes:
        looks.append(free_look(wish, looks))
    return looks
