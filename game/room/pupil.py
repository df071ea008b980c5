"""A pupil's side of a room."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from math import inf
from pathlib import Path

from game.errors import MazerunError
from game.formats.replay_file import read_replay
from game.formats.text.clean import digest, name_key
from game.formats.versioned_json import write_stored
from game.language import tr
from game.maze.maze import Maze
from game.room.bulletin import Bulletin
from game.room.facts import Presence, RoundFile, read_fact
from game.room.folder import (
    FIRST_LESSON,
    MAX_ROOM_FILE,
    NO_LESSON,
    first_failure,
    is_room,
    make_part,
    part_of,
    room_levels,
)
from game.room.listener import Listener, News
from game.room.live_lines import FEED_FILE, Line, Sender, Tail, drain
from game.room.live_runners import CLASSMATE_DELAY, LiveRace
from game.room.outbox import Outbox
from game.room.seat import Naming, Seat, belongs, seat_id
from game.room.verified_runs import NO_NAME
from game.rules.looks import Look
from game.rules.replay import Replay
from game.rules.run import Run
from game.store.files import read_file, stamp_at, unique_id, write_file
from game.store.packs import Listing

_BROWSE_SECONDS = 5.0
_WATCH_SECONDS = 20.0
_MOST_WAITING = 5000


class Pupil:
    """`pulse` is quick and goes through held files. `sync` opens files, and may be slow."""

    # Unlike the monotonic clock, this one runs on while the computer sleeps.
    def __init__(self, folder: Path, now: Callable[[], float] = time.time) -> None:
        self.folder, self._now = folder, now
        self.listener = Listener(folder, now)
        self.outbox = Outbox(folder)
        self.seat = Seat(seat_id())
        self.levels: tuple[Listing, ...] = ()
        self.wish: Look | None = None
        """The runner that the player has chosen."""
        self.waiting = 0
        self.trouble = ""
        self._watched_at = -inf
        """When classmates were last on the screen. Otherwise the feed is not worth reading."""
        self._race: LiveRace | None = None
        self.heard: deque[Line] = deque(maxlen=_MOST_WAITING)
        self._lessons: dict[str, str] = {}
        """The lesson of each round that has been seen."""
        self._announced: tuple[str, Presence] | None = None
        self._browsed_at = -inf
        self._sender: tuple[str, Sender] | None = None
        self._feed: tuple[str, Tail] | None = None

    @property
    def news(self) -> News:
        return self.listener.news

    @property
    def naming(self) -> Naming:
        return self.seat.naming(self.news)

    def sit_down(self, player: str, sure: bool = False) -> None:
        again = name_key(player) == name_key(self.seat.player) and self.naming is Naming.JOINED
        if not again:
            self.seat = Seat(self.seat.id, player, sure)

    def lesson_for(self, replay: Replay) -> str:
        bulletin = self.news.bulletin
        if replay.round:
            return self._lessons.get(replay.round, bulletin.lesson or FIRST_LESSON)
        if self.naming is Naming.JOINED:
            return bulletin.lesson
        if self.naming is Naming.UNASKED and (
            bulletin.format == 1 or belongs(replay.player, bulletin)
        ):
            return bulletin.lesson
        return self.seat.lesson if self.naming is Naming.WAITING and self.seat.lesson else NO_LESSON

    def show(self, attempt: str, round_id: str, run: Run) -> None:
        if sender := self._sender:
            sender[1].show(attempt, self.seat.player or NO_NAME, round_id, run)

    def classmates(self, maze: Maze, now: float) -> LiveRace | None:
        bulletin = self.news.bulletin
        if not bulletin.round:
            return None
        if not self._race or self._race.round_id != bulletin.round.id:
            self._race = LiveRace(bulletin.round.id, maze, CLASSMATE_DELAY)
        self._watched_at = self._now()
        unwanted = {name_key(self.seat.player), *bulletin.hidden}
        self._race.hear(
            (one for one in drain(self.heard) if name_key(one.player) not in unwanted), now
        )
        for key in unwanted:
            self._race.runners.pop(key, None)
        self._race.play(now)
        return self._race

    def fetch_leader(self) -> tuple[RoundFile, Replay]:
        news = self.news
        if not (news.round_file and news.bulletin.ranks):
            raise MazerunError(tr("nobody has finished this round yet"))
        path = (
            part_of(self.folder, "runs", news.bulletin.lesson)
            / Path(news.bulletin.ranks[0].file).name
        )
        return news.round_file, read_replay(read_file(path, MAX_ROOM_FILE))

    def pulse(self) -> None:
        self.listener.listen()
        seat, bulletin = self.seat, self.news.bulletin
        if bulletin.round:
            self._lessons[bulletin.round.id] = bulletin.lesson
        if seat.naming(self.news) is Naming.JOINED:
            seat.class_id, seat.lesson = bulletin.class_id, bulletin.lesson
        # What is live is only for show, and its troubles are nobody's.
        with suppress(MazerunError):
            self._send(seat, bulletin)
        with suppress(MazerunError):
            self._watch(bulletin)

    def _send(self, seat: Seat, bulletin: Bulletin) -> None:
        if self.news.trouble and self._sender:
            self._sender[1].close()
        elif bulletin.feed and seat.naming(self.news) is Naming.JOINED:
            if not self._sender or self._sender[0] != seat.lesson:
                self._close_sender()
                path = part_of(self.folder, "live", seat.lesson) / f"{unique_id()}.jsonl"
                self._sender = seat.lesson, Sender(path)
            self._sender[1].send(seat.player, self._now())

    def _watch(self, bulletin: Bulletin) -> None:
        if self._feed and (self._feed[0] != bulletin.feed or self.news.trouble):
            self._feed[1].file.close()
        if self._now() - self._watched_at < _WATCH_SECONDS and bulletin.feed:
            if not self._feed or self._feed[0] != bulletin.feed:
                self._feed = bulletin.feed, Tail(self.folder / FEED_FILE)
            tail = self._feed[1]
            self.heard += tail.read()
            while tail.behind and len(self.heard) < _MOST_WAITING // 2:
                if not (lines := tail.read()):
                    break
                self.heard += lines

    def sync(self) -> None:
        self.trouble = first_failure(
            self._announce, lambda: self.outbox.deliver(self.news.is_room), self._browse
        )
        self.waiting = self.outbox.count()

    def _announce(self) -> None:
        seat, lesson = self.seat, self.news.bulletin.lesson
        if seat.naming(self.news) is not Naming.JOINED or self.news.trouble:
            return
        presence = seat.presence(self.wish)
        known = seat.id in self.news.bulletin.seats.get(name_key(seat.player), ())
        name = f"{digest(name_key(seat.player) + seat.id)}.json"
        path = part_of(self.folder, "players", lesson) / name
        # Until the host confirms it, the file may have been deleted with its folder.
        if self._announced == (lesson, presence) and (known or stamp_at(path)):
            return
        if self.news.is_room and not is_room(self.folder):
            return
        with suppress(MazerunError):
            seat.tried = tuple(dict.fromkeys([*read_fact(path, Presence).tried, *seat.tried]))
        make_part(self.folder, "players", lesson)
        write_file(path, write_stored(presence := seat.presence(self.wish)), make_folders=False)
        self._announced = lesson, presence

    def _browse(self) -> None:
        if self._now() - self._browsed_at >= _BROWSE_SECONDS:
            self._browsed_at = self._now()
            self.levels = room_levels(self.folder)

    def _close_sender(self) -> None:
        if self._sender:
            self._sender[1].close()

    def close(self) -> None:
        self.listener.close()
        self._close_sender()
        if self._feed:
            self._feed[1].file.close()
