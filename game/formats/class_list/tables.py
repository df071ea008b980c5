"""A text file or a workbook is read as tables of text."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterable
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from game.errors import MazerunError
from game.formats.text.decoding import decode
from game.language import grouped, tr

MOST_ROWS, MOST_COLUMNS = 5000, 200
MOST_UNPACKED_MB = 20
_ZIP, _OLD_EXCEL = b"PK\3\4", b"\xd0\xcf\x11\xe0"
_SEPARATORS = "\t;|,，"
_PADDING = re.compile(r"(?<=[^ ,]) {2,}(?=[^ ])")
_REMARK = re.compile(r"[:：=]| [-–—/] | [(<[]")
_PACKED = re.compile(r"[\t;|]|,\S|,.*,")
"""A cell like this is a whole row. "Lee, Sam" is not."""

Row = tuple[str, ...]


class Table(NamedTuple):
    rows: tuple[Row, ...]
    """None is empty, and all have the same length."""
    sheet: str = ""
    guessed_encoding: bool = False


def read_tables(data: bytes) -> list[Table]:
    """Returns a table for each sheet that has something on it."""
    if data.startswith((_ZIP, _OLD_EXCEL)):
        tables = _read_workbook(data)
    else:
        text, guess = decode(data)
        tables = [Table(_tidy(_split(text)), guessed_encoding=bool(guess))]
    return [table._replace(rows=_unpacked(table.rows)) for table in tables if table.rows]


def _split(text: str) -> list[list[str]]:
    if declared := re.match(r'"?sep=(.)"?\n', text):
        separator, text = declared[1], text[declared.end() :]
    else:
        lines = [line for line in re.sub(r'"[^"]*"', "x", text).split("\n") if line.strip()]
        separator = max(_SEPARATORS, key=lambda mark: sum(mark in line for line in lines))
        padded = sum(bool(_PADDING.search(line)) for line in lines)
        parted = sum(separator in line.replace(", ", "") for line in lines)
        if 2 * padded > len(lines) > 2 * parted and "\t" not in text:
            return _split_padded([line for line in text.split("\n") if line.strip()])
    try:
        return _split_at(separator, text)
    except (csv.Error, ValueError) as error:
        raise MazerunError(tr("it cannot be read as a table ({why})", why=error)) from None


def _split_at(separator: str, text: str) -> list[list[str]]:
    read = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    try:
        return list(read(io.StringIO(text), strict=True))
    except csv.Error:
        # A stray quote, as in a password, would make one cell of the rows after it.
        mark = re.escape(separator)
        stray = re.compile(rf'((?:^|(?<={mark})) *"[^"]*(?:""[^"]*)*" *(?={mark}|$))|"')
        return list(read(stray.sub(r"\1", line) for line in text.split("\n")))


def _split_padded(lines: list[str]) -> list[list[str]]:
    """Where columns line up, a cell that is empty or that fills its column moves no other."""
    starts = Counter(gap.end() for line in lines for gap in _PADDING.finditer(line))
    edges = sorted(at for at, count in starts.items() if count > 1)
    _check_size(len(lines), len(edges))

    def cells(line: str) -> list[str]:
        cut = [line[start:end] for start, end in pairwise([0, *edges, len(line)])]
        in_a_word = any(" " not in line[at - 1 : at + 1] for at in edges if at < len(line))
        return _PADDING.split(line.strip()) if in_a_word or any(map(_PADDING.search, cut)) else cut

    return [cells(line) for line in lines]


def _unpacked(rows: tuple[Row, ...]) -> tuple[Row, ...]:
    """A spreadsheet that opens a CSV with the wrong separator puts each row in one cell.

    So does a list that is typed as "Sam Lee: pike".
    """
    cells = [row[0] for row in rows if len(row) == 1]
    if 2 * sum(bool(_PACKED.search(cell)) for cell in cells) > len(rows):
        return _tidy(_split("\n".join(cells))) or rows
    if 2 * sum(bool(_REMARK.search(cell)) for cell in cells) > len(rows):
        return _tidy(map(_REMARK.split, cells)) or rows
    return rows


def _tidy(rows: Iterable[Iterable[str]]) -> tuple[Row, ...]:
    kept = [row for row in ([cell.strip() for cell in row] for row in rows) if any(row)]
    width = max((at + 1 for row in kept for at, cell in enumerate(row) if cell), default=0)
    _check_size(len(kept), width)
    return tuple((*row[:width], *[""] * (width - len(row))) for row in kept)


def _check_size(height: int, width: int) -> None:
    if height > MOST_ROWS or width > MOST_COLUMNS:
        raise MazerunError(
            tr(
                "it has over {rows} rows or {columns} columns; keep one class in it",
                rows=grouped(MOST_ROWS),
                columns=MOST_COLUMNS,
            )
        )


def _read_workbook(data: bytes) -> list[Table]:
    import python_calamine as calamine

    tables = []
    try:
        if data.startswith(_ZIP):
            _check_unpacked(zipfile.ZipFile(io.BytesIO(data)).infolist())
        workbook = calamine.load_workbook(io.BytesIO(data))
        for about in workbook.sheets_metadata:
            is_table = about.typ == calamine.SheetTypeEnum.WorkSheet
            if is_table and about.visible == calamine.SheetVisibleEnum.Visible:
                sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
                last_row, last_column = sheet.end or (0, 0)
                _check_size(last_row + 1, last_column + 1)
                cells = sheet.to_python(skip_empty_area=False)
                tables.append(Table(_tidy(map(_as_text, row) for row in cells), about.name))
    except calamine.PasswordError:
        raise MazerunError(tr("it is locked with a password; save a copy without one")) from None
    except (calamine.CalamineError, zipfile.BadZipFile, ValueError, NotImplementedError):
        raise MazerunError(
            tr("it is damaged, or is not a workbook; save the list as .xlsx or as CSV")
        ) from None
    return tables


def _check_unpacked(parts: Iterable[zipfile.ZipInfo]) -> None:
    if sum(part.file_size for part in parts) > MOST_UNPACKED_MB * 1024 * 1024:
        raise MazerunError(
            tr("it unpacks to over {most} MB; keep one class in it", most=MOST_UNPACKED_MB)
        )


def _as_text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
