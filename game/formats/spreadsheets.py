"""CSV for Excel, and class lists from it."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from game.formats.decoding import decode
from game.formats.text import clean_name, name_key, printable
from game.maze.errors import MazerunError

MAX_ROSTER = 500
_GIVEN = r"first ?name|given ?name|forename|vorname|prénom|prenom|nombre|voornaam|imię|имя|名"
_FAMILY = (
    r"last ?name|family ?name|surname|nachname|apellidos?|achternaam|cognome|nazwisko|фамилия|姓"
)
_NAME = (
    r"((full|student|pupil|player) ?)?names?|students?|pupils?|players?|nom|nome|naam|navn|namn"
    r"|élève|schüler|alumno|фио|名前|氏名|姓名"
)


def write_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """With a byte order mark, without which Excel misreads accents."""
    out = io.StringIO()
    csv.writer(out).writerows([_inert(value) for value in row] for row in rows)
    return out.getvalue().encode("utf-8-sig")


def _inert(value: object) -> object:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    if not isinstance(value, str):
        return value
    text = printable(value, 1000)
    return "'" + text if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text


def read_roster(data: bytes, spreadsheet: bool) -> list[str]:
    """The names in a class list: one to a line, or in columns with or without headings."""
    rows = _rows(decode(data).text, spreadsheet)
    columns: list[int] = []
    for index, row in enumerate(rows[:10]):
        if columns := _name_columns(row):
            rows = [body for body in rows[index + 1 :] if body != row]
            break
    names: dict[str, str] = {}
    for row in rows:
        cells = [row[at] for at in columns if at < len(row)] if columns else _wordy(row)[:2]
        if name := clean_name(" ".join(cells)):
            names.setdefault(name_key(name), name)
    if len(names) > MAX_ROSTER:
        raise MazerunError(f"it has over {MAX_ROSTER} names; keep one class in it")
    return list(names.values())


def _rows(text: str, spreadsheet: bool) -> list[list[str]]:
    if declared := re.match(r'"?sep=(.)"?\n', text):
        delimiter, text = declared[1], text[declared.end() :]
    else:
        # Where the decimal mark is a comma, Excel separates with semicolons.
        bare = re.sub(r'"[^"]*"', "", text)
        candidates = "\t;," if spreadsheet else "\t;"
        delimiter = max(candidates, key=lambda mark: sum(mark in line for line in bare.split("\n")))
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True))
    except (csv.Error, ValueError) as error:
        raise MazerunError(f"it cannot be read as a table ({error})") from None
    return [[cell.strip() for cell in row] for row in rows if any(row)]


def _name_columns(row: list[str]) -> list[int]:
    def find(pattern: str) -> list[int]:
        headings = (name_key(cell).replace("_", " ").rstrip(":") for cell in row)
        return [at for at, heading in enumerate(headings) if re.fullmatch(pattern, heading)][:1]

    given = find(_GIVEN)
    return given + (find(_FAMILY) or find(_NAME)) if given else find(_NAME) or find(_FAMILY)


def _wordy(row: list[str]) -> list[str]:
    """Without numbers, dates, class labels such as 4b, and mail addresses."""
    if len(row) == 1:
        return row
    return [cell for cell in row if re.search(r"[^\W\d]", cell) and not re.search(r"^\d|.@", cell)]
