"""`mazerun class-list` prints the names that a class list would offer to pupils."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from game.cli.output import complain, print_bytes
from game.errors import MazerunError
from game.formats.class_list.names import ClassList, no_names
from game.formats.text.clean import name_key
from game.room.teacher.share.class_lists import open_class_lists


def run(args: Namespace) -> int:
    path = Path(args.file)
    class_list = _pick_sheet(open_class_lists(path), args.sheet)
    if args.columns is None:
        columns = class_list.name_columns
    else:
        class_list, columns = _pick_columns(class_list, args.columns.split(","))
    if not columns:
        raise MazerunError(
            f"{path.name}: its headings do not say which columns hold the pupil's name. "
            f"Pick them with --columns, from: {_describe_columns(class_list)}"
        )
    if not (names := class_list.names(columns)):
        raise no_names()
    if class_list.table.guessed_encoding:
        complain(f"{path.name}: its encoding was guessed; if a name looks wrong, save it as .xlsx")
    if above := [one.name for one in class_list.entries(columns) if not one.is_pupil][:-1]:
        complain(f"{path.name}: left out, above the headings: {', '.join(above)}")
    print_bytes("".join(f"{name}\n" for name in names).encode())
    return 0


def _pick_sheet(lists: list[ClassList], wanted: str | None) -> ClassList:
    if wanted is None:
        found = [one for one in lists if one.headings is not None] or lists
    else:
        found = [one for one in lists if name_key(one.table.sheet) == name_key(wanted)]
    if len(found) != 1:
        sheets = ", ".join(one.table.sheet for one in lists) or "none, as it is not a workbook"
        raise MazerunError(f"pick one of its sheets with --sheet: {sheets}")
    return found[0]


def _pick_columns(class_list: ClassList, wanted: list[str]) -> tuple[ClassList, tuple[int, ...]]:
    """Reads `--columns`. To name a heading also says which row holds the headings."""
    words = {name_key(one) for one in wanted if not one.strip().isdecimal()}
    rows = class_list.table.rows
    if words and class_list.headings is None:
        found = (at for at, row in enumerate(rows) if words <= set(map(name_key, row)))
        class_list = replace(class_list, headings=next(found, None))
    return class_list, tuple(_column(class_list, name_key(one)) for one in wanted)


def _column(class_list: ClassList, wanted: str) -> int:
    found = [
        at
        for at in class_list.columns
        if wanted and wanted in (str(at + 1), name_key(class_list.heading(at)))
    ]
    if len(found) != 1:
        fault = "there are several columns" if found else "there is no column"
        raise MazerunError(f"{fault} {wanted!r}; the list has: {_describe_columns(class_list)}")
    return found[0]


def _describe_columns(class_list: ClassList) -> str:
    return ", ".join(f"{at + 1} {class_list.heading(at)}".strip() for at in class_list.columns)
