"""Several runners in one maze, each with a yarn and pieces of its own."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import pygame
from pygame import FRect

from game.formats.theme_file import Theme
from game.maze.grid import RIGHT
from game.maze.piece_kinds import DOOR
from game.player.playing.attempt import Attempt
from game.player.together.match import MatchRace, Racer
from game.rules.events import Bumped, Event, Finished, PickedUp, Stepped
from game.rules.trail import Yarn
from game.ui.draw import piece_sprites, sprites
from game.ui.draw.animals import fur_of
from game.ui.draw.canvas import Canvas
from game.ui.draw.pen import OUTLINE, Spot
from game.ui.maze_view.ground.props import Prop, changing_props
from game.ui.maze_view.moving.runner import Reel, Runner, position, stride_of
from game.ui.maze_view.moving.stage import Stage

_SHIFTS = ((-1, -1), (1, 1), (0.33, -0.33), (-0.33, 0.33))
"""Each runner keeps to a line of its own in a corridor, so that none hides another."""


@dataclass
class _Lane:
    attempt: Attempt
    shift: Spot
    reel: Reel
    runner: Runner = field(default_factory=lambda: Runner(RIGHT))


class MatchView(Stage):
    def __init__(self, race: MatchRace, theme: Theme) -> None:
        super().__init__(maze := race.maze, theme)
        self._props = changing_props(maze)
        self._lanes = {
            racer: _Lane(attempt, shift, Reel(Yarn(bytearray(len(maze.cells))), maze.start))
            for (racer, attempt), shift in zip(race.attempts.items(), _SHIFTS, strict=False)
        }

    def follow(self, racer: Racer, events: Sequence[Event], now: float) -> None:
        lane, point = self._lanes[racer], self.maze.point
        for event in events:
            match event:
                case Stepped():
                    lane.runner.facing = event.direction
                    lane.reel.begin(event)
                case Bumped(_, side):
                    lane.runner.bump(side, now)
                case PickedUp(cell) if not self.calm:
                    self._effects.pop(now, point(cell), fur_of(racer.look.coat, self._chunks.theme))
                case Finished() if not self.calm:
                    self._effects.confetti(now, point(lane.attempt.run.cell))

    def draw(self, canvas: Canvas, box: FRect, now: float) -> None:
        camera, seconds = self.camera, self._begin_frame(canvas, box, now)
        self._chunks.draw(canvas.surface, camera.view, camera.origin, budget=canvas.budget)
        for racer, lane in self._lanes.items():
            self._draw_yarn(canvas, racer, lane)
        for cell, prop in self._props.items():
            self._draw_piece(canvas, cell, prop)
        cheese = self.maze.terrain.all_cheese
        raised = any(one.attempt.run.carried & cheese == cheese for one in self._lanes.values())
        self._draw_flags(canvas, now, not raised, bold=False)
        for racer, lane in self._lanes.items():
            run, time = lane.attempt.run, lane.attempt.time
            centre = self._at(position(run, time), lane)
            stride = stride_of(run, time)
            lane.runner.turn(seconds)
            lane.runner.draw(canvas, centre, camera.size * 7 // 8, racer.look, stride, now)
        self._effects.draw_over(canvas, camera, now)
        canvas.surface.set_clip(None)

    def _at(self, place: Spot, lane: _Lane) -> Spot:
        return self.camera.to_screen((place[0] + lane.shift[0] / 6, place[1] + lane.shift[1] / 6))

    def _draw_yarn(self, canvas: Canvas, racer: Racer, lane: _Lane) -> None:
        point, run = self.maze.point, lane.attempt.run
        fur, width = fur_of(racer.look.coat, canvas.theme), max(2, self.camera.size // 12)
        stretches: list[tuple[Spot, Spot]] = [
            (point(step.origin), point(step.target)) for step in lane.reel.yarn.steps
        ]
        if step := run.step or lane.reel.unrolling:
            end = position(run, lane.attempt.time) if run.step else point(step.target)
            stretches.append((point(lane.reel.anchor), end))
        for start, end in stretches:
            (ax, ay), (bx, by) = self._at(start, lane), self._at(end, lane)
            line = pygame.Rect(min(ax, bx), min(ay, by), round(abs(ax - bx)), round(abs(ay - by)))
            canvas.surface.fill(fur, line.inflate(width, width))

    def _draw_piece(self, canvas: Canvas, cell: int, prop: Prop) -> None:
        """A piece stays until everybody has had it, with a dot for each who has not."""
        maze, size = self.maze, self.camera.size
        is_door = prop.thing is DOOR
        bit = maze.terrain.pickups[maze.pieces.keys[prop.number][0] if is_door else cell]
        lacking = [
            racer for racer, lane in self._lanes.items() if not lane.attempt.run.carried & bit
        ]
        x, y = self.camera.to_screen(maze.point(cell))
        if is_door:
            swung = (
                piece_sprites.DOOR_FRAMES * (len(self._lanes) - len(lacking)) // len(self._lanes)
            )
            canvas.stamp(piece_sprites.door(size, prop.number, canvas.theme, swung), (x, y))
        elif lacking:
            canvas.stamp(prop.picture(size, canvas.theme), (x, y))
        for at, racer in enumerate(lacking):
            centre = x + (at - (len(lacking) - 1) / 2) * size * 0.24, y + size * 0.36
            for share, colour in ((0.28, OUTLINE), (0.21, fur_of(racer.look.coat, canvas.theme))):
                canvas.stamp(sprites.dot(round(size * share / 2) * 2, colour), centre)
