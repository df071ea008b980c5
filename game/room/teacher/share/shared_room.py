"""A shared room is a host with a folder: its lock, its letterbox and its sealed copies."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from math import inf
from pathlib import Path

from game.errors import MazerunError
from game.language import tr, trn
from game.room.book import upgrade
from game.room.book.database import DamagedBookError
from game.room.book.opening import Opened
from game.room.folder import LEVELS, first_failure, make_part, not_found, room_levels
from game.room.links.folder_host import FolderHostLink, last_clock
from game.room.model.messages import LessonPhase
from game.room.teacher.host import Host
from game.room.teacher.share.class_lists import FoundList, found_lists, move_lists_out
from game.room.teacher.share.host_lock import HostLock, Role
from game.room.teacher.share.launchers import place_launchers, remove_launchers
from game.room.teacher.share.own_room import own_room
from game.store.files import FileError, is_folder, reason
from game.store.levels.packs import Listing

_BROWSE_SECONDS = 3.0
_TAUGHT = "taught"
"""This memo is set once a lesson has been under way with the book."""
_RETELL_SECONDS = 300.0
"""A pupil who keeps deleting files must not be able to fill the projector with notices."""


class SharedRoom:
    """`sync`, `tend`, `keep_copies` and the link's work each have a thread."""

    def __init__(
        self,
        folder: Path,
        opened: Opened,
        now: Callable[[], float] = time.monotonic,
        carries_on: bool = False,
    ) -> None:
        self._carries_on = carries_on
        self.folder, self.book, self._copies, self._now = folder, opened.book, opened.copies, now
        self.is_shared = folder != own_room()
        """If false, pupils cannot reach the folder, and only join by address."""
        self.link = FolderHostLink(folder, self.book.signer, now)
        self.host = Host(self.book, [self.link], now)
        self.host_lock = HostLock(folder, self.book)
        self.role = Role.OPENING
        self.levels: tuple[Listing, ...] = ()
        self.found_lists: tuple[FoundList, ...] = ()
        self.launcher: Path | None = None
        self._troubles: dict[str, str] = {}
        self._told_at = self._browsed_at = self._merged_at = -inf
        self._book_is_checked = False
        self._was_taught = bool(self.book.memo(_TAUGHT))
        self._old_files_left_at = -1
        self._syncing, self._claiming, self._copying = (threading.Lock() for _ in range(3))
        self._closed = False
        self.host.note(*opened.notes)

    @property
    def trouble(self) -> str:
        return self.host.view.trouble or next(filter(None, list(self._troubles.values())), "")

    def attempt(self, step: Callable[[], None]) -> None:
        """Take one step of the slow work. Why it failed is shown until it next succeeds."""
        try:
            step()
            self._troubles[step.__qualname__] = ""
        except MazerunError as error:
            self.host.damaged |= isinstance(error, DamagedBookError)
            self._troubles[step.__qualname__] = str(error)

    def take_over(self) -> None:
        self.host_lock.insists = True

    def sync(self) -> None:
        with self._syncing:
            if self._closed:
                return
            if self.host_lock.role is Role.HOSTING and self.role is not Role.HOSTING:
                self._start()
            self.role = self.host_lock.role
            if self.role is Role.HOSTING:
                self.host.sync()

    def _start(self) -> None:
        self.host.start(
            self.host_lock.interrupted or self._carries_on,
            last_clock(self.folder, self.book.signer.key),
        )
        self.link.term = self.host_lock.own.term

    def tend(self) -> None:
        with self._claiming:
            if self._closed:
                return
            self._make_folder()
            before = self.host_lock.role
            if self.host_lock.insists:
                # The other host may have sealed more since this one opened.
                with self._copying:
                    self._copies.merge()
            self.host_lock.tend()
        if self.host_lock.role is not Role.HOSTING:
            self.link.stop()
        elif before is Role.HOSTING and self._now() - self._browsed_at >= _BROWSE_SECONDS:
            self._browsed_at = self._now()
            self._browse()

    def _make_folder(self) -> None:
        if is_folder(self.folder):
            return
        opening = self.host_lock.role is Role.OPENING
        try:
            self.folder.mkdir(parents=opening)
        except OSError as error:
            if not opening:
                raise not_found(self.folder) from None
            raise FileError(
                tr(
                    "cannot make the folder {folder} ({reason})",
                    folder=self.folder,
                    reason=reason(error),
                )
            ) from None

    def _browse(self) -> None:
        host, folder = self.host, self.folder
        if why := first_failure(lambda: move_lists_out(folder)):
            host.note(tr("A class list is still in the room: {why}", why=why))
        self.found_lists, self.levels = found_lists(folder), room_levels(folder)
        make_part(folder / LEVELS)
        if remove_launchers(folder):
            host.note(tr("A launcher was taken out of the room, since pupils could change it."))
        with suppress(MazerunError):
            if self.is_shared:
                self.launcher = self.launcher or place_launchers(folder, self.book)
        # With the old bulletin gone, a game that has not been updated says so.
        with suppress(MazerunError):
            upgrade.move_old_files(self.book, folder, ("bulletin.jsonl", "feed.jsonl"))
        self._tell_of_mending()
        if upgrade.has_old_files(folder) and not self.book.memo(upgrade.UPGRADING):
            host.note(
                tr(
                    "Unsigned runs were put in the room, and do not count. "
                    "Is every computer updated?"
                )
            )

    def _tell_of_mending(self) -> None:
        if self.host_lock.mended or self.link.mended:
            self.host_lock.mended = self.link.mended = False
            if self._now() - self._told_at >= _RETELL_SECONDS:
                self._told_at = self._now()
                text = tr(
                    "Files in the room were deleted or changed, and were put back. "
                    "No result has changed."
                )
                self.host.note(text, again=True)

    def keep_copies(self) -> None:
        with self._copying:
            if self._closed or self.role is not Role.HOSTING:
                return
            copies = self._copies
            if self._now() - self._merged_at >= _BROWSE_SECONDS:
                copies.merge()
                self._merged_at = self._now()
                self._check_book()
            copies.check_some()
            copies.write()
            self._tell_of_copies()
            self._let_old_files_go()

    def _check_book(self) -> None:
        if not self._book_is_checked:
            self.book.check()
            self._book_is_checked = True

    def _tell_of_copies(self) -> None:
        copies = self._copies
        if copies.newer_password:
            raise MazerunError(
                tr(
                    "The password was changed on another computer. "
                    "Close the room and host it again."
                )
            )
        if copies.lost:
            self.host.note(
                tr("Sealed copies were deleted or damaged, and were written again from the book.")
            )
        if count := len(copies.unusable):
            self.host.note(
                trn(
                    "{count} sealed copy cannot be opened. "
                    "If a lesson is missing, host the room on the computer that it was held on.",
                    "{count} sealed copies cannot be opened. "
                    "If a lesson is missing, host the room on the computer that it was held on.",
                    count,
                )
            )

    def _let_old_files_go(self) -> None:
        """They go once a lesson under the book has ended, and every fact has been sealed."""
        book, ended = self.book, self.host.lessons_ended
        if self.host.view.phase is LessonPhase.ON:
            book.keep_memo(_TAUGHT, True)
        if (ended or self._was_taught) and ended != self._old_files_left_at:
            upgrade.take_in_late_rounds(book, self.folder)
            self._copies.write()
            self._old_files_left_at = ended
            if upgrade.has_old_files(self.folder):
                # A list among them has to be found first, to be offered to the teacher.
                why = first_failure(
                    lambda: move_lists_out(self.folder),
                    lambda: upgrade.move_old_files(book, self.folder),
                )
                where = upgrade.old_files_folder(book)
                self.host.note(
                    why or tr("The room's old files were moved to {folder}.", folder=where)
                )
            book.keep_memo(upgrade.UPGRADING, "")

    def close(self) -> None:
        """Each step waits for its own thread, so nothing is written once this has returned."""
        self._closed = True
        hosting = self.role is self.host_lock.role is Role.HOSTING
        with self._syncing, suppress(MazerunError):
            if hosting and not self.host.damaged:
                self.host.finish()
        with suppress(MazerunError):
            self.link.tend(closing=True)
        self.link.stop()
        with self._copying, suppress(MazerunError):
            if hosting and not self.host.damaged:
                self._copies.write()
        with self._claiming, suppress(MazerunError):
            self.host_lock.give_up()
        self.book.close()
