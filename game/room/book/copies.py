"""The room's sealed copies are kept in step with the book, in both directions."""

from contextlib import suppress
from pathlib import Path

from game.errors import MazerunError
from game.formats.versioned_json import NewerVersionError
from game.language import tr
from game.maze.generate.build import Report
from game.room.book.database import Book
from game.room.book.sealing import ENDING, new_copy_name, read_copy, seal, unseal
from game.room.folder import SEALED, make_part, names_in, remove, require_folder
from game.room.model.facts import Fact
from game.store.files import FileError, Stamp, cannot_use, stamp_at, write_file

_MOST_FACTS = 200
"""A fuller copy is not written again for each new result."""
_MOST_BYTES = 16 * 1024 * 1024
_CHECKS_A_TURN = 4


class SealedCopies:
    """Each fact's row names one copy that holds it. A fact with none is sealed at the next turn."""

    def __init__(self, book: Book, room: Path) -> None:
        self._book, self._room, self._folder = book, room, room / SEALED
        self.lost = 0
        """This many copies have gone missing or been damaged, with facts that no other holds."""
        self.newer_password = 0
        """This is the number of a password that was set on another computer, if one was."""
        self._unusable: dict[str, Stamp | None] = {}
        self._checked: dict[str, Stamp | None] = {}
        """These were read or written since the start, the one to look at next first."""

    def _known(self) -> dict[str, bool]:
        return dict(self._book.ask("SELECT name, outdated FROM copies"))

    def merge(self, report: Report = lambda _: None) -> None:
        """Take in every copy that the book has not seen. It writes nothing in the room."""
        names, known = set(names_in(self._folder, ENDING)), self._known()
        if not names:
            require_folder(self._room)
        missing = known.keys() - names
        for name in missing:
            self._forget(name)
        new = sorted(names - known.keys())
        replaced = False
        for done, name in enumerate(new):
            report(done / len(new))
            if name not in self._unusable or self._unusable[name] != stamp_at(self._folder / name):
                replaced |= self._take_in(name)
        # Another host replaces copies with new ones, and that is no loss.
        if not replaced:
            self.lost += sum(not known[name] for name in missing)

    def _forget(self, name: str) -> None:
        self._checked.pop(name, None)
        with self._book.writing() as db:
            db.execute("UPDATE facts SET copy = NULL WHERE copy = ?", [name])
            db.execute("DELETE FROM copies WHERE name = ?", [name])

    def _take_in(self, name: str) -> bool:
        """Returns whether it is this room's, opens, and holds all that the book expects of it."""
        book, stamp = self._book, stamp_at(self._folder / name)
        try:
            _, copy = read_copy(self._folder / name, book.signer.key)
        except NewerVersionError as error:
            raise type(error)(cannot_use(name, error)) from None
        except MazerunError as error:
            # One that is locked, or on a share that hiccuped, is worth another try.
            self._unusable[name] = None if isinstance(error, FileError) else stamp
            return False
        current = book.keys.passwords[-1]
        if not (contents := unseal(copy, book.keys.passwords)):
            self._unusable[name] = stamp
            if copy.password_number >= current.number:
                self.newer_password = max(self.newer_password, copy.password_number)
            return False
        if (keys := book.keys.with_passwords(*contents.keys.passwords)) != book.keys:
            book.change_keys(keys)
        has_gone = book.add(contents.facts, contents.files, name, durable=False)
        if has_gone or copy.salt != current.salt:
            with book.writing() as db:
                db.execute("UPDATE copies SET outdated = 1 WHERE name = ?", [name])
        self._checked[name] = stamp
        # A whole copy may still be another one, which was saved over it.
        expected = book.ask("SELECT id FROM facts WHERE copy = ?", name)
        return {id for (id,) in expected} <= {fact.id for fact in contents.facts}

    @property
    def unusable(self) -> list[str]:
        """These copies are of this room by their names, and cannot be opened."""
        own = (name for name in self._unusable if name.startswith(self._book.id))
        return [name for name in own if name not in self._checked and stamp_at(self._folder / name)]

    def check_some(self) -> None:
        """Each copy is read once after the start, and from then on whenever it has changed."""
        unread = [name for name in self._known() if name not in self._checked]
        for name in [*unread, *self._checked][:_CHECKS_A_TURN]:
            stamp = self._checked.pop(name, None)
            if stamp and stamp == stamp_at(self._folder / name):
                self._checked[name] = stamp
            elif stamp_at(self._folder / name) and not self._take_in(name):
                self.lost += 1
                self._forget(name)
                remove(self._folder / name)

    def write(self) -> None:
        """Seal whatever is in no copy. A copy is only removed once its facts are in another."""
        if self.newer_password:
            return
        book = self._book
        due = "(copy IS NULL OR copy IN (SELECT name FROM copies WHERE outdated))"
        for class_id, lesson in book.ask(f"SELECT DISTINCT class, lesson FROM facts WHERE {due}"):
            here = "lesson = ? AND class = ?"
            small = book.ask(
                f"SELECT copy FROM facts WHERE {here} AND copy IS NOT NULL"
                " GROUP BY copy HAVING count(*) < ?",
                *(lesson, class_id, _MOST_FACTS),
            )
            with book.writing() as db:
                db.executemany("UPDATE copies SET outdated = 1 WHERE name = ?", small)
            self._write_all(book.facts(f"{here} AND {due} ORDER BY row", lesson, class_id))
        for (name,) in book.ask(
            "SELECT name FROM copies WHERE outdated"
            " AND NOT EXISTS (SELECT 1 FROM facts WHERE copy = name)"
        ):
            remove(self._folder / name)
            if not stamp_at(self._folder / name):
                self._forget(name)

    def _write_all(self, facts: list[Fact]) -> None:
        part: list[Fact] = []
        size = 0
        for fact in facts:
            part.append(fact)
            size += (stamp_at(self._book.path_of(fact)) or (0,))[0] if fact.file else 0
            if len(part) == _MOST_FACTS or size > _MOST_BYTES or fact is facts[-1]:
                self._write_copy(part)
                part, size = [], 0

    def _write_copy(self, facts: list[Fact]) -> None:
        book, name = self._book, new_copy_name(self._book)
        password, path = book.keys.passwords[-1], make_part(self._folder) / name
        write_file(path, seal(book, facts), make_folders=False)
        stamp, contents = stamp_at(path), None
        with suppress(MazerunError):
            contents = unseal(read_copy(path, book.signer.key)[1], book.keys.passwords)
        if not contents:
            remove(path)
            raise FileError(
                tr("a sealed copy could not be read back from {folder}", folder=path.parent)
            )
        with book.writing() as db:
            rows = [(name, fact.id) for fact in facts]
            still_there = db.executemany("UPDATE facts SET copy = ? WHERE id = ?", rows).rowcount
            # The teacher may have deleted a pupil, or changed the password, in the meantime.
            outdated = still_there < len(facts) or password != book.keys.passwords[-1]
            db.execute(
                "INSERT OR REPLACE INTO copies VALUES (?, ?, ?)",
                [name, facts[0].class_id, outdated],
            )
        self._checked[name] = stamp
