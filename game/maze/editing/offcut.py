"""What a smaller size cuts off a level, kept so that a larger size brings it back."""

from contextlib import suppress
from dataclasses import fields, replace
from typing import Any, NamedTuple

from game.errors import LevelError
from game.maze.editing import walls
from game.maze.editing.fitting import fitted
from game.maze.grid import VECTOR
from game.maze.level import Layout, LayoutKind, Level, placed
from game.maze.piece_kinds import PIECE_KEYS, Lock

_LISTS = {"portals", *PIECE_KEYS} - {"keys"}
_ON_THE_GRID = {"layout", "start", "exits", "keys", *_LISTS}


class Offcut(NamedTuple):
    """An offcut holds a level before its size was changed, and just after."""

    whole: Level
    cut: Level

    def suits(self, level: Level) -> bool:
        """Says whether an edit has left the level's walls of the kind that was cut."""
        return _kind(level) is _kind(self.cut)


def _kind(level: Level) -> LayoutKind | None:
    return level.layout.kind if level.layout else None


def recut(level: Level, offcut: Offcut | None, width: int, height: int) -> Offcut:
    """Resizes the level, and brings back what an earlier change of size took if it fits again."""
    if offcut:
        # Too many keys may have been placed meanwhile for the old ones to come back.
        with suppress(LevelError):
            level = _made_whole(level, *offcut)
    return Offcut(level, walls.resized(level, width, height))


def _made_whole(level: Level, whole: Level, cut: Level) -> Level:
    """Applies to `whole` the edits that turned `cut` into `level`."""
    names = (field.name for field in fields(Level))
    edits: dict[str, Any] = {
        name: getattr(level, name) for name in names if getattr(level, name) != getattr(cut, name)
    }
    if _ON_THE_GRID.isdisjoint(edits):
        return replace(whole, **edits)
    whole = walls.resized(whole, max(whole.width, cut.width), max(whole.height, cut.height))
    whole = _giving_way(whole, level, cut)
    for name in edits.keys() & _LISTS:
        shown = set(placed(getattr(cut, name)))
        lost = (one for one in placed(getattr(whole, name)) if one not in shown)
        edits[name] = (*placed(edits[name]), *lost) or edits[name]
    if placed(edits.get("minotaur", 0)):
        edits["minotaur"] = edits["minotaur"][:1]
    if "keys" in edits:
        edits["keys"] = _locks(level, whole, cut) or level.keys
    if "layout" in edits:
        edits["layout"] = _layout(level, whole, cut)
    return fitted(replace(whole, **edits))


def _giving_way(whole: Level, level: Level, cut: Level) -> Level:
    """Drops from `whole` the pads and doors whose cells were taken while they were gone."""
    pads = level.pad_points() - cut.pad_points()
    taken = pads | set(level.piece_points()).difference(cut.piece_points())
    beside = {(x + dx, y + dy) for x, y in pads for dx, dy in VECTOR.values()}
    locks = (
        (key, *(one for one in doors if one not in taken)) for key, *doors in placed(whole.keys)
    )
    portals = tuple(filter((taken | beside).isdisjoint, whole.portals))
    return replace(whole, portals=portals, keys=tuple(locks) or whole.keys)


def _locks(level: Level, whole: Level, cut: Level) -> tuple[Lock, ...]:
    """Lists the level's keys with the doors that they lost, and then the keys that were lost."""
    shown = set(cut.piece_points())
    lost = {key: [one for one in doors if one not in shown] for key, *doors in placed(whole.keys)}
    kept = ((*lock, *lost.get(lock[0], ())) for lock in placed(level.keys))
    return *kept, *(lock for lock in placed(whole.keys) if lock[0] not in shown)


def _layout(level: Level, whole: Level, cut: Level) -> Layout:
    """Only the bits that were edited change, so the walls at the cut come back too."""
    assert whole.layout
    blocks = walls.has_blocks(whole)
    edited, before, uncut = (
        one.floor() if blocks or not one.layout else one.layout.cells for one in (level, cut, whole)
    )
    cells = bytearray(uncut)
    for y in range(level.height):
        row = slice(y * level.width, (y + 1) * level.width)
        if edited[row] != before[row]:
            for at, (new, old) in enumerate(zip(edited[row], before[row], strict=True)):
                cells[y * whole.width + at] ^= new ^ old
    if blocks:
        return walls.block_layout(bytes(cells), whole.width)
    return Layout(whole.layout.kind, bytes(cells))
