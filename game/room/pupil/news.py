"""A pupil's game follows the host, and fetches what the bulletin names."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from math import inf
from pathlib import Path

from game.errors import MazerunError
from game.formats.level.reader import LevelFile
from game.formats.level.strict import StrictLevel, from_strict
from game.room.links.base import Heard, PupilLink
from game.room.model.handouts import Handout, read_handout
from game.room.model.messages import Bulletin, Note
from game.store.levels.packs import Listing, Pack, Place

_PATIENCE = 5.0
"""A host that has been silent for this long is no longer heard."""


@dataclass(frozen=True)
class News:
    """This is the lesson as it was last seen."""

    host: str = ""
    """It is the host's key, and empty if the room has never been hosted."""
    bulletin: Bulletin = field(default_factory=Bulletin)
    note: Note | None = None
    round_id: str = ""
    round_level: Handout | None = None
    """These two are of the latest round whose maze has been fetched."""
    work_id: str = ""
    work_levels: tuple[Listing, ...] = ()
    trouble: str = ""
    """It says why the room cannot be reached."""
    missing: str = ""
    """It says why the round or the set work cannot be fetched."""


class NewsReader:
    """Every duration comes from the host, or from a clock that nobody can set."""

    def __init__(self, link: PupilLink, now: Callable[[], float]) -> None:
        self._link, self._now = link, now
        self.news = News()
        self._heard: Heard | None = None

    @property
    def hosted(self) -> bool:
        """It says whether a host is at work now, and may be asked while `listen` hangs."""
        return self._heard is not None and self._now() - self._heard.at < _PATIENCE

    @property
    def elapsed(self) -> float:
        """This is what the round's clock shows."""
        if not (heard := self._heard):
            return 0
        return heard.elapsed + (self._now() - heard.at if heard.running and self.hosted else 0)

    @property
    def seconds_left(self) -> float:
        round = self.news.bulletin.round
        return max(0.0, round.seconds - self.elapsed) if round and round.seconds else inf

    def listen(self) -> None:
        try:
            heard = self._link.listen()
        except MazerunError as error:
            self.news = replace(self.news, trouble=str(error))
            return
        news = replace(self.news, trouble="", missing="")
        if heard:
            news = replace(news, host=heard.host, bulletin=heard.bulletin, note=heard.note)
        # A round or a pack that cannot be fetched yet does not hold up the rest.
        for fetch in (self._with_round, self._with_work):
            try:
                news = fetch(news)
            except MazerunError as error:
                news = replace(news, missing=str(error))
        self._heard, self.news = heard, news

    def _with_round(self, news: News) -> News:
        round = news.bulletin.round
        if not round or round.id == news.round_id:
            return news
        return replace(
            news, round_id=round.id, round_level=read_handout(self._link.fetch(round.id))
        )

    def _with_work(self, news: News) -> News:
        id = news.bulletin.work
        if id == news.work_id:
            return news
        levels = read_handout(self._link.fetch(id)).levels if id else ()
        listings = work_listings(id, news.bulletin.work_name, levels)
        return replace(news, work_id=id, work_levels=listings)


def work_listings(id: str, name: str, levels: Sequence[StrictLevel]) -> tuple[Listing, ...]:
    pack = Pack(Place.SET_WORK, (name,))
    return tuple(
        Listing(f"{id}/{number}", pack, Path(id), partial(_open, level))
        for number, level in enumerate(levels)
    )


def _open(level: StrictLevel, _: Path) -> LevelFile:
    return LevelFile(from_strict(level))
