"""Splits a level file into its `key = value` entries, keeping each one's line.

`tomllib` stops at the first fault and gives no line for a wrong value, so it is only handed
single values. Tables and dotted keys, on which it is slow, never reach it.
"""

import re
import tomllib
from contextlib import suppress
from typing import NamedTuple

from game.formats.loose_drawing import PLAIN_SPACES
from game.maze.errors import Problem

MAX_TOML = 64 * 1024
PICTURE_KEYS = ("drawing", "shape")
_DOUBLE, _SINGLE = '"“”„‟＂«»「」', "'‘’‚‛＇"
_KEY = re.compile(r"\s*+([^=＝:：#\n]{1,80}?)\s*[=＝:：][^\S\n]*+")
_TRIPLE = re.compile(f"[{_SINGLE}]{{3}}|[{_DOUBLE}]{{3}}")
_HAS_ENTRY = re.compile(r"""^[^\S\n]*+["']?([^\W\d][\w .-]{0,40}+)["']? *[=＝]""", re.MULTILINE)
_NEXT_ENTRY = re.compile(r"\s*\w[\w -]*[=＝]")


class Entry(NamedTuple):
    key: str
    line: int
    text: str | None
    """The value without quotes or comment; None if it could not be read."""
    quoted: bool = False
    text_line: int = 0


def has_entries(text: str) -> bool:
    """Whether there is a `key =` line. A title underlined or framed with = signs is not one."""
    return any(text[found.end() : found.end() + 1] != "=" for found in _HAS_ENTRY.finditer(text))


class Scanner:
    """Reads all the entries that it can, and notes a problem for each line that it cannot."""

    def __init__(self, text: str) -> None:
        self.entries: list[Entry] = []
        self.problems: list[Problem] = []
        self._text = text
        self._at = 0
        self._line = 1
        self._budget = MAX_TOML
        while self._at < len(text):
            begin, line = self._at, self._line
            picture = self._read_entry()
            self._budget -= 0 if picture else self._at - begin
            if self._budget < 0:
                message = "the file has over 64 KB outside its drawing or shape; shorten it"
                self.entries, self.problems = [], [Problem(message, line=line)]
                return

    def _peek(self) -> str:
        end = self._text.find("\n", self._at)
        return self._text[self._at : end if end >= 0 else len(self._text)]

    def _skip(self, length: int) -> None:
        self._line += self._text.count("\n", self._at, self._at + length)
        self._at += length

    def _take_line(self) -> str:
        line = self._peek()
        self._skip(len(line) + 1)
        return line

    def _read_entry(self) -> bool:
        """Read one entry or line. Returns whether it was a drawing or a shape."""
        line, number = self._peek(), self._line
        found = _KEY.match(line)
        if not found:
            self._stray(self._take_line().translate(PLAIN_SPACES).strip(), number)
            return False
        key = found[1].translate(PLAIN_SPACES).strip(_DOUBLE + _SINGLE + " ")
        self._skip(found.end())
        picture = key.lower() in PICTURE_KEYS
        if picture and not self._peek() and _TRIPLE.match(self._text, self._at + 1):
            self._skip(1)
        if _TRIPLE.match(self._text, self._at):
            self.entries.append(self._long_string(key, number, picture))
        else:
            self.entries.append(self._short_value(key, number, picture))
        return picture

    def _stray(self, line: str, number: int) -> None:
        if not line or line[0] in "#＃":
            return
        if line.startswith("["):
            message = f"a level has no sections such as {line[:30]}; remove this line"
        elif line[0] in "+|█" or line.startswith("o-"):
            message = "a drawing must stand between drawing = ''' and a closing '''"
        else:
            message = f"{line[:30]!r} is not a setting; write key = value, or start a note with #"
        if not self.problems or self.problems[-1].message != message:
            self.problems.append(Problem(message, line=number))

    def _fail(self, key: str, number: int, message: str) -> Entry:
        self.problems.append(Problem(message, line=number))
        return Entry(key, number, None)

    def _long_string(self, key: str, number: int, picture: bool) -> Entry:
        opening = self._text[self._at : self._at + 3]
        self._skip(3)
        quotes = _SINGLE if opening[0] in _SINGLE else _DOUBLE
        escape = r"(?<!\\)(?:\\\\)*" if opening == '"""' and not picture else ""
        closing = re.compile(f"{escape}[{quotes}]{{3,5}}").search(self._text, self._at)
        if not closing:
            self._skip(len(self._text) - self._at)
            return self._fail(
                key, number, f"{key} opens with {opening} and never closes; add {opening}"
            )
        body, text_line = self._text[self._at : closing.end() - 3], self._line
        self._skip(closing.end() - self._at)
        if (rest := self._take_line().strip()) and not rest.startswith("#"):
            return self._fail(key, number, f"{rest[:30]!r} follows the closing quotes; remove it")
        if body.startswith("\n"):
            body, text_line = body[1:], text_line + 1
        return Entry(key, number, _unescape(body) if opening == '"""' else body, True, text_line)

    def _short_value(self, key: str, number: int, picture: bool) -> Entry:
        raw = self._take_line().strip()
        if not picture and len(raw) > MAX_TOML:
            return Entry(key, number, None)
        if raw and raw[0] in _DOUBLE + _SINGLE:
            if (text := _unquote(raw)) is None:
                return self._fail(
                    key, number, f'the quotes of {key} do not close; write {key} = "…"'
                )
            return Entry(key, number, text, True, number)
        text = _uncomment(raw)
        depth = text.count("[") - text.count("]") if text.startswith("[") else 0
        while depth > 0 and self._at < len(self._text) and len(text) <= MAX_TOML:
            if _NEXT_ENTRY.match(self._peek()):
                break
            more = _uncomment(self._take_line())
            text += " " + more
            depth += more.count("[") - more.count("]")
        if not text:
            return self._fail(key, number, f"{key} has no value; give it one, or remove the line")
        return Entry(key, number, text, False, number)


def _uncomment(raw: str) -> str:
    return raw.partition("#")[0].translate(PLAIN_SPACES).strip()


def _unescape(body: str) -> str:
    """TOML's escapes where they are all valid. Otherwise a backslash is just a backslash."""
    if "\\" in body:
        with suppress(tomllib.TOMLDecodeError):
            return str(tomllib.loads(f'value = """\n{body}"""')["value"])
    return body


def _unquote(raw: str) -> str | None:
    """The text up to the first closing quote that ends the value."""
    quotes = _SINGLE if raw[0] in _SINGLE else _DOUBLE
    tail = r"\s*+[,;]?\s*+(?:#.*)?"
    if exact := re.fullmatch(r'"((?:[^"\\]++|\\.)*+)"' + tail, raw):
        return _unescape(exact[1])
    found = re.fullmatch(f".(.*?)[{quotes}]{tail}", raw)
    return found[1] if found else None
