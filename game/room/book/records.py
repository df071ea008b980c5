"""Records are one thread's ledger of a book. Only the lessons that are asked for are loaded."""

from msgspec import structs

from game.room.book.database import Book, Files
from game.room.model.facts import Correction, Fact, Lesson, SchoolClass, correction
from game.room.model.ledger import Ledger
from game.room.model.markbook import Markbook, markbook_of
from game.store.files import unique_id


class Records:
    def __init__(self, book: Book) -> None:
        self.book = book
        self._row = book.last_row
        self._loaded: set[str] = set()
        self.ledger = Ledger(book.facts("lesson = '' AND class != ''"))
        self.load("")

    def load(self, lesson: str) -> None:
        """The lesson "" holds what belongs to no class."""
        if lesson not in self._loaded:
            where = "lesson = ?" if lesson else "lesson = ? AND class = ''"
            self.ledger.add(self.book.facts(where, lesson))
            self._loaded.add(lesson)

    def load_class(self, class_id: str) -> list[Lesson]:
        self.catch_up()
        for lesson in (lessons := self.ledger.of(Lesson, class_id)):
            self.load(lesson.id)
        return lessons

    def has_class(self, class_id: str) -> bool:
        return all(one.id in self._loaded for one in self.ledger.of(Lesson, class_id))

    def markbook(self, school_class: SchoolClass) -> Markbook:
        self.load_class(school_class.id)
        return markbook_of(self.ledger, school_class)

    def catch_up(self) -> None:
        """Take in what anybody has added to the book since the last time."""
        if (last := self.book.last_row) != self._row:
            self.ledger.add(self.book.facts("row > ?", self._row))
            self._row = last

    def add(self, *facts: Fact, files: Files | None = None) -> None:
        """They are in the book when this returns, all or none."""
        if facts:
            ordered = enumerate(facts, self.book.next_order)
            self.book.add([structs.replace(one, order=at) for at, one in ordered], files or {})
            self.catch_up()

    def correct(self, fact: Fact, **values: str | int | bool) -> None:
        self.add(*changes(fact, **values))


def changes(fact: Fact, **values: str | int | bool) -> list[Correction]:
    """Returns the correction that gives a fact these values, unless it has them already."""
    new = {name: value for name, value in values.items() if getattr(fact, name) != value}
    return [correction(unique_id(), fact, **new)] if new else []
