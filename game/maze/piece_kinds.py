"""The table of the kinds of piece. Files, codes, checks, exports and the editor all follow it.

A `Level` gives the place of a piece as points, and a built maze's `Pieces` give it as cells.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple, get_args

from game.language import tr, trc
from game.maze.grid import DIRECTIONS, Point

Lock = tuple[Point, ...]
"""A key's cell, and then its doors'."""
Way = Literal["up", "right", "down", "left"]
WAYS: tuple[Way, ...] = get_args(Way)
Gate = tuple[int, int, Way]
Words = Callable[[], str]


@dataclass(frozen=True, eq=False)
class Part:
    """A part is what a piece puts on one cell. Most kinds have one, but keys have doors too."""

    marks: str
    """Its symbol in a drawing, or one for each of its numbers or directions."""
    noun: Words
    legend: Words
    tip: Words
    shown: int = 0
    """The number of the mark that stands for them all in a legend or on a button."""

    def figures(self) -> list["Figure"]:
        return [Figure(self, number) for number in range(len(self.marks))]


class Figure(NamedTuple):
    """A figure is one form of a part, such as the second key or a gate that points left."""

    part: Part
    number: int = 0

    @property
    def mark(self) -> str:
        return self.part.marks[self.number]


Finder = Callable[[Figure], Sequence[Point]]


@dataclass(frozen=True, eq=False)
class PieceKind:
    """This is a row of the table. Each piece is one point, unless a subclass says otherwise."""

    key: str
    """Its name in a level file, in `Level` and in `Pieces`."""
    letter: str
    """What stands for it in a maze code."""
    parts: tuple[Part, ...]
    most: int | None
    """None leaves the limit to the number of cells."""
    carried: bool
    sample: str
    note: str
    """With `sample`, it makes the line that a new level file shows."""
    other_words: str
    """What authors may write when they mean `key`."""
    label: Words
    advice: Words
    why_idle: Callable[[str], str]
    written: ClassVar[Any] = int | tuple[Point, ...]
    """This is the type of its value in a replay."""

    def to_file(self, pieces: int | tuple[Any, ...]) -> Any:
        """Returns a level's count or pieces as a level file and a replay hold them."""
        return pieces

    def from_file(self, value: Any) -> Any:
        return value or 0

    def points(self, piece: Any) -> tuple[Point, ...]:
        return (piece,)

    def at(self, points: Sequence[Point], like: Any = None) -> Any:
        """Returns a piece that stands on these points, and is otherwise `like` another."""
        return points[0]

    def in_cells(self, piece: Any, cell: Callable[[Point], int]) -> Any:
        return cell(piece)

    def in_points(self, piece: Any, point: Callable[[int], Point]) -> Any:
        return point(piece)

    def figures(self, pieces: Sequence[Any]) -> Iterator[tuple[int, Figure]]:
        """Yields each cell that a built maze's pieces stand on, with what stands there."""
        return ((cell, Figure(self.parts[0])) for cell in pieces)

    def gather(self, find: Finder) -> tuple[Any, ...]:
        """Makes pieces of the figures that were found in a drawing or a picture."""
        return tuple(find(Figure(self.parts[0])))


class LockKind(PieceKind):
    """Each piece is a key followed by its doors."""

    written = int | tuple[Lock, ...]

    def points(self, piece: Lock) -> Lock:
        return piece

    def at(self, points: Sequence[Point], like: Any = None) -> Lock:
        return tuple(points)

    def in_cells(self, piece: Lock, cell: Callable[[Point], int]) -> tuple[int, ...]:
        return tuple(map(cell, piece))

    def in_points(self, piece: Any, point: Callable[[int], Point]) -> Lock:
        return tuple(map(point, piece))

    def figures(self, pieces: Sequence[Any]) -> Iterator[tuple[int, Figure]]:
        for number, lock in enumerate(pieces):
            yield from ((cell, Figure(DOOR if at else KEY, number)) for at, cell in enumerate(lock))

    def gather(self, find: Finder) -> tuple[Lock, ...]:
        pairs = zip(KEY.figures(), DOOR.figures(), strict=True)
        return tuple((find(key)[0], *find(door)) for key, door in pairs if find(key))


class ArrowKind(PieceKind):
    """Each piece is a point and a direction."""

    written = int | tuple[Gate, ...]

    def points(self, piece: Gate) -> tuple[Point, ...]:
        return (piece[:2],)

    def at(self, points: Sequence[Point], like: Any = None) -> Gate:
        return *points[0], like[2]

    def in_cells(self, piece: Gate, cell: Callable[[Point], int]) -> Any:
        return cell(piece[:2]), DIRECTIONS[WAYS.index(piece[2])]

    def in_points(self, piece: Any, point: Callable[[int], Point]) -> Gate:
        return *point(piece[0]), WAYS[DIRECTIONS.index(piece[1])]

    def figures(self, pieces: Sequence[Any]) -> Iterator[tuple[int, Figure]]:
        figures = dict(zip(DIRECTIONS, self.parts[0].figures(), strict=True))
        return ((cell, figures[way]) for cell, way in pieces)

    def gather(self, find: Finder) -> tuple[Gate, ...]:
        figures = self.parts[0].figures()
        return tuple((*point, WAYS[one.number]) for one in figures for point in find(one))


class LoneKind(PieceKind):
    """A maze has one such piece at most. Files give its point, or `true` to have it placed."""

    written = bool | Point

    def to_file(self, pieces: int | tuple[Any, ...]) -> Any:
        return pieces and (pieces[0] if isinstance(pieces, tuple) else True)

    def from_file(self, value: Any) -> Any:
        return (value,) if isinstance(value, tuple) else int(value)


KEY = Part(
    marks="klmn",
    noun=lambda: tr("a key"),
    legend=lambda: tr("A key opens the doors with its letter"),
    tip=lambda: tr("Key: click to place one. Drag any thing to move it."),
)
DOOR = Part(
    marks="KLMN",
    noun=lambda: tr("a door"),
    legend=lambda: tr("A door: fetch its key first"),
    tip=lambda: tr("Door: click to place one. Click it again to change its key."),
)
CHEESE = Part(
    marks="c",
    noun=lambda: tr("cheese"),
    legend=lambda: tr("Collect all the cheese before you finish"),
    tip=lambda: tr("Cheese: all of it has to be collected."),
)
GATE = Part(
    marks="^>v<",
    noun=lambda: tr("a gate"),
    legend=lambda: tr("A gate: pass only this way"),
    tip=lambda: tr("Gate: one way only. Click it again to turn it."),
    shown=WAYS.index("right"),
)
MINOTAUR = Part(
    marks="&",
    noun=lambda: tr("the Minotaur"),
    legend=lambda: tr("After each of your steps he takes two towards you, sideways first"),
    tip=lambda: tr("Minotaur: click to place or move him. B finds his best cell."),
)

PIECE_KINDS = (
    LockKind(
        key="keys",
        letter="k",
        parts=(KEY, DOOR),
        most=4,
        carried=True,
        sample="1",
        note="a count, or each key and its doors: [[[3, 4], [9, 2]]]",
        other_words="key door doors lock locks",
        label=lambda: trc("for doors", "Keys"),
        advice=lambda: tr("A door opens once you have the key of its colour and shape."),
        why_idle=lambda cell: tr(
            "the key at {cell} and its doors make no difference to the route", cell=cell
        ),
    ),
    PieceKind(
        key="cheese",
        letter="c",
        parts=(CHEESE,),
        most=8,
        carried=True,
        sample="3",
        note="a count, or cells: [[1, 2], [7, 7]]",
        other_words="cheeses coins gems food treasure items collectibles pickups stars",
        label=lambda: tr("Cheese"),
        advice=lambda: tr("Collect all the cheese, in any order. Then run to the flag."),
        why_idle=lambda cell: tr(
            "the cheese at {cell} makes no difference to the route", cell=cell
        ),
    ),
    ArrowKind(
        key="gates",
        letter="g",
        parts=(GATE,),
        most=None,
        carried=False,
        sample="1",
        note='on loops; a count, or [[5, 1, "right"]]',
        other_words="gate oneway oneways arrows",
        label=lambda: tr("Gates"),
        advice=lambda: tr("A gate lets you through only the way that its arrows point."),
        why_idle=lambda cell: tr("the gate at {cell} makes no difference to the route", cell=cell),
    ),
    LoneKind(
        key="minotaur",
        letter="m",
        parts=(MINOTAUR,),
        most=1,
        carried=False,
        sample="false",
        note="true for his best cell, or [4, 2]; he needs loops, and no time_limit",
        other_words="minotaurs monster monsters enemy enemies chaser bull",
        label=lambda: tr("Minotaur"),
        advice=lambda: tr("He takes two steps to your one, sideways first. Walls hold him up."),
        why_idle=lambda cell: tr(
            "the Minotaur at {cell} makes no difference to the route", cell=cell
        ),
    ),
)
"""A code gives their letters in this order, so a new kind goes last."""
PIECE_KEYS = tuple(kind.key for kind in PIECE_KINDS)
KIND_OF = {part: kind for kind in PIECE_KINDS for part in kind.parts}
FIGURES = [figure for part in KIND_OF for figure in part.figures()]
