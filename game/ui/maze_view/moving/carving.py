"""The depth-first search, shown as it happens. The yarn is its stack."""

from pygame import FRect

from game.formats.theme_file import Theme
from game.maze.generate.carve import Move, carving_moves
from game.maze.grid import OPPOSITE, RIGHT, VECTOR, offsets
from game.maze.level import Level
from game.rules.looks import USUAL_LOOK
from game.ui.draw.canvas import Canvas
from game.ui.draw.pen import Spot
from game.ui.maze_view.ground.camera import Camera
from game.ui.maze_view.ground.chunks import Chunks
from game.ui.maze_view.moving.runner import Runner, draw_yarn_end


class Carving:
    def __init__(self, level: Level, theme: Theme) -> None:
        self.level = level
        self._moves = carving_moves(level)
        self.camera = Camera(level.width, level.height)
        self.depth = self.deepest = self.carved = 0
        self.done = False
        self.move: Move | None = None
        """The move under way."""
        self._share = 0.0
        self._cell = level.cell(level.carving_point())
        self._chunks = Chunks(level, bytes(level.width * level.height), {}, theme)
        self._runner = Runner(RIGHT)
        self.advance(0)

    def advance(self, moves: float) -> None:
        self._share += moves
        if moves > 200:
            # Painting the view afresh is cheaper than mending it so many times.
            self._chunks.forget()
        while not self.done and (self._share >= 1 or self.move is None):
            if self.move:
                self._share -= 1
                self._end(self.move)
            self.move = next(self._moves, None)
            self.done = self.move is None
            if self.move:
                self._begin(self.move)

    def _sides(self, move: Move) -> tuple[tuple[int, int], ...]:
        ahead = move.cell + offsets(self.level.width)[move.direction]
        return (move.cell, move.direction), (ahead, OPPOSITE[move.direction])

    def _begin(self, move: Move) -> None:
        self._runner.facing = move.direction
        self.depth += -1 if move.backtrack else 1
        self.carved += not move.backtrack
        self.deepest = max(self.deepest, self.depth)
        chunks = self._chunks
        for cell, side in self._sides(move):
            x, y = self.level.point(cell)
            chunks.grid[(y + 1) * (self.level.width + 2) + x + 1] |= side
            chunks.yarn[cell] &= ~side
            chunks.repaint(x, y)

    def _end(self, move: Move) -> None:
        self._cell = self._sides(move)[1][0]
        for cell, side in () if move.backtrack else self._sides(move):
            self._chunks.yarn[cell] |= side
            self._chunks.repaint(*self.level.point(cell))

    def _place(self) -> Spot:
        if not self.move:
            return self.level.point(self._cell)
        (x, y), (dx, dy) = self.level.point(self.move.cell), VECTOR[self.move.direction]
        return x + dx * self._share, y + dy * self._share

    def draw(self, canvas: Canvas, box: FRect, seconds: float) -> None:
        view, camera, theme = canvas.pixels(box), self.camera, canvas.theme
        camera.frame(view, canvas.scale)
        camera.follow(self._place(), seconds, lead=False)
        self._runner.turn(seconds)
        self._chunks.set_style(camera.size, theme)
        canvas.surface.set_clip(view)
        self._chunks.draw(canvas.surface, view, camera.origin)
        if self.move:
            anchor = self._sides(self.move)[self.move.backtrack][0]
            draw_yarn_end(canvas, camera, self.level.point(anchor), self._place())
        fur = theme.accent if self.move and self.move.backtrack else theme.runner
        centre = camera.to_screen(self._place())
        self._runner.draw(canvas, centre, camera.size, USUAL_LOOK, 0, 0, fur)
        canvas.surface.set_clip(None)
