"""The editor's tiles, mended quickly enough to follow a stroke."""

from collections.abc import Iterator
from itertools import islice

from game.formats.theme_file import Theme
from game.maze.editing.survey import Survey
from game.ui.maze_view.ground.chunks import Chunks
from game.ui.maze_view.ground.props import changing_props, fixed_props

_MOST_REPAINTS, _MOST_COMPARED = 150, 10_000
"""With more changed cells or props than these, it is quicker to paint all that is in view."""


class Tiling:
    """Keeps the tiles that a new survey leaves as they were."""

    def __init__(self) -> None:
        self._last: tuple[Survey, Chunks] | None = None

    def of(self, survey: Survey, size: int, theme: Theme) -> Chunks:
        if self._last and self._last[0] is survey:
            chunks = self._last[1]
        else:
            maze = survey.maze
            chunks = Chunks(maze.level, maze.cells, fixed_props(maze) | changing_props(maze), theme)
            chunks.yarn = survey.route or chunks.yarn
            chunks = _updated(self._last[1], chunks) if self._last else chunks
        chunks.set_style(size, theme)
        self._last = survey, chunks
        return chunks


def _updated(old: Chunks, new: Chunks) -> Chunks:
    if (old.width, old.height) != (new.width, new.height):
        return new
    changed = _few_changes(old, new)
    old.grid, old.props, old.yarn = new.grid, new.props, new.yarn
    if changed is None:
        old.forget()
    for cell in changed or ():
        old.repaint(cell % old.width, cell // old.width)
    return old


def _few_changes(old: Chunks, new: Chunks) -> list[int] | None:
    """Returns the cells that differ, or None if there are too many to mend one by one."""
    if len(old.props) + len(new.props) > _MOST_COMPARED:
        return None
    changed = list(islice(_changed_cells(old, new), _MOST_REPAINTS + 1))
    return changed if len(changed) <= _MOST_REPAINTS else None


def _changed_cells(old: Chunks, new: Chunks) -> Iterator[int]:
    yield from (cell for cell, _ in old.props.items() ^ new.props.items())
    left, top, columns, rows = old.pictured_cells()
    for y in range(top, top + rows):
        first, in_grid = y * old.width + left, (y + 1) * (old.width + 2) + left + 1
        for before, after, at in (old.grid, new.grid, in_grid), (old.yarn, new.yarn, first):
            if before[at : at + columns] != after[at : at + columns]:
                yield from (first + x for x in range(columns) if before[at + x] != after[at + x])
