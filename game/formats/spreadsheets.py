"""Tables are written as CSV or as workbooks, in which text stays text."""

import io
import re
from collections.abc import Iterable, Mapping, Sequence

from game.formats.text.clean import printable

_FORMULA_START = re.compile(r'(?:^|(?<=;))(?=[\s"]*[-=+@＝＋－＠])')


def write_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """Writes CSV with a byte order mark, without which Excel misreads accents."""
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
