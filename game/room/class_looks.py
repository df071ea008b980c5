"""No two pupils in a lesson have the same runner."""

from collections.abc import Mapping

from game.rules.looks import Look, free_look, look_by_name


class ClassLooks:
    """A pupil keeps what they were given until they wish for something else."""

    def __init__(self) -> None:
        self._wishes: dict[str, Look | None] = {}
        self.given: dict[str, Look] = {}
        """By the key of each name."""

    def hear(self, wishes: Mapping[str, Look | None]) -> None:
        given = {
            key: look
            for key, look in self.given.items()
            if key in wishes and wishes[key] == self._wishes[key]
        }
        # Those who have chosen are served before those who have not.
        for key in sorted(wishes, key=lambda key: wishes[key] is None):
            if key not in given:
                given[key] = free_look(wishes[key] or look_by_name(key), set(given.values()))
        self._wishes, self.given = dict(wishes), given
