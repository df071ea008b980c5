"""The keys of a level. The reader, the writer, the strict form and the codes all follow this."""

from collections.abc import Callable
from typing import Any, NamedTuple

from game.formats.level import values
from game.maze.grid import Point
from game.maze.level import Pair
from game.maze.piece_kinds import PIECE_KINDS, ArrowKind, LockKind, LoneKind, PieceKind
from game.maze.seeds import clean_seed

LEVEL_FORMAT = 1
PICTURE_KEYS = ("drawing", "shape")


class Key(NamedTuple):
    name: str
    read: Callable[[str], Any]
    strict: Any
    """The type of its value in a replay."""
    sample: str = ""
    """The value that a new file shows, switched off."""
    note: str = ""
    letter: str = ""
    """What stands for it in a maze code."""
    takes_list: bool = False
    written: Callable[[Any], Any] = lambda value: value
    """It turns the value in a `Level` into the one in a file."""

    @property
    def field(self) -> str:
        """Returns the key's name in `Level`."""
        return "exits" if self.name == "exit" else self.name


def _theme(text: str) -> str | None:
    return values.words(text).lower() or None


_PIECE_READERS: dict[type[PieceKind], Callable[[str], Any]] = {
    PieceKind: values.cells,
    LockKind: values.locks,
    ArrowKind: values.gates,
    LoneKind: values.lone_cell,
}


def _piece_key(kind: PieceKind) -> Key:
    read = _PIECE_READERS[type(kind)]
    about = kind.sample, kind.note, kind.letter
    return Key(kind.key, read, kind.written, *about, takes_list=True, written=kind.to_file)


KEYS = {
    key.name: key
    for key in (
        Key("name", values.words, str, '"My maze"'),
        Key("author", values.words, str, '"Class 4b"'),
        Key("description", values.words, str, '"A line that is shown before the first step."'),
        Key("width", values.whole_number, int | None),
        Key("height", values.whole_number, int | None),
        Key(
            "seed",
            clean_seed,
            str | int | None,
            '"apple"',
            "any word; without this line the maze is new each time",
        ),
        Key(
            "remove_walls",
            values.amount,
            int,
            "3",
            'makes loops; a count, or a share such as "5%"',
            "r",
        ),
        Key("add_walls", values.amount, int, "2", "closes loops, then side branches", "a"),
        Key("teleports", values.whole_number, int, "1", "pairs of pads in dead ends", "t"),
        Key(
            "portals",
            values.pairs,
            tuple[Pair, ...],
            "[[[3, 0], [0, 3]]]",
            "pads placed by hand, as [x, y] from the top-left",
            takes_list=True,
        ),
        Key(
            "start",
            values.point,
            Point | None,
            "[0, 0]",
            "carving begins here, so this changes the walls",
            takes_list=True,
        ),
        Key("carve_from", values.point, Point | None, takes_list=True),
        Key("exit", values.points, tuple[int | Point, ...], "[5, 5]", takes_list=True),
        Key(
            "sight", values.whole_number, int | None, "5", "how many cells the runner can see", "s"
        ),
        *map(_piece_key, PIECE_KINDS),
        Key("turns", values.yes_or_no, bool, "false", "true counts steps, with no clock"),
        Key("time_limit", values.seconds, int | None, "90", "seconds"),
        Key("theme", _theme, str | None, '"hedge"', "or blueprint, neon, contrast, paper"),
    )
}
CODE_KEYS = {key.letter: key for key in KEYS.values() if key.letter}
ALL_NAMES = ("format", *KEYS, *PICTURE_KEYS)
