"""Several runners in one maze, each with a thread and pieces of its own."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import pygame
from pygame import FRect

from game.formats.theme_file import Theme
from game.maze.grid import RIGHT
from game.player.attempt import Attempt
from game.player.match import Heat, Racer
from game.rules.events import Bumped, Event, Finished, FoundCheese, FoundKey, Stepped
from game.ui.draw import piece_sprites, sprites
from game.ui.draw.animals import fur_of
from game.ui.draw.canvas import Canvas
from game.ui.draw.pen import OUTLINE, Spot
from game.ui.maze_view.camera import Camera
from game.ui.maze_view.chunks import Chunks
from game.ui.maze_view.effects import Effects
from game.ui.maze_view.marks import Marking, Thing, changing_marks, fixed_marks
from game.ui.maze_view.runner import Runner, position, stride_of

_SHIFTS = ((-1, -1), (1, 1), (0.33, -0.33), (-0.33, 0.33))
"""Each keeps to a line of its own in a corridor, so that none hides another."""


@dataclass
class _Lane:
    attempt: Attempt
    shift: Spot
    runner: Runner = field(default_factory=lambda: Runner(RIGHT))
    steps: list[Stepped] = field(default_factory=list)
    """Those that its thread lies on."""


class HeatView:
    def __init__(self, heat: Heat, theme: Theme) -> None:
        self._maze = maze = heat.maze
        self.camera = Camera(maze.width, maze.height)
        self.calm = False
        self._chunks = Chunks(maze.level, maze.cells, fixed_marks(maze), theme)
        self._marks, self._effects = changing_marks(maze), Effects()
        self._lanes = {
            racer: _Lane(attempt, shift)
            for (racer, attempt), shift in zip(heat.attempts.items(), _SHIFTS, strict=False)
        }
        self._drawn_at = 0.0

    def follow(self, racer: Racer, events: Sequence[Event], now: float) -> None:
        lane, point = self._lanes[racer], self._maze.point
        for event in events:
            match event:
                case Stepped():
                    lane.runner.facing, last = event.direction, lane.steps[-1:]
                    if last and (last[0].origin, last[0].target) == (event.target, event.origin):
                        lane.steps.pop()
                    else:
                        lane.steps.append(event)
                case Bumped(_, side):
                    lane.runner.bump(side, now)
                case FoundKey(cell) | FoundCheese(cell) if not self.calm:
                    self._effects.pop(now, point(cell), fur_of(racer.look.coat, self._chunks.theme))
                case Finished() if not self.calm:
                    self._effects.confetti(now, point(lane.attempt.run.cell))

    def draw(self, canvas: Canvas, box: FRect, now: float) -> None:
        surface, camera, view = canvas.surface, self.camera, canvas.pixels(box)
        seconds, self._drawn_at = min(now - self._drawn_at, 0.1), now
        camera.frame(view, canvas.scale)
        self._chunks.set_look(camera.size, canvas.theme)
        surface.set_clip(view)
        self._chunks.draw(surface, view, camera.origin, budget=canvas.budget)
        for racer, lane in self._lanes.items():
            self._draw_thread(canvas, racer, lane)
        for cell, mark in self._marks.items():
            self._draw_piece(canvas, cell, mark)
        self._draw_flags(canvas, now)
        for racer, lane in self._lanes.items():
            run, time = lane.attempt.run, lane.attempt.time
            centre, fur = self._at(position(run, time), lane), fur_of(racer.look.coat, canvas.theme)
            stride = stride_of(run, time)
            lane.runner.turn(seconds)
            lane.runner.draw(
                canvas, centre, camera.size * 7 // 8, racer.look.animal, fur, stride, now
            )
        self._effects.draw_over(canvas, camera, now)
        surface.set_clip(None)

    def _at(self, place: Spot, lane: _Lane) -> Spot:
        return self.camera.to_screen((place[0] + lane.shift[0] / 6, place[1] + lane.shift[1] / 6))

    def _draw_thread(self, canvas: Canvas, racer: Racer, lane: _Lane) -> None:
        point, run = self._maze.point, lane.attempt.run
        fur, width = fur_of(racer.look.coat, canvas.theme), max(2, self.camera.size // 12)
        stretches: list[tuple[Spot, Spot]] = [
            (point(one.origin), point(one.target)) for one in lane.steps if one is not run.step
        ]
        if step := run.step:
            anchor = step.origin if lane.steps[-1:] == [step] else step.target
            stretches.append((point(anchor), position(run, lane.attempt.time)))
        for start, end in stretches:
            (ax, ay), (bx, by) = self._at(start, lane), self._at(end, lane)
            line = pygame.Rect(min(ax, bx), min(ay, by), round(abs(ax - bx)), round(abs(ay - by)))
            canvas.surface.fill(fur, line.inflate(width, width))

    def _draw_piece(self, canvas: Canvas, cell: int, mark: Marking) -> None:
        """It stays until everybody has had it, with a dot for each who has not."""
        maze, size = self._maze, self.camera.size
        is_door = mark.thing is Thing.DOOR
        bit = maze.terrain.pickups[maze.pieces.keys[mark.number][0] if is_door else cell]
        lacking = [
            racer for racer, lane in self._lanes.items() if not lane.attempt.run.carried & bit
        ]
        x, y = self.camera.to_screen(maze.point(cell))
        if is_door:
            swung = (
                piece_sprites.DOOR_FRAMES * (len(self._lanes) - len(lacking)) // len(self._lanes)
            )
            canvas.stamp(piece_sprites.door(size, mark.number, canvas.theme, swung), (x, y))
        elif lacking:
            canvas.stamp(mark.picture(size, canvas.theme), (x, y))
        for at, racer in enumerate(lacking):
            centre = x + (at - (len(lacking) - 1) / 2) * size * 0.24, y + size * 0.36
            for share, colour in ((0.28, OUTLINE), (0.21, fur_of(racer.look.coat, canvas.theme))):
                canvas.stamp(sprites.dot(round(size * share / 2) * 2, colour), centre)

    def _draw_flags(self, canvas: Canvas, now: float) -> None:
        cheese = self._maze.terrain.all_cheese
        raised = any(one.attempt.run.carried & cheese == cheese for one in self._lanes.values())
        phase = 0 if self.calm or not raised else int(now * 12) % sprites.FLAG_PHASES
        flag = sprites.flag(round(self.camera.size * 1.6), canvas.theme.accent, phase, not raised)
        for cell in self._maze.exits:
            canvas.stamp(flag, self.camera.to_screen(self._maze.point(cell)))
