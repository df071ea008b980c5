"""A log-in remembers the classes that each name has joined, since namesakes may share it."""

from collections.abc import Callable, Mapping

from game.formats.text.clean import digest, name_key
from game.room.pupil.identity import Known
from game.room.pupil.pupil_game import PupilGame

_MOST_REMEMBERED = 6


class ClassMemory:
    """The setting has a tag for each class in the order of joining, with spaces between."""

    def __init__(
        self, place: str, pupil: PupilGame, setting: Callable[[], Mapping[str, str]]
    ) -> None:
        self._place, self._pupil, self._setting = place, pupil, setting

    @property
    def _tag(self) -> str:
        news = self._pupil.news
        return digest(f"{news.host}:{news.bulletin.class_id}")

    def _tags_of(self, name: str) -> list[str]:
        """Returns the name's tags. Older ones were made from the room's path, not its key."""
        by_path = digest(f"{self._place}:{self._pupil.news.bulletin.class_id}")
        return self._setting().get(name_key(name), "").replace(by_path, self._tag).split()

    def known(self, name: str) -> Known:
        """A name that has gone back to an earlier class is two pupils, and so is asked about."""
        tags = self._tags_of(name)
        if not (tags and self._pupil.news.bulletin.class_id):
            return Known.NOT_AT_ALL
        has_moved_on = tags[-1] == self._tag and len(set(tags)) == len(tags)
        return Known.HERE if has_moved_on else Known.ELSEWHERE

    def has_been_elsewhere(self, name: str) -> bool:
        """Says whether the name has joined another class, so its records may be a namesake's."""
        return bool(self._pupil.news.bulletin.class_id) and bool(
            {*self._tags_of(name)} - {self._tag}
        )

    def after_joining(self, name: str) -> dict[str, str]:
        """Returns the setting as it is once this name has joined the class."""
        tags = self._tags_of(name)
        tags += [self._tag] if tags[-1:] != [self._tag] else []
        return {**self._setting(), name_key(name): " ".join(tags[-_MOST_REMEMBERED:])}
