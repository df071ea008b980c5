"""A pupil's game follows the bulletin, and fetches what it names."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import inf
from pathlib import Path

from game.errors import MazerunError
from game.language import tr
from game.room.bulletin import Bulletin, BulletinReader, LessonPhase
from game.room.facts import RoundFile, lesson_folder, read_fact, round_name
from game.room.folder import FIRST_CLASS, FIRST_LESSON, ROOM_FILE, is_room, require_folder
from game.room.format_1 import read_old_room
from game.room.roster import find_roster
from game.room.set_work import Work, work_listings, work_path
from game.store.files import FileError
from game.store.packs import Listing

OUT_OF_SIGHT_SECONDS = 15
_HOSTLESS_SECONDS = 2.0
_PATIENCE = 5.0
"""How long a host may be silent before its pupils carry on without it."""


@dataclass(frozen=True)
class News:
    """The lesson as it was last seen."""

    bulletin: Bulletin = field(default_factory=Bulletin)
    round_file: RoundFile | None = None
    work: Work | None = None
    work_levels: tuple[Listing, ...] = ()
    is_room: bool = False
    hosted: bool = False
    """Whether a host is at work now."""
    trouble: str = ""
    """Why the room cannot be reached."""
    missing: str = ""
    """Why the round or the set work cannot be fetched."""


class Listener:
    def __init__(self, room: Path, now: Callable[[], float]) -> None:
        self._room, self._now = room, now
        self._reader = BulletinReader(room)
        self.news = News()
        self._seen_at = now()
        self._ends_at = inf
        self._hostless_at = -inf

    @property
    def out_of_sight(self) -> bool:
        """It may be asked while `listen` hangs."""
        return self._now() - self._seen_at > OUT_OF_SIGHT_SECONDS

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._ends_at - self._now())

    def listen(self) -> None:
        news, now = self.news, self._now()
        try:
            news = self._fetch(self._read(now))
            news = replace(news, hosted=now - self._reader.beaten_at < _PATIENCE)
        except MazerunError as error:
            news = replace(news, hosted=False, trouble=str(error))
        self.news = news

    def _read(self, now: float) -> News:
        before = self._reader.beat
        try:
            whole = self._reader.read(now)
        except FileError:
            if self._reader.bulletin:
                require_folder(self._room)
                raise
            return self._read_without_bulletin(now)
        beat, bulletin = self._reader.beat, self._reader.bulletin
        if not (whole and beat and bulletin):
            return self.news
        self._seen_at = now
        if beat != before:
            self._ends_at = inf if beat.seconds_left is None else now + beat.seconds_left
        return replace(self.news, bulletin=bulletin, is_room=True, trouble="")

    def _read_without_bulletin(self, now: float) -> News:
        """A plain folder, or a room in format 1, takes runs as release 1.0 did."""
        if now - self._hostless_at < _HOSTLESS_SECONDS:
            return self.news
        self._hostless_at = now
        require_folder(self._room)
        old, hosted = read_old_room(self._room), is_room(self._room)
        if self.news.is_room and not hosted:
            raise FileError(
                tr("{file} is missing from {folder}", file=ROOM_FILE, folder=self._room)
            )
        self._seen_at = now
        if hosted and not old:
            return News(is_room=True)
        roster: tuple[str, ...] = ()
        # A roster that cannot be read is the teacher's to mend, and the host says so.
        with suppress(MazerunError):
            roster = find_roster(self._room, FIRST_CLASS).names
        latest = old.rounds[-1] if old and old.rounds else None
        bulletin = Bulletin(
            format=1,
            phase=LessonPhase.ON,
            class_id=FIRST_CLASS,
            lesson=FIRST_LESSON,
            round=latest.round if latest else None,
            roster=roster,
        )
        return News(bulletin, latest, is_room=hosted)

    def _fetch(self, news: News) -> News:
        """A round or a pack whose file cannot be read yet does not hold up the rest."""
        news = replace(news, missing="")
        for fetch in (self._fetch_round, self._fetch_work):
            try:
                news = fetch(news)
            except MazerunError as error:
                news = replace(news, missing=str(error))
        return news

    def _fetch_round(self, news: News) -> News:
        bulletin, round = news.bulletin, news.bulletin.round
        if not round or (news.round_file and news.round_file.round.id == round.id):
            return news
        folder = lesson_folder(
            self._room, bulletin.class_id, bulletin.lesson_number, bulletin.lesson
        )
        return replace(news, round_file=read_fact(folder / round_name(round), RoundFile))

    def _fetch_work(self, news: News) -> News:
        bulletin = news.bulletin
        if not bulletin.work:
            return replace(news, work=None, work_levels=())
        if news.work and news.work.id == bulletin.work:
            return news
        path = work_path(self._room, bulletin.class_id, bulletin.work)
        work = read_fact(path, Work)
        return replace(news, work=work, work_levels=work_listings(work, path))

    def close(self) -> None:
        self._reader.close()
