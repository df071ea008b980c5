"""The lineup is who plays in a match. No two have the same name or colour."""

from collections.abc import Hashable

from game.formats.text.clean import name_key
from game.player.preferences import Preferences
from game.player.together.match import MOST_RACERS, Racer
from game.rules.looks import Animal, Coat, Look

_FIRST_LOOKS = (
    Look(Animal.CAT, Coat.ORANGE),
    Look(Animal.RABBIT, Coat.BLUE),
    Look(Animal.FROG, Coat.PINK),
    Look(Animal.FOX, Coat.PURPLE),
    Look(Animal.LADYBIRD, Coat.RED),
)


class Lineup:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self.racers: list[Racer] = []

    def at(self, station: Hashable) -> Racer | None:
        return next((one for one in self.racers if one.station == station), None)

    def join(self, station: Hashable) -> None:
        if len(self.racers) < MOST_RACERS:
            worn = {part for racer in self.racers for part in racer.look}
            look = min(_FIRST_LOOKS, key=lambda one: (one.coat in worn, one.animal in worn))
            self.racers.append(racer := Racer(station, look))
            if len(self.racers) == 1:
                racer.style = self._preferences.settings.style
                self.rename(racer, self._preferences.player)

    def _others(self, racer: Racer) -> list[Racer]:
        return [one for one in self.racers if one is not racer]

    def coats_for(self, racer: Racer) -> list[Coat]:
        """Returns the coats that nobody else wears, since yarn and pieces go by colour."""
        worn = {one.look.coat for one in self._others(racer)}
        return [coat for coat in Coat if coat not in worn]

    def is_free(self, name: str, racer: Racer) -> bool:
        return name_key(name) not in {name_key(one.name) for one in self._others(racer)}

    def rename(self, racer: Racer, name: str) -> None:
        racer.name, own = name, self._preferences.wish_of(name)
        if own and (name or len(self.racers) == 1):
            coat = own.coat if own.coat in self.coats_for(racer) else racer.look.coat
            racer.look = own._replace(coat=coat)

    def keep_looks(self) -> None:
        """Save each racer's look, unless that name has chosen one before."""
        for racer in self.racers:
            if racer.name and not self._preferences.wish_of(racer.name):
                self._preferences.choose_look(racer.name, racer.look)
