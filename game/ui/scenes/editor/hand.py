"""The tool in the author's hand, and where it is. The mouse and the keys both move it."""

from collections.abc import Callable
from functools import partial

from game.errors import LevelError, Problem
from game.maze.editing.strokes import AnyTool, Stroke, Tool, cell_at
from game.maze.editing.walls import has_blocks, has_shape
from game.maze.grid import VECTOR, Direction, Point
from game.player.draft import Draft
from game.ui.draw.pen import Spot
from game.ui.scenes.editor.surveyor import Surveyor


class Hand:
    def __init__(self, draft: Draft, surveyor: Surveyor) -> None:
        self._draft, self._surveyor = draft, surveyor
        self.tool: AnyTool = Tool.WALL
        self.spot: Spot = (0.5, 0.5)
        self.first_pad: Point | None = None
        self.refusal: Problem | None = None
        self._stroke: Stroke | None = None
        self._path: list[Spot] = []

    @property
    def down(self) -> bool:
        return self._stroke is not None

    @property
    def cell(self) -> Point | None:
        (x, y), level = cell_at(self.spot), self._draft.level
        return (x, y) if 0 <= x < level.width and 0 <= y < level.height else None

    def take(self, tool: AnyTool) -> None:
        self.lift()
        self.tool, self.first_pad, self.refusal = tool, None, None

    def move(self, spot: Spot) -> None:
        level = self._draft.level
        self.spot = min(max(spot[0], -1), level.width), min(max(spot[1], -1), level.height)
        if self._stroke:
            self._path.append(self.spot)

    def step(self, way: Direction) -> None:
        """Moves from dot to dot for walls, and otherwise from cell to cell."""
        level = self._draft.level
        shift = 0.5 if self.tool is Tool.WALL and not has_blocks(level) else 0
        x, y = cell_at(
            (self.spot[0] - shift + VECTOR[way][0], self.spot[1] - shift + VECTOR[way][1])
        )
        least = -1 if shift else 0
        x, y = min(max(x, least), level.width - 1), min(max(y, least), level.height - 1)
        self.move((x + shift, y + shift))

    def press(self, another: bool) -> None:
        """A press counts only on a maze that is up to date, since it may fix that maze's walls."""
        self.lift()
        level, maze = self._draft.level, self._surveyor.survey.maze
        if self._surveyor.level != level and self.tool is not Tool.SHAPE:
            return
        self.refusal, first_pad, self.first_pad = None, self.first_pad, None
        self._stroke = Stroke(
            self.tool, level, maze, first_pad or self.spot, self._draft.seed, another
        )
        self._path = [self.spot]
        self.catch_up()

    def catch_up(self) -> None:
        """Applies the moves once a frame, so that a fast mouse costs no more than a slow one."""
        if (stroke := self._stroke) and self._path:
            path, self._path = self._path, []
            self._try(partial(stroke.drag, *path))
            self._surveyor.follow(stroke.level, thorough=False)

    def _try(self, step: Callable[[], None]) -> None:
        try:
            step()
        except LevelError as error:
            self.refusal = error.problems[0]

    def lift(self) -> None:
        self.catch_up()
        if stroke := self._stroke:
            self._stroke = None
            self._try(stroke.release)
            if self.tool is Tool.PADS and not (stroke.grabs or stroke.has_left):
                self.first_pad = stroke.origin
            if stroke.level != self._draft.level and self.tool not in (Tool.WALL, Tool.SHAPE):
                self.refusal = None
            if has_shape(stroke.level) and not has_shape(self._draft.level):
                self._draft.begin_afresh(stroke.level)
            else:
                self._draft.change(stroke.level)
            self._surveyor.follow(stroke.level)
