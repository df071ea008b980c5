"""A run on the screen. Play and the replay viewer both show theirs through this."""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

import pygame
from pygame import FRect, Rect

from game.formats.theme_file import Theme
from game.jobs import discard
from game.maze.grid import DIRECTIONS, RIGHT, VECTOR, Direction
from game.maze.maze import Maze
from game.player.ghosts import Ghost
from game.rules.events import (
    Bumped,
    Event,
    Finished,
    FoundCheese,
    FoundKey,
    Locked,
    Scraped,
    Stepped,
    Teleported,
)
from game.rules.looks import USUAL_LOOK
from game.rules.run import FASTEST, SLOWEST, Run
from game.rules.trail import Sight, Thread
from game.ui.draw import piece_sprites, sprites
from game.ui.draw.animals import fur_of
from game.ui.draw.budget import Budget
from game.ui.draw.canvas import Canvas
from game.ui.draw.icons import icon
from game.ui.draw.pen import ANGLE, Spot
from game.ui.draw.piece_sprites import CHEESE, KEY_COLOURS
from game.ui.maze_view.camera import Camera
from game.ui.maze_view.chunks import Chunks
from game.ui.maze_view.darkness import pool_of
from game.ui.maze_view.effects import Effects
from game.ui.maze_view.ghosts import Ghosts
from game.ui.maze_view.marks import fixed_marks
from game.ui.maze_view.minimap import Minimap, draw_pointer
from game.ui.maze_view.pieces_view import PiecesView
from game.ui.maze_view.runner import Runner, draw_thread_end, position, stride_of
from game.ui.maze_view.scroller import Scroller

_MOST_FLAGS, _MOST_LARGE_PADS = 12, 40
_HINT_SECONDS = 4.0
_MOST_MENDED = 40
"""After more events at once, painting the view afresh is cheaper than mending it."""


class RunView:
    def __init__(self, maze: Maze, theme: Theme, dark: bool = True) -> None:
        self.maze = maze
        sight = maze.level.sight
        self._radius = (
            sight if dark and sight and sight < math.hypot(maze.width, maze.height) else None
        )
        self.camera = Camera(maze.width, maze.height, dark=bool(self._radius))
        self.calm = False
        """Reduced motion."""
        self.look = USUAL_LOOK
        self.name = ""
        """Shown over the runner, when there are others to tell it from."""
        self.gaze: Spot | None = None
        """Where the camera looks, when not at the runner."""
        self._chunks = Chunks(maze.level, maze.cells, fixed_marks(maze), theme)
        self._scroller = Scroller(self._chunks)
        self._pieces = PiecesView(maze)
        self._exits: list[Spot] = [maze.point(cell) for cell in sorted(maze.exits)[:_MOST_FLAGS]]
        self._thread = Thread(self._chunks.thread)
        self._sight = Sight(maze, self._radius) if self._radius else None
        self._steps: deque[Stepped] = deque()
        self._chunks.seen = self._sight.seen if self._sight else None
        self._minimap = Minimap(maze, self._thread.visits, self._chunks.seen)
        self._ghosts = Ghosts(self.camera, self._is_seen)
        self._drawn_at = 0.0
        self.reset()

    @property
    def effort(self) -> float:
        """Roughly what it costs to follow a step, where 1 is in a lit maze."""
        return 1 + min(self._radius or 0, self.maze.height) / 2

    def warm_up(self, view: Rect, scale: float) -> None:
        """Paint the first picture now, in the background, so that no frame has to."""
        self.camera.frame(view, scale)
        self.camera.follow(self.maze.point(self._anchor), 0)
        self._chunks.set_look(self.camera.size, self._chunks.theme)
        self._chunks.prepare(view, self.camera.origin, view.center, Budget())
        self.camera.cut()

    def reset(self) -> None:
        maze, steps, self._steps = self.maze, self._steps, deque()
        discard(steps, *self._thread.clear(), *(self._sight.clear() if self._sight else ()))
        self._effects = Effects()
        self._pieces.reset()
        self._runner = Runner(
            next((way for way in DIRECTIONS if maze.cells[maze.start] & way), RIGHT)
        )
        self._unrolling: Stepped | None = None
        self._anchor = maze.start
        self._hint: tuple[float, list[tuple[int, Direction]]] = (-math.inf, [])
        self._chunks.forget()
        self.gaze = None
        self.camera.cut()
        self._minimap.forget()
        self._look(maze.start)

    def rewind(self, run: Run) -> None:
        """Back to how things stood for this earlier copy of the run."""
        if not (latest := run.latest_step):
            self.reset()
            return
        self._chunks.forget()
        self._effects, self._hint = Effects(), (-math.inf, [])
        self._arrive()
        while self._steps and self._steps[-1].tick >= latest.tick:
            self._steps.pop()
            self._thread.undo()
        if self._sight:
            self._sight.forget_from(latest.tick)
        self._pieces.keep_only(run.carried)
        jumped = not run.step and latest.landing != latest.target
        self.follow(
            [latest, *([Teleported(latest.target, latest.landing)] if jumped else [])],
            0,
            quiet=True,
        )
        self.camera.cut()

    def show_hint(self, steps: Iterable[tuple[int, Direction]], now: float) -> None:
        self._hint = now + _HINT_SECONDS, list(steps)

    def follow(self, events: Sequence[Event], now: float, quiet: bool = False) -> None:
        """With `quiet`, as after a seek, there are no effects."""
        point, lively = self.maze.point, not (quiet or self.calm)
        if len(events) > _MOST_MENDED:
            self._chunks.forget()
        for event in events:
            match event:
                case Stepped():
                    self._step(event)
                case Teleported(origin, landing):
                    self._arrive()
                    self._look(landing)
                    if not quiet:
                        colour = sprites.pad_colour(self._chunks.marks[origin].number)
                        self._effects.teleport(now, point(origin), point(landing), colour)
                case Scraped(cell, side) if not quiet:
                    self._effects.sparks(now, point(cell), VECTOR[side], still=self.calm)
                case Bumped(_, side):
                    self._runner.bump(side, -math.inf if quiet else now)
                case Locked() if not quiet:
                    self._pieces.knock(event, now)
                case FoundKey(cell) | FoundCheese(cell):
                    self._pieces.take(cell, now if lively else -math.inf)
                    self._minimap.touch()
                    if lively:
                        colour = KEY_COLOURS[event.key] if isinstance(event, FoundKey) else CHEESE
                        self._effects.pop(now, point(cell), colour)
                case Finished() if lively:
                    self._effects.confetti(
                        now, point(self._unrolling.target if self._unrolling else self._anchor)
                    )

    def _step(self, step: Stepped) -> None:
        self._arrive()
        self._steps.append(step)
        self._runner.facing = step.direction
        self._look(step.target)
        self._minimap.touch()
        # The chunks hold the thread up to a cell's centre; the rest is drawn each frame.
        if self._thread.retraces(step):
            self._thread.wind_back()
            self._anchor = step.target
            self._repaint(step)
        else:
            self._unrolling, self._anchor = step, step.origin

    def _arrive(self) -> None:
        if step := self._unrolling:
            self._thread.unroll(step)
            self._unrolling, self._anchor = None, step.target
            self._repaint(step)

    def _repaint(self, step: Stepped) -> None:
        for cell in (step.origin, step.target):
            self._chunks.repaint(*self.maze.point(cell))

    def _look(self, cell: int) -> None:
        tick = self._steps[-1].tick if self._steps else -1
        for y, first_x, last_x in self._sight.look(cell, tick) if self._sight else ():
            self._chunks.repaint(first_x, y, last_x)
            self._minimap.touch()

    def _is_seen(self, spot: Spot) -> bool:
        seen = self._chunks.seen
        return not seen or bool(seen[int(spot[1] + 0.5) * self._chunks.width + int(spot[0] + 0.5)])

    def draw(
        self, canvas: Canvas, box: FRect, run: Run, time: float, ghosts: Sequence[Ghost], now: float
    ) -> None:
        surface, camera, view = canvas.surface, self.camera, canvas.pixels(box)
        seconds, self._drawn_at = min(now - self._drawn_at, 0.1), now
        place = position(run, time)
        camera.frame(view, canvas.scale)
        camera.follow(self.gaze or place, seconds, lead=not (self.calm or self.gaze))
        self._runner.turn(seconds)
        self._chunks.set_look(camera.size, canvas.theme)
        surface.set_clip(view)
        radius = round((self._radius + 0.8) * camera.size) if self._radius else 0
        pool = pool_of(camera.to_screen(place), radius) if radius else None
        self._scroller.draw(canvas, camera, pool)
        draw_thread_end(canvas, camera, self.maze.point(self._anchor), place)
        self._draw_small_pads(canvas)
        self._pieces.draw(canvas, camera, self._is_seen, now, self.calm)
        self._draw_exits(canvas, now)
        self._draw_hint(canvas, now)
        self._ghosts.draw_ghosts(canvas, ghosts, time, self._runner.facing, self.look)
        self._draw_runner(canvas, run, time, place, now)
        self._effects.draw_over(canvas, camera, now)
        self._pieces.draw_wish(canvas, camera, now)
        if not camera.shows_all:
            self._draw_guides(canvas, place, now)
        surface.set_clip(None)

    def _draw_small_pads(self, canvas: Canvas) -> None:
        """In tiny cells a pad's symbol cannot be told, so a few pads are drawn larger than life."""
        size = canvas.px(19)
        if self.camera.size < size and len(self.maze.pads) <= _MOST_LARGE_PADS:
            for cell in self.maze.pads:
                if self._is_seen(spot := self.maze.point(cell)):
                    pad = sprites.pad(size, self._chunks.marks[cell].number)
                    canvas.stamp(pad, self.camera.to_screen(spot))

    def _draw_exits(self, canvas: Canvas, now: float) -> None:
        """A flag shows in the dark too: it gives the goal, and nothing of the way there."""
        camera, accent = self.camera, canvas.theme.accent
        phase = 0 if self.calm else int(now * 12) % sprites.FLAG_PHASES
        size = max(round(camera.size * 1.6), canvas.px(44))
        lowered = self._pieces.flag_lowered(now)
        for spot in self._exits:
            x, y = camera.to_screen(spot)
            if camera.view.inflate(size, size).collidepoint(x, y):
                swell = 0.5 if self.calm else (1 + math.sin(now * 3)) / 2
                halo = sprites.dot(round(size * (0.62 + round(swell * 6) / 30)), accent, 80)
                for picture in (
                    [sprites.flag(size, accent, 0, lowered)]
                    if lowered
                    else [halo, sprites.flag(size, accent, phase)]
                ):
                    canvas.stamp(picture, (x, y))

    def _draw_hint(self, canvas: Canvas, now: float) -> None:
        until, steps = self._hint
        for cell, way in steps if now < until else ():
            (x, y), (dx, dy) = self.maze.point(cell), VECTOR[way]
            centre = self.camera.to_screen((x + dx * 0.6, y + dy * 0.6))
            arrow = icon("pointer", max(8, self.camera.size // 2), canvas.theme.route, ANGLE[way])
            canvas.stamp(arrow, centre)

    def _draw_runner(self, canvas: Canvas, run: Run, time: float, place: Spot, now: float) -> None:
        camera, theme = self.camera, canvas.theme
        centre = camera.to_screen(place)
        if run.step and not self.calm:
            self._effects.streak(now, place)
        speed = (SLOWEST - run.pace) / (SLOWEST - FASTEST)
        self._effects.draw_under(canvas, camera, now, theme.accent, 0.16 * speed**2)
        if run.latest_step is None and camera.size < canvas.px(24):
            beacon = sprites.dot(canvas.px(40), theme.accent, 110)
            canvas.stamp(beacon, centre)
        kind, fur = self.look.animal, fur_of(self.look.coat, theme)
        self._runner.draw(canvas, centre, camera.size, kind, fur, stride_of(run, time), now)
        self._ghosts.draw_names(canvas, now, [(self.name, fur, centre)] if self.name else [])

    def _on_the_map(self, canvas: Canvas) -> Iterator[tuple[pygame.Surface, Spot]]:
        for spot in filter(self._is_seen, self._exits):
            yield sprites.flag(canvas.px(24), canvas.theme.accent), spot
        for cell, mark in self._pieces.remaining():
            if self._is_seen(spot := self.maze.point(cell)):
                yield mark.picture(canvas.px(14), canvas.theme), spot

    def _draw_guides(self, canvas: Canvas, place: Spot, now: float) -> None:
        self._minimap.draw(canvas, self.camera, place, partial(self._on_the_map, canvas), now)
        if cheese := [spot for spot in self._pieces.cheese_left() if self._is_seen(spot)]:
            draw_pointer(
                canvas,
                self.camera,
                place,
                cheese,
                piece_sprites.cheese(canvas.px(28), canvas.theme),
            )
        else:
            draw_pointer(canvas, self.camera, place, self._exits)
