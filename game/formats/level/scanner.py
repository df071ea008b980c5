"""Splits a level file into its `key = value` entries, keeping each one's line.

This is not left to `tomllib`, which stops at the first fault, gives no line for a wrong value
and is slow on large or deep input. The tests hold the two to the same meaning.
"""

import re
from typing import NamedTuple

from game.errors import Kind, LevelError, Problem
from game.formats.level import quoting
from game.formats.level.keys import PICTURE_KEYS
from game.formats.text.look_alikes import plain_spaces
from game.language import tr
from game.maze.level import MAX_SIDE

MAX_TOML = 64 * 1024
_KEY = re.compile(r"\s*+([^=＝:：#＃\n]{1,80}?)\s*+[=＝:：][^\S\n]*+")
# A title that is underlined or framed with = signs is not an entry.
_ENTRY = re.compile(r"""^[^\S\n]*+["']?[^\W\d][\w .-]{0,40}+["']?[^\S\n]*+[=＝](?!=)""", re.M)
_SECOND_ENTRY = re.compile(r"[A-Za-z_]{4}\s*+[=＝]")
# In `name = Room #3` the author hardly means a comment.
_CUT_WORD = re.compile(r"(?!true|false|inf|nan)[^\W\d][^#]*+(?:(?<=\S)#|#\d)")
_NOTE_IN_VALUE = re.compile(r"^[=>]|\s(?://|;)")


class Entry(NamedTuple):
    key: str
    line: int
    text: str | None
    """The value without quotes or comment; None if it could not be read."""
    quoted: bool = False
    text_line: int = 0
    last_line: int = 0


class _BadValueError(Exception):
    pass


def has_entries(text: str) -> bool:
    """Looks for a `key =` line. Only a drawing can fill the middle of a long file."""
    return any(map(_ENTRY.search, (text[:MAX_TOML], text[-MAX_TOML:])))


class Scanner:
    """It reads all the entries that it can, and notes a problem for each line that it cannot."""

    def __init__(self, text: str) -> None:
        self.entries: list[Entry] = []
        self.problems: list[Problem] = []
        self._text = text
        self._at = 0
        self._drawing_reported = False
        self._line = 1
        self._budget = MAX_TOML
        # Escapes are slow to read, and no picture needs more than one for each cell and row.
        if text.count("\\") > MAX_SIDE * (MAX_SIDE + 2) + MAX_TOML:
            raise LevelError(
                [Problem(Kind.TOO_LARGE, tr("the file has millions of backslashes; remove them"))]
            )
        while self._at < len(text):
            self._read_entry()

    def _line_end(self) -> int:
        end = self._text.find("\n", self._at)
        return end if end >= 0 else len(self._text)

    def _take(self, end: int, free: bool = False) -> str:
        start = self._at
        self._skip(end, free)
        return self._text[start:end]

    def _skip(self, end: int, free: bool) -> None:
        end = min(end, len(self._text))
        self._budget -= 0 if free else end - self._at
        if self._budget < 0:
            message = tr("the file has over 64 KB outside its drawing or shape; shorten it")
            raise LevelError([Problem(Kind.TOO_LARGE, message, line=self._line)])
        self._line += self._text.count("\n", self._at, end)
        self._at = end

    def _take_line(self) -> str:
        return self._take(self._line_end() + 1).strip()

    def _read_entry(self) -> None:
        number = self._line
        found = _KEY.match(self._text, self._at, min(self._line_end(), self._at + MAX_TOML))
        if not found:
            self._stray(plain_spaces(self._take_line()).strip(), number)
            return
        self._take(found.end())
        key = quoting.unescape(plain_spaces(found[1]).strip(quoting.QUOTES + " "))
        try:
            self.entries.append(self._value(key, number))
        except _BadValueError as error:
            self.problems.append(Problem(Kind.SYNTAX, str(error), line=number))
            self.entries.append(Entry(key, number, None))

    def _stray(self, line: str, number: int) -> None:
        if not line or line.startswith(("#", "＃", "```")):
            return
        if line.startswith("["):
            message = tr("a level has no sections such as {line}; remove this line", line=line[:30])
        elif line[0] in "+|█" or line.startswith(("o-", "o ")):
            if self._drawing_reported:
                return
            self._drawing_reported = True
            message = tr("a drawing must stand between drawing = ''' and a closing '''")
        else:
            message = tr(
                "{line} is not a setting; write key = value, or start a note with #",
                line=repr(line[:30]),
            )
        self.problems.append(Problem(Kind.SYNTAX, message, line=number))

    def _value(self, key: str, number: int) -> Entry:
        picture = key.lower() in PICTURE_KEYS
        free = picture and all(entry.key.lower() != key.lower() for entry in self.entries)
        if self._at == self._line_end() and quoting.TRIPLE.match(self._text, self._at + 1):
            self._take(self._at + 1)
        if exact := quoting.EXACT.match(self._text, self._at):
            raw = self._take(exact.end(), free)
            self._take_line()
            text = quoting.unescape(raw[1:-1]) if raw[0] == '"' else raw[1:-1]
            return Entry(key, number, text, True, number, number)
        if quoting.TRIPLE.match(self._text, self._at):
            return self._long_string(key, number, free)
        raw = self._take_line()
        if picture:
            self._rest_of_list(_uncomment(raw))
            raise _BadValueError(
                tr("{key} needs {key} = ''' on this line, then its rows, then '''", key=key)
            )
        if raw.startswith(tuple(quoting.QUOTES)):
            return Entry(key, number, _loose_string(key, raw), True)
        return Entry(key, number, self._rest_of_list(_bare_value(key, raw)))

    def _long_string(self, key: str, number: int, free: bool) -> Entry:
        start, text_line = self._at + 3, self._line
        opening = self._text[self._at : start]
        reach = len(self._text) if free else self._at + MAX_TOML
        end = quoting.end_of_long_string(self._text, self._at, reach)
        self._skip(end or len(self._text), free)
        if end is None:
            raise _BadValueError(
                tr(
                    "{key} opens with {opening} and never closes; add {opening}",
                    key=key,
                    opening=opening,
                )
            )
        last_line = self._line
        if rest := _uncomment(self._take_line()).strip(",;"):
            raise _BadValueError(
                tr(
                    "{key} has {rest} after its closing quotes; remove that",
                    key=key,
                    rest=repr(rest[:30]),
                )
            )
        if self._text.startswith("\n", start):
            start, text_line = start + 1, text_line + 1
        body = self._text[start : end - 3]
        text = quoting.unescape(body) if opening == '"""' else body
        return Entry(key, number, text, True, text_line, last_line)

    def _at_entry(self) -> bool:
        return bool(_ENTRY.match(self._text, self._at, self._at + MAX_TOML))

    def _rest_of_list(self, text: str) -> str:
        """A list goes on until its brackets close or, if they never do, until the next entry."""
        parts = [text]
        depth = text.count("[") - text.count("]") if text.startswith("[") else 0
        while depth > 0 and self._at < len(self._text) and not self._at_entry():
            parts.append(_uncomment(self._take_line()))
            depth += parts[-1].count("[") - parts[-1].count("]")
        return " ".join(parts)


def _uncomment(raw: str) -> str:
    return plain_spaces(re.split("[#＃]", raw, maxsplit=1)[0]).strip()


def _alone(key: str, text: str) -> str:
    if _SECOND_ENTRY.search(text):
        raise _BadValueError(
            tr("{key} shares its line with another setting; give each a line of its own", key=key)
        )
    return text


def _loose_string(key: str, raw: str) -> str:
    if (text := quoting.loosely_quoted(raw)) is None:
        _alone(key, raw)
        raise _BadValueError(
            tr("{key} must end with its closing quote; add one, or put # before a note", key=key)
        )
    return _alone(key, text)


def _bare_value(key: str, raw: str) -> str:
    text = _alone(key, _uncomment(raw))
    if not text.strip(",;"):
        raise _BadValueError(tr("{key} has no value; give it one, or remove the line", key=key))
    if _CUT_WORD.match(raw) or _NOTE_IN_VALUE.search(text):
        raise _BadValueError(
            tr(
                "{key} is unclear in {raw}; quote the value, and put # before a note",
                key=key,
                raw=repr(raw[:40]),
            )
        )
    return text if text.startswith("[") else text.rstrip(",; ")
