"""The names on a class list come from the columns that its headings or the teacher picked."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from game.errors import MazerunError
from game.formats.class_list.headings import find_headings, name_columns
from game.formats.class_list.tables import Table, read_tables
from game.formats.text.clean import MAX_NAME, clean_name, name_key, printable
from game.language import tr

MOST_PUPILS = 500
_BULLET = re.compile(r"^(?:\d{1,3}[.)]|[-*•])\s+")


class Entry(NamedTuple):
    """An entry is what one row holds in the picked columns."""

    row: int
    name: str
    is_pupil: bool
    """This is false for the headings and what stands above them. The teacher has the last word."""


@dataclass(frozen=True)
class ClassList:
    """A class list is one table, with what its headings say."""

    table: Table
    headings: int | None
    """This is the index of the row of headings, if one is known."""

    @property
    def columns(self) -> list[int]:
        """These are the columns that have something in them."""
        rows = self.table.rows[self.headings or 0 :]
        return [at for at in range(len(rows[0])) if any(row[at] for row in rows)]

    @property
    def name_columns(self) -> tuple[int, ...]:
        """It is empty where the teacher has to pick."""
        if self.headings is not None:
            return name_columns(self.table.rows, self.headings)
        return tuple(self.columns) if len(self.columns) == 1 else ()

    def heading(self, column: int) -> str:
        """A first row that is not known to be headings may be a pupil's, so it is never shown."""
        return (
            "" if self.headings is None else printable(self.table.rows[self.headings][column], 60)
        )

    def entries(self, columns: Sequence[int]) -> list[Entry]:
        rows, found = self.table.rows, []
        first = 0 if self.headings is None else self.headings + 1
        headings = rows[first - 1] if first else ()
        picked = [headings[column] for column in columns] if first else []
        known, places = set(headings) - {""}, columns
        for at, row in enumerate(rows):
            name = clean_name(_BULLET.sub("", " ".join(row[column] for column in places).strip()))
            # A printed list repeats its headings on every page, and a pasted one may reorder them.
            if at >= first and row == headings:
                places = columns
            elif at >= first and len(shared := known & set(row)) > 1 and shared >= set(picked):
                places = [row.index(heading) for heading in picked]
            elif any(map(str.isalnum, name)):
                found.append(Entry(at, name, at >= first))
        return found

    def names(self, columns: Sequence[int]) -> tuple[str, ...]:
        return told_apart(one.name for one in self.entries(columns) if one.is_pupil)


def told_apart(names: Iterable[str]) -> tuple[str, ...]:
    """Two rows with one name are two pupils, so the second becomes "Sam Lee (2)"."""
    labels: dict[str, str] = {}
    for name in names:
        numbered = (f"{name[: MAX_NAME - 6].rstrip()} ({number})" for number in count(2))
        label = name
        while name_key(label) in labels:
            label = next(numbered)
        labels[name_key(label)] = label
    return tuple(labels.values())


def read_class_lists(data: bytes) -> list[ClassList]:
    """Returns a list for each sheet, those with a name among their headings first."""
    lists = [ClassList(table, find_headings(table.rows)) for table in read_tables(data)]
    counted = [(one, pupils) for one in lists if (pupils := _pupils_in(one))]
    if not counted:
        raise no_names()
    fitting = [one for one, pupils in counted if pupils <= MOST_PUPILS]
    if not fitting:
        raise MazerunError(tr("it has over {most} names; keep one class in it", most=MOST_PUPILS))
    return sorted(fitting, key=lambda one: one.headings is None)


def _pupils_in(class_list: ClassList) -> int:
    columns = class_list.name_columns or class_list.columns
    return sum(one.is_pupil for one in class_list.entries(columns))


def no_names() -> MazerunError:
    return MazerunError(tr("the list is empty: it has no names in it"))
