"""Level files: the forgiving reader, which reports every problem at once."""

import re
import unicodedata
from collections.abc import Iterable, Set
from dataclasses import dataclass, field, replace
from typing import Any

from game.errors import Kind, LevelError, MazerunError, Problem
from game.formats.drawing.comment_drawing import drawing_in_comments
from game.formats.drawing.lenient import read_loose_drawing, read_loose_shape
from game.formats.drawing.strict import Drawing, with_drawing
from game.formats.level import values
from game.formats.level.keys import ALL_NAMES, KEYS, LEVEL_FORMAT, PICTURE_KEYS
from game.formats.level.scanner import MAX_TOML, Entry, Scanner, has_entries
from game.formats.text.decoding import decode
from game.language import tr
from game.maze.checks import find_problems
from game.maze.grid import show
from game.maze.level import PIECE_KEYS, Level, asked

_MOST_PROBLEMS = 100
_BY_LETTERS = {key.replace("_", ""): key for key in ALL_NAMES}
_TITLE_SETTING = re.compile(r"^ *+(sight|teleports|time.limit|\w{3,6}.walls) *+:", re.I | re.M)
_MEANT = {
    **dict.fromkeys(["size", "columns", "cols"], "width"),
    **dict.fromkeys(["end", "goal", "finish"], "exit"),
    **dict.fromkeys(["maze", "map"], "drawing"),
    **{"key": "keys", "doors": "keys", "door": "keys", "gate": "gates", "cheeses": "cheese"},
    **{"rows": "height", "title": "name", "time": "time_limit", "version": "format"},
}


@dataclass(frozen=True)
class LevelFile:
    level: Level
    source: str = ""
    lines: dict[str, int] = field(default_factory=dict)
    """The line of each key."""
    notes: tuple[Problem, ...] = ()
    """What the reader had to choose."""

    drawing: Drawing | None = field(default=None, repr=False, compare=False)
    last_line: int = 0
    """Of the drawing."""

    def locate(self, problems: Iterable[Problem]) -> list[Problem]:
        return [
            problem._replace(line=problem.line or self._line_of(problem)) for problem in problems
        ]

    def _line_of(self, problem: Problem) -> int:
        """That of its key, or else that of its cell in the drawing."""
        if problem.key in self.lines and problem.key not in PICTURE_KEYS:
            return self.lines[problem.key]
        if self.drawing and self.level.drawn and problem.cell and problem.key not in PICTURE_KEYS:
            return min(self.drawing.line_of(problem.cell), self.last_line)
        return self.lines.get("drawing") or self.lines.get("shape", 1)


def read_level(data: bytes, source: str) -> LevelFile:
    """`source` is the file's path. It gives the default name and tells TOML from a drawing."""
    guess = None
    try:
        text, guess = decode(data)
        if is_toml_name(source) or has_entries(text) or not text or text.isspace():
            file = _read_toml(text, guess, source)
        else:
            file = _read_bare_drawing(text, guess, source)
    except LevelError as error:
        problems = error.problems[:_MOST_PROBLEMS]
        # A wrong guess turns the symbols of a drawing into strangers.
        if guess and any(problem.kind in (Kind.BAD_ROW, Kind.NO_MAZE) for problem in problems):
            problems.append(_guessed(guess))
        raise LevelError(problems, source) from None
    except MazerunError as error:
        raise LevelError([Problem(Kind.UNREADABLE, str(error))], source) from None
    return replace(file, notes=(*_notes(file.level, guess), *file.notes))


def _read_toml(text: str, guess: str | None, source: str) -> LevelFile:
    scanner = Scanner(text)
    problems = scanner.problems
    entries = _by_key(scanner.entries[:_MOST_PROBLEMS], problems)
    pasted = [] if entries.keys() & set(PICTURE_KEYS) else drawing_in_comments(text)
    # With a size of its own, the level may well mean the drawing as a comment.
    if entries.keys() & {"width", "height"}:
        return replace(_assemble(entries, problems, guess, source), notes=tuple(pasted))
    return _assemble(entries, problems + pasted, guess, source)


def _read_bare_drawing(text: str, guess: str | None, source: str) -> LevelFile:
    entry = Entry("drawing", 1, text, True, 1, text.count("\n") + 1)
    file = _assemble({"drawing": entry}, [], guess, source)
    notes = (
        Problem(
            Kind.IGNORED_TEXT,
            tr(
                "{key} is not set by a title; write drawing = ''' and key = value lines",
                key=found[1],
            ),
        )
        for found in _TITLE_SETTING.finditer(text[:MAX_TOML] + text[MAX_TOML:][-MAX_TOML:])
    )
    return replace(file, notes=tuple(notes)[:1])


def is_toml_name(source: str) -> bool:
    return source.lower().endswith((".toml", ".toml.txt"))


def name_from_file(source: str) -> str:
    stem = re.sub(r"(\.toml|\.txt|\.map)+$", "", re.split(r"[\\/]", source)[-1], flags=re.I)
    words = re.sub(r"^\d+[-_ .]+(?=\D)", "", stem).replace("_", " ").replace("-", " ")
    # A name that the system could not decode must not reach a replay as it is.
    words = values.words(words.encode(errors="replace").decode())
    return words[:1].upper() + words[1:]


def _by_key(entries: list[Entry], problems: list[Problem]) -> dict[str, Entry]:
    known: dict[str, Entry] = {}
    for entry in entries:
        letters = re.sub(r"[-_\s]", "", unicodedata.normalize("NFKC", entry.key).lower())
        key = _BY_LETTERS.get(letters)
        if key is None:
            problems.append(
                Problem(Kind.UNKNOWN_KEY, _unknown(entry.key, letters), line=entry.line)
            )
        elif key in known:
            message = tr(
                "{key} is already set on line {line}; keep one", key=key, line=known[key].line
            )
            problems.append(Problem(Kind.CLASHING_KEYS, message, line=entry.line))
        else:
            known[key] = entry
    return known


def _unknown(key: str, letters: str) -> str:
    from difflib import get_close_matches

    if "." in key:
        return tr(
            "{key} is a dotted key, which a level cannot have; write a plain one such as width",
            key=repr(key),
        )
    close = [_BY_LETTERS[match] for match in get_close_matches(letters, _BY_LETTERS, 1)]
    if meant := _MEANT.get(letters) or next(iter(close), None):
        return tr("unknown key {key}; did you mean {meant}?", key=repr(key), meant=meant)
    return tr("unknown key {key}; the keys are {keys}", key=repr(key), keys=", ".join(ALL_NAMES))


def _read_values(entries: dict[str, Entry], problems: list[Problem]) -> dict[str, Any]:
    read: dict[str, Any] = {}
    for key, entry in entries.items():
        if entry.text is None:
            continue
        try:
            read[key] = _read_value(key, entry.text, entry)
        except LevelError as error:
            # Rows that are written as \n escapes have no lines of their own.
            problems += (p._replace(line=min(p.line, entry.last_line)) for p in error.problems)
        except values.UnclearValueError as advice:
            message = tr(
                "{key} cannot be {text}; {advice}",
                key=key,
                text=repr(entry.text[:40]),
                advice=advice,
            )
            problems.append(Problem(Kind.BAD_VALUE, message, key, entry.line))
        except MazerunError as error:
            problems.append(Problem(Kind.BAD_VALUE, str(error), key, entry.line))
    return read


def _read_value(key: str, text: str, entry: Entry) -> object:
    if key in PICTURE_KEYS:
        return (read_loose_drawing if key == "drawing" else read_loose_shape)(text, entry.text_line)
    if key == "format":
        return values.whole_number(text)
    if not entry.quoted and text[0] in "[{" and not KEYS[key].takes_list:
        raise MazerunError(
            tr(
                "{key} cannot be a list or a table; give it one value, in quotes if it is text",
                key=key,
            )
        )
    return values.bare_seed(text) if key == "seed" and not entry.quoted else KEYS[key].read(text)


def _assemble(
    entries: dict[str, Entry], problems: list[Problem], guess: str | None, source: str
) -> LevelFile:
    read = _read_values(entries, problems)
    unread = entries.keys() - read.keys()
    lines = {key: entry.line for key, entry in entries.items()}
    if (version := read.pop("format", LEVEL_FORMAT)) > LEVEL_FORMAT:
        message = tr(
            "this level has format {version}; update Mazerun, which reads {level_format}",
            version=version,
            level_format=LEVEL_FORMAT,
        )
        raise LevelError([Problem(Kind.NEWER_VERSION, message, line=lines["format"])], source)
    if version < 1:
        problems.append(
            Problem(
                Kind.OUT_OF_RANGE,
                tr("format is {version}; write format = 1", version=version),
                "format",
            )
        )
    if guess and "seed" in read and not (entries["seed"].text or "").isascii():
        message = tr(
            "the seed's letters depend on the file's encoding ({guess}?); save it as UTF-8",
            guess=guess,
        )
        problems.append(Problem(Kind.GUESSED_ENCODING, message, "seed"))
    drawings = [read.pop(key) for key in PICTURE_KEYS if key in read]
    read["name"] = read.get("name") or name_from_file(source)
    level = Level(**{KEYS[key].field: value for key, value in read.items()})
    problems += _clashes(entries.keys(), read, drawings)
    level = with_drawing(level, drawings[0]) if drawings else level
    problems += _trustworthy(find_problems(level), unread)
    last_line = entries["drawing"].last_line if "drawing" in entries else 0
    file = LevelFile(level, source, lines, (), drawings[0] if drawings else None, last_line)
    if problems:
        raise LevelError(file.locate(problems), source)
    return file


def _trustworthy(problems: list[Problem], unread: set[str]) -> list[Problem]:
    """Leave out what may only follow from the default that stands in for an unread value."""
    if unread & {"width", "height", *PICTURE_KEYS}:
        return [p for p in problems if p.key in ("width", "height", "sight", "time_limit")]
    if unread & {"start", "exit"}:
        problems = [p for p in problems if p.kind is not Kind.SHARED_CELL]
    return [p for p in problems if p.key != "add_walls" or "remove_walls" not in unread]


def _clashes(keys: Set[str], read: dict[str, Any], drawings: list[Drawing]) -> Iterable[Problem]:
    if keys >= set(PICTURE_KEYS):
        yield Problem(
            Kind.CLASHING_KEYS,
            tr("a level has a shape or a drawing, not both; remove one"),
            "shape",
        )
    for drawing in drawings[:1]:
        for key in PIECE_KEYS:
            if getattr(drawing, key) and asked(read.get(key, 0)):
                yield Problem(
                    Kind.CLASHING_KEYS,
                    tr("{key} cannot be both drawn and a count; remove one", key=key),
                    key,
                )
        for key, size in (("width", drawing.width), ("height", drawing.height)):
            if read.get(key, size) != size:
                yield Problem(
                    Kind.CLASHING_KEYS,
                    tr(
                        "the picture sets the {key}, to {size}; remove this line",
                        key=key,
                        size=size,
                    ),
                    key,
                )


def _guessed(encoding: str) -> Problem:
    message = tr(
        "the encoding was guessed to be {encoding}; save as UTF-8 to be sure", encoding=encoding
    )
    return Problem(Kind.GUESSED_ENCODING, message, line=1)


def _notes(level: Level, guess: str | None) -> Iterable[Problem]:
    if guess:
        yield _guessed(guess)
    if level.drawn and level.floor().count(1):
        if not level.start:
            cell = level.start_point()
            message = tr("no S marks the start, so it is {cell}", cell=show(cell))
            yield Problem(Kind.MISSING_MARK, message, "drawing", cell=cell)
        if not level.exits:
            cell = level.exit_points()[0]
            message = tr("no E marks the exit, so it is {cell}", cell=show(cell))
            yield Problem(Kind.MISSING_MARK, message, "drawing", cell=cell)
