"""The values of a level file's keys, read as forgivingly as is safe."""

import re
import unicodedata
from contextlib import suppress

from game.errors import MazerunError
from game.formats.level.quoting import QUOTES
from game.language import tr
from game.maze.grid import Point
from game.maze.level import Amount, Pair, Share
from game.maze.piece_kinds import Gate, Lock
from game.maze.seeds import clean_seed

_WHOLE = re.compile(r"([+-]?[0-9]{1,12})(?:\.0{1,2})?")
_GROUPED = re.compile(r"[0-9]{1,3}(?:[, ][0-9]{3}){1,3}")
_PREFIXED = re.compile(r"0x[0-9a-f]{1,10}|0o[0-7]{1,12}|0b[01]{1,32}")
_TOML_INTEGER = re.compile(r"[+-]?(?:0|[1-9](?:_?[0-9]){0,63})|0[xob][0-9a-fA-F_]{1,64}")
_TOML_FLOAT = re.compile(r"[+-]?(?:0|[1-9][0-9_]*+)(?:\.[0-9_]++)?(?:[eE][+-]?[0-9_]++)?")
_SHARE = re.compile(r"([0-9]{1,3})(?:[.,]([0-9]{1,6}))? ?%")
_YES, _NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")
_POINT = r"\[(-?[0-9]{1,9}),(-?[0-9]{1,9})\]"
_CELLS = rf"\[{_POINT}(?:,{_POINT})*\]"
_GATE = r"\[(-?[0-9]{1,9}),(-?[0-9]{1,9}),(up|right|down|left)\]"
_PAIR = rf"\[{_POINT},{_POINT}\]"
_PAIRS = re.compile(rf"\[(?:{_PAIR}(?:,{_PAIR})*)?\]|{_PAIR}")


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("−", "-").lower().strip().rstrip(",;")


class UnclearValueError(MazerunError):
    """The text is no value of the kind that was wanted. The message says what to write."""


def whole_number(text: str, advice: str = "") -> int:
    plain = _plain(text).replace("_", "")
    if found := _WHOLE.fullmatch(plain):
        return int(found[1])
    if _GROUPED.fullmatch(plain):
        return int(re.sub("[, ]", "", plain))
    if _PREFIXED.fullmatch(plain):
        return int(plain, 0)
    raise UnclearValueError(advice or tr("write a whole number, such as 20"))


def seconds(text: str) -> int:
    plain = re.sub(r" ?(s|secs?|seconds)$", "", _plain(text))
    return whole_number(plain, tr("write whole seconds, such as 90"))


def amount(text: str) -> Amount:
    if found := _SHARE.fullmatch(_plain(text)):
        decimals = found[2] or ""
        return Share(int(found[1] + decimals), 100 * 10 ** len(decimals))
    return whole_number(text, tr('write a count such as 10, or a share such as "5%"'))


def _decimal(found: re.Match[str]) -> str:
    with suppress(MazerunError):
        return str(whole_number(found[0]))
    return found[0]


def _brackets(text: str) -> str:
    plain = _plain(text).replace("(", "[").replace(")", "]")
    plain = re.sub(r"[\w+.]++", _decimal, plain)
    plain = re.sub(r"\s*+([\[\],])\s*+", r"\1", " ".join(re.sub("[\"'“”‘’]", "", plain).split()))
    return plain.replace(",]", "]") if plain.startswith("[") else f"[{plain}]"


def _points(plain: str) -> tuple[Point, ...]:
    return tuple((int(x), int(y)) for x, y in re.findall(_POINT, plain))


def point(text: str) -> Point:
    if re.fullmatch(_POINT, plain := _brackets(text)):
        return _points(plain)[0]
    raise UnclearValueError(tr("write [x, y], such as [0, 0] for the top-left cell"))


def points(text: str) -> tuple[Point, ...]:
    plain = _brackets(text)
    if re.fullmatch(f"{_POINT}|{_CELLS}", plain):
        return _points(plain)
    raise UnclearValueError(tr("write [x, y], or a list such as [[9, 0], [9, 9]]"))


def pairs(text: str) -> tuple[Pair, ...]:
    if _PAIRS.fullmatch(plain := _brackets(text)):
        found = _points(plain)
        return tuple(zip(found[::2], found[1::2], strict=True))
    raise UnclearValueError(tr("write pairs of cells, such as [[[3, 4], [17, 2]]]"))


def _count(text: str, advice: str) -> int:
    return 0 if _brackets(text) == "[]" else whole_number(text, advice)


def locks(text: str) -> int | tuple[Lock, ...]:
    plain = _brackets(text)
    if re.fullmatch(rf"\[{_CELLS}(?:,{_CELLS})*\]|{_CELLS}", plain):
        return tuple(_points(found[0]) for found in re.finditer(_CELLS, plain))
    return _count(
        text,
        tr("write a count, or each key's cell and then its doors', such as [[[3, 4], [9, 2]]]"),
    )


def cells(text: str) -> int | tuple[Point, ...]:
    plain = _brackets(text)
    if re.fullmatch(_CELLS, plain) or (re.fullmatch(_POINT, plain) and _plain(text)[0] in "[("):
        return _points(plain)
    return _count(text, tr("write a count, or a list of cells such as [[1, 2], [7, 7]]"))


def gates(text: str) -> int | tuple[Gate, ...]:
    if re.fullmatch(rf"\[{_GATE}(?:,{_GATE})*\]|{_GATE}", plain := _brackets(text)):
        return tuple((int(x), int(y), way) for x, y, way in re.findall(_GATE, plain))
    return _count(
        text, tr('write a count, or a list such as [[5, 1, "right"]], with up, right, down or left')
    )


def yes_or_no(text: str, advice: str = "") -> bool:
    if (plain := _plain(text)) not in (*_YES, *_NO):
        raise UnclearValueError(advice or tr("write true or false"))
    return plain in _YES


def lone_cell(text: str) -> int | tuple[Point, ...]:
    """Several cells are read too, so that the check can say what is wrong with them."""
    if re.fullmatch(f"{_POINT}|{_CELLS}", plain := _brackets(text)):
        return _points(plain)
    return int(yes_or_no(text, tr("write true, or one cell such as [4, 2]")))


def bare_seed(text: str) -> str:
    """Reads an unquoted seed: a word or a date as it stands, and a number as TOML reads it."""
    with suppress(ValueError):
        if _TOML_INTEGER.fullmatch(text):
            return clean_seed(str(int(text, 0)))
        if _TOML_FLOAT.fullmatch(text) and (number := str(float(text))) != text:
            raise MazerunError(
                tr(
                    "seed could mean {text} or {number}; put it in quotes",
                    text=text[:40],
                    number=number,
                )
            )
    if text[-1] in QUOTES:
        raise MazerunError(tr("seed has a closing quote but no opening one; add it"))
    return clean_seed(text)


def words(text: str) -> str:
    return " ".join(text.split())
