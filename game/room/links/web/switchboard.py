"""The switchboard holds what the host's threads and the server's connections pass each other."""

from collections import deque
from collections.abc import Callable
from functools import cached_property
from math import inf

from msgspec import structs

from game.formats.text.clean import name_key
from game.room.links.base import MOST_WAITING, Post
from game.room.links.web.feed import Feed
from game.room.links.web.lesson_code import LessonCode, Shelf
from game.room.links.web.protocol import News, PageNews
from game.room.model.handouts import read_handout
from game.room.model.messages import Arrival, Bulletin, Line
from game.room.model.round_clock import RoundClock
from game.store.assets.shipped_words import pack_title, stored_title

_AT_WORK_SECONDS = 5.0


class Edition:
    """An edition is a post, with the code that opens it. It is encoded once for all clients."""

    def __init__(self, post: Post, code: str, host_key: str, before: "Edition | None") -> None:
        self.post, self.bulletin, self.code, self._key = post, post.bulletin, code, host_key
        work = post.handouts.get(post.bulletin.work)
        if before and work is before.post.handouts.get(before.bulletin.work):
            self.work_levels: list[str] = before.work_levels
        else:
            levels = read_handout(work).levels if work else ()
            self.work_levels = [one.name or "" for one in levels]

    @cached_property
    def for_game(self) -> bytes:
        return News(self._key, self.bulletin).encoded()

    @cached_property
    def for_page(self) -> bytes:
        bulletin = self.bulletin
        round = bulletin.round and structs.replace(bulletin.round, fingerprint="")
        runners = ((name, bulletin.runners.get(name_key(name))) for name in bulletin.pupils)
        return PageNews(
            structs.replace(bulletin, round=round, receipts={}, runners={}, channel=""),
            {name: look for name, look in runners if look},
            pack_title(bulletin.work_name),
            list(map(stored_title, self.work_levels)),
        ).encoded()


class Switchboard:
    def __init__(self, shelf: Shelf, now: Callable[[], float]) -> None:
        self.shelf, self.now, self.code = shelf, now, LessonCode(shelf)
        nothing = Post(Bulletin(), {}, {}, RoundClock(now))
        self.edition = Edition(nothing, self.code.code, shelf.signer.key, None)
        self.live: deque[Arrival] = deque(maxlen=MOST_WAITING)
        self.letters: deque[Arrival] = deque(maxlen=MOST_WAITING)
        self.lines: deque[Line] = deque(maxlen=MOST_WAITING)
        self.feed = Feed()
        self._posted_at = -inf

    @property
    def host_is_at_work(self) -> bool:
        return self.now() - self._posted_at < _AT_WORK_SECONDS

    def publish(self, post: Post) -> bool:
        """Returns whether there is anything new in it."""
        self._posted_at, before = self.now(), self.edition
        code = self.code.for_class(post.bulletin.class_id)
        if post is not before.post:
            self.edition = Edition(post, code, self.shelf.signer.key, before)
        return self.edition is not before
