"""No two pupils in a lesson have the same runner."""

from collections.abc import Sequence

from game.formats.text.clean import name_key
from game.room.model.facts import Pupil
from game.rules.looks import Look, free_look, look_by_name, read_look


class ClassLooks:
    """A pupil keeps what they were given, even if renamed, until they wish for something else."""

    def __init__(self) -> None:
        self._wishes: dict[str, Look | None] = {}
        self._given: dict[str, Look] = {}

    def deal(self, pupils: Sequence[Pupil]) -> dict[str, Look]:
        """Returns the pupils' runners, by the key of each name."""
        wishes = {one.id: read_look(one.runner) for one in pupils}
        keys = {one.id: name_key(one.name) for one in pupils}
        given = {
            id: look
            for id, look in self._given.items()
            if id in wishes and wishes[id] == self._wishes[id]
        }
        # Those who have chosen are served before those who have not.
        for id in sorted(wishes, key=lambda id: wishes[id] is None):
            if id not in given:
                given[id] = free_look(wishes[id] or look_by_name(keys[id]), set(given.values()))
        self._wishes, self._given = wishes, given
        return {keys[id]: look for id, look in given.items()}
