"""A drawing with a shape beside it, as a shape is stored once its walls are changed by hand."""

from game.formats.drawing.strict import Drawing
from game.maze.grid import SOLID
from game.maze.level import Layout, LayoutKind
from game.maze.sides import merged


def in_shape(drawing: Drawing, shape: Drawing) -> Drawing | None:
    """Cuts a drawing to a shape, or returns None if the two do not fit.

    They fit if the drawing is in lines, has the shape's size, walls off every cell outside it, and
    holds all the marks.
    """
    same_size = (drawing.width, drawing.height) == (shape.width, shape.height)
    if drawing.layout.kind is not LayoutKind.LINES or not same_size or shape.has_marks:
        return None
    cells = merged(drawing.layout.cells, shape.layout.cells)
    if SOLID not in cells or cells.count(SOLID) != shape.layout.cells.count(SOLID):
        return None
    return drawing._replace(layout=Layout(LayoutKind.LINES, cells))
