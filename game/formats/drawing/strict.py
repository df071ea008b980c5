"""Drawings of mazes in their exact form: a grid of characters, with nothing round it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice, pairwise
from typing import Any, NamedTuple

from game.errors import Kind, LevelError, Problem
from game.language import grouped, tr, trn
from game.maze.grid import SOLID, Point, show
from game.maze.level import MAX_SIDE, MIN_SIDE, Layout, LayoutKind, Level, Pair
from game.maze.piece_kinds import (
    DOOR,
    FIGURES,
    GATE,
    KEY,
    KIND_OF,
    MINOTAUR,
    PIECE_KINDS,
    PieceKind,
)
from game.maze.sides import block_cells, open_sides

STARTS, EXITS, DIGITS = "SA", "EGB", "0123456789"
MARKS = STARTS + EXITS + DIGITS
PIECE_MARKS = "".join(figure.mark for figure in FIGURES)
RESERVED_MARKS = PIECE_MARKS.replace(MINOTAUR.marks, "")
"""These pieces' marks are never walls. The Minotaur's may be, as it was before he came."""
_MARK = re.compile(f"[{MARKS}{PIECE_MARKS}]")
_FLOOR = " ." + MARKS + PIECE_MARKS
_MOST_PROBLEMS = 20
MOST_MARKS = 100_000

Opening = tuple[Point, ...]
"""The cells of one gap in the outer wall, in reading order."""


class Drawing(NamedTuple):
    width: int
    height: int
    layout: Layout
    start: Point | None = None
    exits: tuple[Point, ...] = ()
    portals: tuple[Pair, ...] = ()
    pieces: Mapping[PieceKind, tuple[Any, ...]] = {}
    row_lines: tuple[int, ...] = ()
    """Where each of its rows stands in its file."""
    title: str = ""
    openings: tuple[Opening, ...] = ()
    """The openings in its outer wall, which stand in for a missing start and exit."""
    wall: str = ""
    """The wall's symbol, if that had to be worked out."""
    odd_rows: tuple[Problem, ...] = ()
    """A warning for each row that is shorter or longer than the others."""
    notes: tuple[Problem, ...] = ()

    @property
    def has_marks(self) -> bool:
        return any((self.start, self.exits, self.portals, *self.pieces.values()))

    def line_of(self, cell: Point) -> int:
        row = 2 * cell[1] + 1 if self.layout.kind is LayoutKind.LINES else cell[1]
        return self.row_lines[max(0, min(row, len(self.row_lines) - 1))]


class _Mark(NamedTuple):
    char: str
    point: Point
    row: int


def readable_kinds() -> str:
    return tr(
        "The game reads drawings in # or in +--+ and |, "
        "grids of wall and floor such as 1 and 0, and settings such as width = 20"
    )


def no_maze() -> Problem:
    return Problem(Kind.NO_MAZE, tr("there is no maze here. {readable}", readable=readable_kinds()))


def read_drawing(rows: list[str]) -> Drawing:
    """Problems give their row, counted from 0, as their line."""
    if any("#" in row for row in rows):
        return _read_blocks(rows)
    return _read_lines(rows)


def read_shape(rows: list[str]) -> Drawing:
    width = max(map(len, rows), default=0)
    _check_size(width, len(rows))
    cells = _where((row.ljust(width) for row in rows), " .", SOLID)
    return Drawing(width, len(rows), Layout(LayoutKind.SHAPE, cells))


def read_marked_shape(rows: list[str]) -> Drawing:
    """Reads a shape in which marks mean what they do in a drawing. A replay's shape has none."""
    return _with_marks(read_shape(rows), _marks_in_cells(rows), iter(()))


def _marks_in_cells(rows: list[str]) -> Iterator[_Mark]:
    for y, row in enumerate(rows):
        yield from (_Mark(found[0], (found.start(), y), y) for found in _MARK.finditer(row))


def _check_size(width: int, height: int) -> None:
    if not (MIN_SIDE <= width <= MAX_SIDE and MIN_SIDE <= height <= MAX_SIDE):
        least, most = MIN_SIDE, MAX_SIDE
        message = tr(
            "the picture is {width} by {height} cells; make each side {least} to {most}",
            width=width,
            height=height,
            least=least,
            most=most,
        )
        raise LevelError([Problem(Kind.OUT_OF_RANGE, message)])


def _refuse(problems: Iterator[Problem]) -> None:
    if found := list(islice(problems, _MOST_PROBLEMS)):
        raise LevelError(found)


def _where(rows: Iterable[str], chars: str, value: int) -> bytes:
    """Returns `value` for each character that is one of `chars`, and else 0."""
    table = bytes(value if chr(code) in chars else 0 for code in range(256))
    return b"".join(row.encode("ascii", "replace").translate(table) for row in rows)


def _read_blocks(rows: list[str]) -> Drawing:
    width, height = max(map(len, rows)), len(rows)
    _check_size(width, height)
    strangers = _strangers(
        rows, "#+" + _FLOOR, tr("use # for a wall and a space for floor, S to start, E to exit")
    )
    cells = block_cells(_where((row.ljust(width) for row in rows), "+" + _FLOOR, 1), width)
    drawing = Drawing(width, height, Layout(LayoutKind.BLOCKS, cells))
    return _with_marks(drawing, _marks_in_cells(rows), strangers)


def _strangers(rows: list[str], allowed: str, advice: str) -> Iterator[Problem]:
    stranger = re.compile(f"[^{re.escape(allowed)}]")
    for y, row in enumerate(rows):
        if found := stranger.search(row):
            if found[0] == "\t":
                fault = tr("a tab has no meaning in this drawing")
            else:
                fault = tr("{symbol} has no meaning in this drawing", symbol=repr(found[0]))
            yield Problem(Kind.BAD_ROW, f"{fault}; {advice}", line=y)


def _read_lines(rows: list[str]) -> Drawing:
    pitch = cell_pitch(rows)
    width = Counter(len(row.rstrip()) for row in rows[::2]).most_common(1)[0][0] // pitch
    _check_size(width, len(rows) // 2)
    height = len(rows) // 2
    # A mark in a gap of the outer wall belongs to the cell just inside.
    marks = (
        _Mark(found[0], (min(found.start() // pitch, width - 1), min(y // 2, height - 1)), y)
        for y, row in enumerate(rows)
        for found in _MARK.finditer(row)
    )
    strangers = _strangers(
        rows, "+o-|" + _FLOOR, tr("use + for posts, - and | for walls, S to start, E to exit")
    )
    drawing = Drawing(width, height, Layout(LayoutKind.LINES, b""))
    drawing = _with_marks(drawing, marks, chain(strangers, _misplaced(rows, pitch, width)))
    return drawing._replace(layout=Layout(LayoutKind.LINES, _line_cells(rows, pitch, width)))


def _line_cells(rows: list[str], pitch: int, width: int) -> bytes:
    rows = [row.ljust(width * pitch + 1) for row in rows]
    right = [row[pitch : width * pitch : pitch] + "|" for row in rows[1::2]]
    down = [row[pitch // 2 : width * pitch : pitch] for row in rows[2:-1:2]] + ["-" * width]
    return open_sides(_where(right, _FLOOR, 1), _where(down, _FLOOR, 1), width)


def cell_pitch(rows: list[str]) -> int:
    """Returns the usual distance from one post to the next."""
    gaps = Counter(
        b.start() - a.start()
        for row in rows[:40]
        for a, b in pairwise(islice(re.finditer("[+o]", row), 40))
    )
    del gaps[1]
    if not gaps:
        raise LevelError([no_maze()])
    return gaps.most_common(1)[0][0]


def _misplaced(rows: list[str], pitch: int, width: int) -> Iterator[Problem]:
    length = width * pitch + 1
    for y, row in enumerate(rows):
        outer, of_posts = y in (0, len(rows) - 1), y % 2 == 0
        if _out_of_turn(row, of_posts):
            # Every later row is out of turn too, through no fault of its own.
            if of_posts:
                message = tr("a row of posts belongs here; rows of +--+ and rows of | take turns")
            else:
                message = tr("a row of cells belongs here; rows of +--+ and rows of | take turns")
            yield Problem(Kind.BAD_ROW, message, line=y)
            return
        padded = row.ljust(length)
        fault = _post_row_fault(padded, pitch, outer) if of_posts else _cell_row_fault(row, pitch)
        excess = len(row.rstrip()) - length
        if not fault and excess > 0:
            fault = tr("this row is longer than the others; line up its right-hand wall")
        elif not fault and excess < 0 and of_posts and not outer:
            fault = tr("this row is shorter than the others; line up its right-hand wall")
        if fault:
            yield Problem(Kind.BAD_ROW, fault, line=y)
    if len(rows) % 2 == 0:
        yield Problem(
            Kind.BAD_ROW,
            tr("the drawing has no bottom wall; end it with +--+--+"),
            line=len(rows) - 1,
        )


def _out_of_turn(row: str, of_posts: bool) -> bool:
    has_posts = "+" in row or "o" in row or "-" in row
    return not has_posts if of_posts else has_posts and "|" not in row


def _post_row_fault(row: str, pitch: int, outer: bool) -> str | None:
    if "|" in row:
        return tr("a | stands in a row of posts; put + there")
    posts = row[::pitch]
    if posts.strip("+o- ") or sum(map(row.count, "+o")) != sum(map(posts.count, "+o")):
        return tr("the posts do not line up; put one every {pitch} characters", pitch=pitch)
    if outer:
        return None
    if _MARK.search(row):
        return tr("a mark stands between two cells; move it into one")
    gaps = {row[at + 1 : at + pitch] for at in range(0, len(row) - 1, pitch)}
    for gap in sorted(gaps):
        if "-" in gap and not re.fullmatch(r"( *+)-++\1", gap):
            return tr(
                "the wall {gap} is half drawn; fill it with - or clear it", gap=repr(gap[:20])
            )
    return None


def _cell_row_fault(row: str, pitch: int) -> str | None:
    if stray := [char for char in "+o-" if char in row]:
        return tr(
            "a {stray} stands in a row of cells; use a space or a dot for floor", stray=stray[0]
        )
    if row.count("|") != row[::pitch].count("|"):
        return tr("a | is not under a post; put walls every {pitch} characters", pitch=pitch)
    if _MARK.search(row[::pitch][1:-1]):
        return tr("a mark stands between two cells; move it into one")
    return None


def _with_marks(drawing: Drawing, marks: Iterator[_Mark], faults: Iterator[Problem]) -> Drawing:
    """Problems with the marks are reported together with the `faults` of the walls."""
    found: defaultdict[str, dict[Point, int]] = defaultdict(dict)
    for count, (char, point, row) in enumerate(marks):
        if count >= MOST_MARKS:
            raise LevelError(
                [
                    Problem(
                        Kind.TOO_LARGE,
                        tr(
                            "the drawing has over {most_marks} marks; use fewer",
                            most_marks=grouped(MOST_MARKS),
                        ),
                    )
                ]
            )
        found["S" if char in STARTS else "E" if char in EXITS else char][point] = row
    starts, exits = found.pop("S", {}), found.pop("E", {})
    pieces = {mark: found.pop(mark, {}) for mark in PIECE_MARKS}
    _refuse(chain(faults, _mark_problems(starts, found), _lock_problems(pieces)))
    lists = {kind: kind.gather(lambda figure: [*pieces[figure.mark]]) for kind in PIECE_KINDS}
    lists[KIND_OF[GATE]] = tuple(sorted(lists[KIND_OF[GATE]], key=lambda gate: (gate[1], gate[0])))
    return drawing._replace(
        start=next(iter(starts), None),
        exits=tuple(exits),
        pieces=lists,
        portals=tuple((a, b) for a, b in (found[digit] for digit in sorted(found))),
    )


def _lock_problems(pieces: dict[str, dict[Point, int]]) -> Iterator[Problem]:
    for key, door in zip(KEY.marks, DOOR.marks, strict=True):
        for cell, row in list(pieces[key].items())[1:]:
            message = tr(
                "the key {key} at {cell} is a second one; "
                "keep one, or use another of k, l, m and n",
                key=key,
                cell=show(cell),
            )
            yield Problem(Kind.BAD_MARK, message, line=row, cell=cell)
        for cell, row in list(pieces[door].items())[: 0 if pieces[key] else 1]:
            message = tr(
                "the door {door} at {cell} has no key; put a {key} where it can be reached",
                door=door,
                cell=show(cell),
                key=key,
            )
            yield Problem(Kind.DOOR_WITHOUT_KEY, message, line=row, cell=cell)


def _mark_problems(
    starts: dict[Point, int], pads: dict[str, dict[Point, int]]
) -> Iterator[Problem]:
    for cell, row in list(starts.items())[1:]:
        yield Problem(
            Kind.BAD_MARK, tr("this is a second start; keep one S or A"), line=row, cell=cell
        )
    for digit, places in pads.items():
        if len(places) != 2:
            message = trn(
                "the pad {digit} appears once; a teleport needs exactly two",
                "the pad {digit} appears {count} times; a teleport needs exactly two",
                len(places),
                digit=digit,
            )
            cell, row = list(places.items())[-1]
            yield Problem(Kind.BAD_MARK, message, line=row, cell=cell)


def with_drawing(level: Level, drawing: Drawing) -> Level:
    """The level's own start and exits override the drawing's marks."""
    return replace(
        level.with_pieces(lambda kind, listed: drawing.pieces.get(kind, ()) + listed),
        width=drawing.width,
        height=drawing.height,
        layout=drawing.layout,
        start=level.start or drawing.start,
        exits=level.exits or drawing.exits,
        portals=drawing.portals + level.portals,
    )
