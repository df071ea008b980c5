"""Tables for spreadsheets, and class lists from them."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence

from game.errors import MazerunError
from game.formats.text.clean import clean_name, name_key, printable
from game.language import tr

MAX_ROSTER = 500
_GIVEN = (
    r"(first|given|preferred) ?names?|forenames?|vorname|pr[ée]nom|nombre|voornaam|imię|имя|名"
    r"|jméno|meno|keresztnév|förnamn|fornavn|etunimi|όνομα|adı?|ім'я|vardas|vārds|ime|prenume"
    r"|שם פרטי"
)
_FAMILY = (
    r"(last|family) ?name|surname|(nach|familien)name|nom de famille|apellidos?|achternaam|cognome"
    r"|nazwisko|фамилия|姓|příjmení|priezvisko|vezetéknév|efternamn|e(ft|tt)ernavn|sukunimi"
    r"|επώνυμο|soyadı?|прізвище|pavardė|uzvārds|prezime|sobrenome|apelido|שם משפחה"
)
_NAME = (
    r"((full|student|pupil|player|display)('s)? ?)?names?|nom|nome|naam|navn|namn|nimi|név|nume"
    r"|nom (et )?prénom|nombre completo|nome completo|imię i nazwisko|adı? soyadı?"
    r"|фио|名前|氏名|姓名|이름|성명|الاسم"
)
_PUPIL = r"students?|pupils?|players?|élèves?|schüler(in)?|alumn[oa]s?|alun[oa]s?"
_ALSO_NAMES = ("ad", "ime", "nimi")
"""Headings in one language, and children's names in another."""
_FORMULA_START = re.compile(r'(?:^|(?<=;))(?=[\s"]*[-=+@＝＋－＠])')
_BULLET = re.compile(r"^(?:\d{1,3}[.)]|[-*•])\s+")


def write_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """With a byte order mark, without which Excel misreads accents."""
    lines = (",".join(_field(_inert(value)) for value in row) + "\r\n" for row in rows)
    return "".join(lines).encode("utf-8-sig")


def _field(value: object) -> str:
    """Unlike `csv`, it also quotes what a spreadsheet that splits on semicolons would split."""
    text = "" if value is None else str(value)
    return '"' + text.replace('"', '""') + '"' if re.search('[,;"]', text) else text


def write_workbook(sheets: Mapping[str, Sequence[Sequence[object]]]) -> bytes:
    """Unlike CSV, it opens in columns, with numbers as numbers, whatever the PC's language."""
    import xlsxwriter

    out = io.BytesIO()
    as_text = dict.fromkeys(["strings_to_formulas", "strings_to_urls"], False)
    with xlsxwriter.Workbook(out, {"in_memory": True, **as_text}) as book:
        bold = book.add_format({"bold": True})
        for name, rows in sheets.items():
            sheet = book.add_worksheet(re.sub(r"[\[\]:*?/\\']", " ", name)[:31])
            for y, row in enumerate(rows):
                for x, value in enumerate(row):
                    write = sheet.write_string if isinstance(value, str) else sheet.write
                    write(y, x, value, None if y else bold)
            sheet.freeze_panes(1, 1)
            sheet.autofit()
    return out.getvalue()


def _inert(value: object) -> object:
    """A leading apostrophe keeps a spreadsheet from running text as a formula.

    One that splits on semicolons heeds no quotes after a comma, so a cell may begin at each.
    """
    if not isinstance(value, str):
        return value
    return _FORMULA_START.sub("'", printable(value, 1000))


def read_roster(text: str, spreadsheet: bool) -> list[str]:
    """The names in a class list: one to a line, or in columns with or without headings."""
    rows = _rows(text, spreadsheet)
    if len(rows) > 10 * MAX_ROSTER:
        raise _too_many()
    headings = _headings(rows)
    if columns := _name_columns(headings):
        rows = [row for row in rows[rows.index(headings) :] if row != headings]
    names: dict[str, str] = {}
    for row in rows:
        cells = [row[at] for at in columns if at < len(row)] if columns else _wordy(row)[:2]
        name = clean_name(_BULLET.sub("", " ".join(cells)))
        if any(map(str.isalnum, name)):
            names.setdefault(name_key(name), name)
        if len(names) > MAX_ROSTER:
            raise _too_many()
    return list(names.values())


def doubtful_heading(text: str, spreadsheet: bool) -> str:
    """What `read_roster` takes for a heading, if it could as well be a child's name."""
    headings = _headings(_rows(text, spreadsheet))
    return headings[_name_columns(headings)[0]] if _could_be_a_name(headings) else ""


def _headings(rows: list[list[str]]) -> list[str]:
    """A title such as "Pupils" may stand above the real ones."""
    candidates = (row for at, row in enumerate(rows[:10]) if not _is_a_pupil(row, rows[:at]))
    return max(candidates, key=_heading_rank, default=[])


def _too_many() -> MazerunError:
    return MazerunError(tr("it has over {most} names; keep one class in it", most=MAX_ROSTER))


def _rows(text: str, spreadsheet: bool) -> list[list[str]]:
    if declared := re.match(r'"?sep=(.)"?\n', text):
        delimiter, text = declared[1], text[declared.end() :]
    else:
        delimiter = _delimiter(text, spreadsheet)
    if text.count('"') % 2:
        # A quote that never closes would make one name of all the rest.
        text = text.replace('"', "")
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True))
    except (csv.Error, ValueError) as error:
        raise MazerunError(tr("it cannot be read as a table ({why})", why=error)) from None
    return [[cell.strip() for cell in row] for row in rows if any(row)]


def _delimiter(text: str, spreadsheet: bool) -> str:
    """Where the decimal mark is a comma, Excel separates with semicolons."""
    lines = re.sub(r'"[^"]*"', "", text).split("\n")
    # In a typed list, a comma is part of a name such as "Lee, Sam".
    commas = spreadsheet or len(_name_columns(lines[0].split(",")[:50])) > 1
    return max("\t;," if commas else "\t;", key=lambda mark: sum(mark in line for line in lines))


def _is_a_pupil(row: list[str], above: list[list[str]]) -> bool:
    """Whether what could be a heading stands below several rows like it, as a name would."""
    alike = [one for one in above if sum(map(bool, one)) == sum(map(bool, row))]
    return len(alike) > 1 and _could_be_a_name(row)


def _could_be_a_name(headings: list[str]) -> bool:
    columns = _name_columns(headings)
    return bool(columns) and all(name_key(headings[at]) in _ALSO_NAMES for at in columns)


def _heading_rank(row: list[str]) -> tuple[int, int]:
    columns = _name_columns(row)
    return len(columns), sum(map(bool, row)) if columns else 0


def _name_columns(row: list[str]) -> list[int]:
    headings = [name_key(cell).replace("_", " ").rstrip(":") for cell in row[:50]]
    given, family, name, pupil = (
        [at for at, heading in enumerate(headings) if re.fullmatch(pattern, heading)][:1]
        for pattern in (_GIVEN, _FAMILY, _NAME, _PUPIL)
    )
    if family and headings[family[0]] == "姓":
        return family + given
    # Beside a heading for one half of the name, a plain "Name" is the other half.
    if given or family:
        return (given or name) + (family or (name if given else []))
    return name or pupil


def _wordy(row: list[str]) -> list[str]:
    """Without numbers, dates, class labels such as 4b, and mail addresses."""
    if len(row) == 1:
        return row
    return [cell for cell in row if re.search(r"[^\W\d]", cell) and not re.search(r"^\d|.@", cell)]
