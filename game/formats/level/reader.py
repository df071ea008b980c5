"""Level files: the forgiving reader, which reports every problem at once."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from game.errors import Kind, LevelError, MazerunError, Problem
from game.formats.drawing.comment_drawing import drawing_in_comments
from game.formats.drawing.lenient import read_loose_drawing, read_loose_shape
from game.formats.drawing.strict import Drawing, with_drawing
from game.formats.level import values
from game.formats.level.ends import missing_marks, with_ends
from game.formats.level.file_kinds import holds_settings, refuse_pictures_and_zips
from game.formats.level.keys import KEYS, LEVEL_FORMAT, PICTURE_KEYS
from game.formats.level.scanner import MAX_TOML, Entry, Scanner
from game.formats.level.shaped_drawing import in_shape
from game.formats.level.unknown_keys import BY_LETTERS, letters_of, unknown_keys
from game.formats.text.decoding import Decoded, decode, tidy
from game.language import tr
from game.maze.checks import find_problems
from game.maze.level import LayoutKind, Level, asked
from game.maze.piece_kinds import KIND_OF, MINOTAUR

_MOST_PROBLEMS = 100
_TITLE_SETTING = re.compile(r"^ *+(sight|teleports|time.limit|\w{3,6}.walls) *+:", re.I | re.M)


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
    """Of the drawing or shape."""

    def locate(self, problems: Iterable[Problem]) -> list[Problem]:
        return [self._located(problem) for problem in problems]

    def _located(self, problem: Problem) -> Problem:
        if problem.kind is Kind.NO_ROUTE and self.drawing and self.drawing.odd_rows:
            odd = self.drawing.odd_rows[0]
            line = min(odd.line, self.last_line)
            if odd.cell:
                message = tr(
                    "{problem}; line {line} is shorter than the other rows, which may be the cause",
                    problem=problem.message,
                    line=line,
                )
            else:
                message = tr(
                    "{problem}; line {line} is longer than the other rows, which may be the cause",
                    problem=problem.message,
                    line=line,
                )
            return problem._replace(message=message, line=line)
        return problem._replace(line=problem.line or self._line_of(problem))

    def _line_of(self, problem: Problem) -> int:
        """Finds the line of a problem's key, or else that of its cell in the drawing."""
        if problem.key in self.lines and problem.key not in PICTURE_KEYS:
            return self.lines[problem.key]
        if self.drawing and problem.cell and problem.key not in PICTURE_KEYS:
            return min(self.drawing.line_of(problem.cell), self.last_line)
        return self.lines.get("drawing") or self.lines.get("shape", 1)


def read_level(data: bytes | str, source: str) -> LevelFile:
    """`source` is the file's path. It gives the default name and tells TOML from a drawing.

    Text reads as it would from a file in UTF-8.
    """
    guess = None
    try:
        text, guess = _text_of(data)
        if is_toml_name(source) or holds_settings(text):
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
    return replace(file, notes=(_guessed(guess), *file.notes)) if guess else file


def _text_of(data: bytes | str) -> Decoded:
    if isinstance(data, str):
        return Decoded(tidy(data), None)
    refuse_pictures_and_zips(data)
    return decode(data)


def _read_toml(text: str, guess: str | None, source: str) -> LevelFile:
    scanner = Scanner(text)
    problems = scanner.problems
    entries = _by_key(scanner.entries[:_MOST_PROBLEMS], problems)
    if entries.keys().isdisjoint(PICTURE_KEYS):
        problems += drawing_in_comments(text, has_size=bool(entries.keys() & {"width", "height"}))
    return _assemble(entries, problems, guess, source)


def _read_bare_drawing(text: str, guess: str | None, source: str) -> LevelFile:
    if not text or text.isspace():
        message = tr("the file is empty, so there is no maze here; draw one in it, and save it")
        raise LevelError([Problem(Kind.NO_MAZE, message, line=1)])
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
    return replace(file, notes=file.notes + tuple(notes)[:1])


def is_toml_name(source: str) -> bool:
    return source.lower().endswith((".toml", ".toml.txt"))


def name_from_file(source: str) -> str:
    stem = re.sub(
        r"(\.toml|\.txt|\.map|\.json|\.csv)+$", "", re.split(r"[\\/]", source)[-1], flags=re.I
    )
    words = re.sub(r"^\d+[-_ .]+(?=\D)", "", stem).replace("_", " ").replace("-", " ")
    # A name that the system could not decode must not reach a replay as it is.
    words = values.words(words.encode(errors="replace").decode())
    return words[:1].upper() + words[1:]


def _by_key(entries: list[Entry], problems: list[Problem]) -> dict[str, Entry]:
    known: dict[str, Entry] = {}
    unknown = []
    for entry in entries:
        key = BY_LETTERS.get(letters_of(entry.key))
        if key is None:
            unknown.append(entry)
        elif key in known:
            message = tr(
                "{key} is already set on line {line}; keep one", key=key, line=known[key].line
            )
            problems.append(Problem(Kind.CLASHING_KEYS, message, line=entry.line))
        else:
            known[key] = entry
    problems += unknown_keys(unknown)
    return known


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
    guessed = list(_guesswork(entries, guess)) if guess else []
    sure = {key: one for key, one in entries.items() if all(key != p.key for p in guessed)}
    problems += guessed
    read = _read_values(sure, problems)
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
    drawings = [read.pop(key) for key in PICTURE_KEYS if key in read]
    if len(drawings) == 2 and (both := in_shape(*drawings)):
        drawings = [both]
    title = drawings[0].title if drawings else ""
    read["name"] = read.get("name") or title or name_from_file(source)
    level = Level(**{KEYS[key].field: value for key, value in read.items()})
    problems += _clashes(read, drawings)
    notes: tuple[Problem, ...] = ()
    if drawings and drawings[0].pieces.get(KIND_OF[MINOTAUR]):
        # The key is then a clash, and should not be reported as a second Minotaur too.
        level = replace(level, minotaur=0)
    if drawings:
        marked = with_drawing(level, _without_repeats(drawings[0], level))
        level = with_ends(marked, drawings[0])
        notes = (
            *_slips(drawings[0], marked, level),
            *missing_marks(marked, level),
            *drawings[0].notes,
        )
    problems += _trustworthy(find_problems(level), unread)
    last_line = max((entries[key].last_line for key in PICTURE_KEYS if key in entries), default=0)
    file = LevelFile(level, source, lines, notes, drawings[0] if drawings else None, last_line)
    if problems:
        raise LevelError(file.locate(problems), source)
    return file


def _without_repeats(drawing: Drawing, level: Level) -> Drawing:
    """A pad or a piece may be both marked in a shape and listed under its key."""
    if drawing.layout.kind is not LayoutKind.SHAPE:
        return drawing
    listed = {*level.piece_points(), *level.pad_points()}
    return drawing._replace(
        portals=tuple(filter(listed.isdisjoint, drawing.portals)),
        pieces={
            kind: tuple(one for one in pieces if listed.isdisjoint(kind.points(one)))
            for kind, pieces in drawing.pieces.items()
        },
    )


def _slips(drawing: Drawing, marked: Level, level: Level) -> Iterator[Problem]:
    """Gives the odd rows, but for one that is short because the maze starts or ends there."""
    ends = {level.start, *level.exits} - {marked.start, *marked.exits}
    taken = {cell for one in drawing.openings if not ends.isdisjoint(one) for cell in one}
    return (problem for problem in drawing.odd_rows if problem.cell not in taken)


def _guesswork(entries: dict[str, Entry], guess: str) -> Iterator[Problem]:
    """Another PC may guess another encoding, which must not give it another maze."""
    messages = {
        "seed": tr(
            "the seed's letters depend on the file's encoding ({guess}?); save it as UTF-8",
            guess=guess,
        ),
        "shape": tr(
            "the shape's cells depend on the file's encoding ({guess}?); save it as UTF-8",
            guess=guess,
        ),
    }
    for key, message in messages.items():
        if key in entries and not (entries[key].text or "").isascii():
            yield Problem(Kind.GUESSED_ENCODING, message, key, entries[key].line)


def _trustworthy(problems: list[Problem], unread: set[str]) -> list[Problem]:
    """Leave out what may only follow from the default that stands in for an unread value."""
    if unread & {"width", "height", *PICTURE_KEYS}:
        return [p for p in problems if p.key in ("width", "height", "sight", "time_limit")]
    if unread & {"start", "exit"}:
        problems = [p for p in problems if p.kind is not Kind.SHARED_CELL]
    return [p for p in problems if p.key != "add_walls" or "remove_walls" not in unread]


def _clashes(read: dict[str, Any], drawings: list[Drawing]) -> Iterable[Problem]:
    if len(drawings) > 1:
        message = tr(
            "the shape does not fit the drawing; remove one, "
            "or draw in lines of the same size and wall off all that is outside the shape"
        )
        yield Problem(Kind.CLASHING_KEYS, message, "shape")
    for drawing in drawings[:1]:
        for key in (kind.key for kind, pieces in drawing.pieces.items() if pieces):
            if key == "minotaur" and key in read:
                message = tr("& already places the Minotaur; remove it or this line")
                yield Problem(Kind.CLASHING_KEYS, message, key)
            elif asked(read.get(key, 0)):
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
