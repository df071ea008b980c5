"""The teacher's side of a room. All that it knows is in the folder, so it can be restarted."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from math import inf
from pathlib import Path
from typing import Any

from game.errors import MazerunError
from game.formats.text.clean import name_key, natural
from game.language import tr
from game.maze.maze import Maze
from game.room.bulletin import BulletinWriter, LessonPhase
from game.room.claim import Claim
from game.room.facts import RoundKind, SchoolClass
from game.room.folder import (
    NO_LESSON,
    check_fits,
    first_failure,
    make_part,
    names_in,
    part_of,
    room_levels,
)
from game.room.host_view import HostView, Role
from game.room.launchers import write_launchers
from game.room.register import Register, new_lesson
from game.room.relay import Relay
from game.room.roster import Roster, find_roster
from game.room.round_clock import RoundClock
from game.room.sent_levels import sent_among
from game.room.set_work import Work
from game.room.sitting import Sitting
from game.room.standings import totals
from game.store.files import FileError, is_folder, reason

_BROWSE_SECONDS = 3.0


class Host:
    """Any thread may ask for a change. `sync` makes it, once the folder can be reached."""

    _sitting: Sitting
    _register: Register

    def __init__(self, folder: Path, now: Callable[[], float] = time.monotonic) -> None:
        self.folder, self._now = folder, now
        self.relay = Relay(folder)
        self.clock = RoundClock(now)
        self._changes: deque[Callable[[], None]] = deque()
        self._unsaved = False
        self._claim = Claim(folder)
        self._bulletin = BulletinWriter(folder)
        self._browsed_at = -inf
        self._view = HostView()

    @property
    def unsaved(self) -> bool:
        return bool(self._changes) or self._unsaved

    def take_over(self) -> None:
        self._claim.insists = True

    def carry_on(self) -> None:
        def change() -> None:
            self._sitting.change_lesson(
                over=False, date=self._sitting.lesson.date or date.today().isoformat()
            )
            self._set(phase=LessonPhase.ON)

        self._changes.append(change)

    def begin_lesson(self, class_id: str) -> None:
        def change() -> None:
            self._begin(
                next(
                    (one for one in self._classes() if one.id == class_id),
                    self._sitting.school_class,
                )
            )

        self._changes.append(change)

    def add_class(self, name: str) -> None:
        def change() -> None:
            current = self._sitting.school_class
            if current.name or current.pupils or self._sitting.lesson.rounds:
                self._begin(self._register.new_class(name))
            else:
                # A new room's first class, which has only been waiting for its name.
                self._sitting.change_class(name=name)
                self._begin(self._sitting.school_class)

        self._changes.append(change)

    def rename_class(self, name: str) -> None:
        self._changes.append(lambda: self._sitting.change_class(name=name))

    def end_lesson(self) -> None:
        def change() -> None:
            self._sitting.change_lesson(over=True)
            self._set(phase=LessonPhase.OVER, eyes_up=False)

        self.end_round()
        self._changes.append(change)

    def start_round(self, maze: Maze, kind: RoundKind, seconds: int = 0) -> None:
        def change() -> None:
            self._sitting.add_round(maze, kind, seconds)
            self.clock = RoundClock(self._now)
            self._set(phase=LessonPhase.ON, eyes_up=False)

        check_fits(maze.level)
        self._changes.append(change)

    def end_round(self) -> None:
        self._changes.append(lambda: self._change_round(open=False))

    def reopen_round(self) -> None:
        def change() -> None:
            # One whose time had run out stays open until the teacher ends it.
            if self.clock.left(self._sitting.lesson.latest) == 0:
                self._change_round(seconds=0)
            self._change_round(open=True)

        self.carry_on()
        self._changes.append(change)

    def call_eyes_up(self, eyes_up: bool) -> None:
        self._changes.append(lambda: self._set(eyes_up=eyes_up))

    def set_work(self, work: Work | None) -> None:
        self._changes.append(lambda: self._sitting.set_work(work))

    def hide_name(self, name: str, hidden: bool) -> None:
        self._changes.append(lambda: self._hide("hidden_names", name_key(name), hidden))

    def hide_run(self, key: str, hidden: bool) -> None:
        self._changes.append(lambda: self._hide("hidden_runs", key, hidden))

    def _hide(self, field: str, key: str, hidden: bool) -> None:
        keys = set(getattr(self._sitting.school_class, field)) - {key}
        self._sitting.change_class(**{field: tuple(sorted(keys | {key} if hidden else keys))})

    def _change_round(self, **changes: object) -> None:
        self._sitting.lesson = self._sitting.lesson.with_latest(**changes)

    def _set(self, **changes: Any) -> None:
        self._view = replace(self._view, **changes)

    def _note(self, *notes: str) -> None:
        self._set(notes=tuple(dict.fromkeys([*self._view.notes, *notes])))

    def _classes(self) -> tuple[SchoolClass, ...]:
        current = self._sitting.school_class
        known = {one.id: one for one in (*self._view.classes, current)}
        return tuple(sorted(known.values(), key=lambda one: natural(one.name)))

    def _begin(self, school_class: SchoolClass) -> None:
        """A lesson in which nothing has happened is used again."""
        self._change_round(open=False)
        self._sitting.save()
        left = part_of(self.folder, "live", self._sitting.lesson.id)
        lesson = self._register.latest_lesson(school_class.id)
        used = any(
            names_in(part_of(self.folder, part, lesson.id), ".json") for part in ("runs", "players")
        )
        if used or lesson.rounds:
            lesson = new_lesson(lesson.number + 1)
        self._set(classes=self._classes(), phase=LessonPhase.ON, eyes_up=False, roster=Roster())
        self._sitting, self._browsed_at = Sitting(self.folder, school_class, lesson), -inf
        self._sitting.change_lesson(over=False, date=date.today().isoformat())
        self._note(*self._sitting.recall())
        if left != part_of(self.folder, "live", lesson.id):
            self.relay.stop()
            _clear_away(left)

    def sync(self) -> HostView:
        try:
            if self._is_host():
                self._take_changes()
                self._publish()
                trouble = first_failure(self._sitting.read, self._browse, self._publish)
                self._set(trouble=trouble)
            else:
                self._fall_silent("")
        except MazerunError as error:
            self._fall_silent(str(error))
        self._set(role=self._claim.role)
        return self._view

    def beat(self, closing: bool = False) -> None:
        """Apart from `sync`, which may be busy for long."""
        self._bulletin.beat(self.clock.left(self._view.lesson.latest), closing)

    def close(self) -> None:
        """A `sync` may still be under way, so each part stays closed whatever it is asked."""
        self._claim.give_up()
        self.beat(closing=True)
        self.relay.close()

    def _fall_silent(self, trouble: str) -> None:
        self._bulletin.fall_silent()
        self.relay.stop()
        # Pupils carry on when their host falls silent, so the projector does too.
        self._set(trouble=trouble, eyes_up=False)

    def _is_host(self) -> bool:
        if self._claim.role is Role.HOSTING:
            self._claim.check()
        elif self._claim.may_host(self._now()):
            self._open()
        return self._claim.role is Role.HOSTING

    def _open(self) -> None:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise FileError(
                tr(
                    "cannot make the folder {folder} ({reason})",
                    folder=self.folder,
                    reason=reason(error),
                )
            ) from None
        self._register = register = Register(self.folder)
        register.upgrade()
        classes = register.classes()
        current = register.current_class(classes)
        self._sitting = Sitting(self.folder, current, register.latest_lesson(current.id))
        self._claim.take(current.id)
        round, beat = self._sitting.lesson.open_round, self._claim.last_host.beat
        left = beat.seconds_left if beat else None
        self.clock = RoundClock(
            self._now, round.seconds - left if round and left is not None else 0
        )
        self._set(
            classes=tuple(classes),
            phase=LessonPhase.ON
            if round and not self._claim.last_host_closed
            else LessonPhase.CHOOSING,
        )
        register.notes += self._sitting.recall()
        if self._sitting.lesson.rounds and not is_folder(self._sitting.runs.folder):
            register.notes.append(
                tr(
                    "The folder of runs was deleted, and the points of its rounds with it. "
                    "Restore it from a copy if you can."
                )
            )
        make_part(self.folder, "levels")
        make_part(self.folder, "runs", NO_LESSON)
        # A launcher that a pupil has open cannot be replaced on Windows, and need not be.
        with suppress(MazerunError):
            write_launchers(self.folder)

    def _take_changes(self) -> None:
        while self._changes:
            self._unsaved = True
            self._changes[0]()
            self._changes.popleft()
        sitting = self._sitting
        if self.clock.left(sitting.lesson.open_round) == 0:
            self._change_round(open=False)
        paused = self._view.eyes_up or self._view.phase is LessonPhase.CHOOSING
        self.clock.run(bool(sitting.lesson.open_round) and not paused)
        if sitting.mend_folders():
            self._note(tr("The folder of runs was deleted. This lesson's runs were put back."))
        sitting.save()
        self._claim.renew(sitting.school_class.id)
        self._unsaved = False
        self._note(*self._register.notes)

    def _browse(self) -> None:
        if self._now() - self._browsed_at >= _BROWSE_SECONDS:
            self._browsed_at = self._now()
            self._set(levels=room_levels(self.folder))
            try:
                self._set(roster=find_roster(self.folder, self._sitting.school_class.id))
            except MazerunError as error:
                self._set(roster=Roster(note=str(error)))
            self._bulletin.check()
            # Pupils choose their runners between rounds, when a slow file holds up no result.
            self._sitting.attendance.refresh(changes=not self._sitting.lesson.open_round)

    def _publish(self) -> None:
        sitting = self._sitting
        sitting.rank()
        lesson, total = sitting.lesson, sitting.runs.total or 0
        self._set(
            classes=self._classes(),
            school_class=sitting.school_class,
            lesson=lesson,
            players=sitting.players,
            seats=sitting.attendance.seats(),
            looks=sitting.looks.given,
            sent=len(sent_among(sitting.runs.other_files, sitting.school_class)),
            results=sitting.runs.results,
            standings=sitting.standings[-1]
            if lesson.rounds and sitting.runs.first_are_read
            else None,
            home=sitting.home,
            hidden_tries=sitting.hidden_tries,
            totals=tuple(totals(sitting.standings)) if sitting.is_read else None,
            read=(total - len(sitting.runs.backlog), total),
            skipped=sitting.runs.skipped,
        )
        self.relay.follow(lesson.id, lesson.latest.id if lesson.latest else "")
        self._bulletin.post(self._view.bulletin(self.relay.feed_id), self.clock.left(lesson.latest))


def _clear_away(live: Path) -> None:
    """The live files of a lesson that is over. Those that are still held open can stay."""
    for name in names_in(live, ".jsonl"):
        with suppress(OSError):
            (live / name).unlink()
    if live.name != "live":
        with suppress(OSError):
            live.rmdir()
