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
    """A plain coat takes its colour from the theme."""
    RED = "red"
    ORANGE = "orange"
    YELLOW = "yellow"
    GREEN = "green"
    SKY = "sky"
    BLUE = "blue"
    PURPLE = "purple"
    PINK = "pink"
    BROWN = "brown"


class Hat(StrEnum):
    NONE = ""
    FLOWER = "flower"
    PARTY = "party"
    CAP = "cap"
    BOW = "bow"
    TOP = "top"
    HORNS = "horns"
    WIZARD = "wizard"
    HALO = "halo"
    CROWN = "crown"


class Look(NamedTuple):
    animal: Animal = Animal.MOUSE
    coat: Coat = Coat.PLAIN
    hat: Hat = Hat.NONE

    def __str__(self) -> str:
        return f"{self.coat} {self.animal} {self.hat}".rstrip()

    def wearing(self, hat: Hat) -> "Look":
        return self._replace(hat=hat)

    @property
    def bare(self) -> "Look":
        """Runners are told apart by this, since a hat is too small to see across a room."""
        return self.wearing(Hat.NONE)


USUAL_LOOK = Look()
_COLOURED = [Look(animal, coat) for animal in Animal for coat in Coat if coat is not Coat.PLAIN]
_BY_TEXT = {str(look): look for look in (*map(Look, Animal), *_COLOURED)}
_HATS = {str(hat): hat for hat in Hat}


def read_look(text: object) -> Look | None:
    """Reads `red fox` or `red fox crown`. An unknown hat is left off, and other text is None."""
    words = text.split(" ", 2) if isinstance(text, str) else []
    look = _BY_TEXT.get(" ".join(words[:2]))
    return look and look.wearing(_HATS.get("".join(words[2:]), Hat.NONE))


def look_by_name(key: str) -> Look:
    """Picks a steady look for somebody who has chosen none, to tell them from others."""
    return _COLOURED[crc32(key.encode(errors="replace")) % len(_COLOURED)]


def free_look(wish: Look, taken: Collection[Look]) -> Look:
    """Returns the wish if it is free, else that animal in another colour, else any free look."""
    others = sorted(_COLOURED, key=lambda look: look.animal is not wish.animal)
    worn = {look.bare for look in taken}
    return next((look for look in (wish, *others) if look.bare not in worn), wish).wearing(wish.hat)


def told_apart(wishes: Iterable[Look]) -> list[Look]:
    looks: list[Look] = []
    for wish in wishes:
        looks.append(free_look(wish, looks))
    return looks
