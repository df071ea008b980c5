"""A run on the screen. Play and the replay viewer both show theirs through this."""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

import pygame
from pygame import FRect, Rect

from game.formats.theme_file import Theme
from game.maze.grid import DIRECTIONS, RIGHT, VECTOR
from game.maze.maze import Maze, Move
from game.player.playing.ghosts import Ghost
from game.rules.events import (
    Bumped,
    Caught,
    Event,
    Finished,
    FoundKey,
    Locked,
    PickedUp,
    Scraped,
    Stepped,
    Teleported,
    Waited,
)
from game.rules.looks import USUAL_LOOK
from game.rules.run import FASTEST, SLOWEST, Run
from game.rules.trail import Sight, Yarn
from game.ui.draw import piece_sprites, sprites
from game.ui.draw.animals import fur_of
from game.ui.draw.budget import Budget
from game.ui.draw.canvas import Canvas
from game.ui.draw.icons import icon
from game.ui.draw.pen import ANGLE, Spot, ink_on
from game.ui.draw.piece_sprites import CHEESE, KEY_COLOURS
from game.ui.maze_view.ground.darkness import pool_of
from game.ui.maze_view.ground.scroller import Scroller
from game.ui.maze_view.moving.effects import Effects
from game.ui.maze_view.moving.ghosts import Ghosts
from game.ui.maze_view.moving.minimap import Minimap, draw_pointer
from game.ui.maze_view.moving.minotaur_view import MinotaurView, tossed
from game.ui.maze_view.moving.pieces_view import PiecesView
from game.ui.maze_view.moving.runner import (
    Reel,
    Runner,
    beats_of,
    draw_yarn_end,
    position,
    stride_of,
)
from game.ui.maze_view.moving.stage import Stage

_MOST_LARGE_PADS = 40
_HINT_SECONDS = 4.0
_MOST_MENDED = 40
"""After more events at once, painting the view afresh is cheaper than mending it."""


class RunView(Stage):
    def __init__(self, maze: Maze, theme: Theme, dark: bool = True) -> None:
        sight = maze.level.sight
        self._radius = (
            sight if dark and sight and sight < math.hypot(maze.width, maze.height) else None
        )
        super().__init__(maze, theme, dark=bool(self._radius))
        self.look = USUAL_LOOK
        self.name = ""
        """This is shown over the runner, when there are others to tell it from."""
        self.gaze: Spot | None = None
        """Where the camera points, when not at the runner."""
        self._scroller = Scroller(self._chunks)
        self._pieces = PiecesView(maze)
        self._yarn = Yarn(self._chunks.yarn)
        self._sight = Sight(maze, self._radius) if self._radius else None
        self._steps: deque[Stepped] = deque()
        self._chunks.seen = self._sight.seen if self._sight else None
        self._minimap = Minimap(maze, self._yarn.visits, self._chunks.seen)
        self._ghosts = Ghosts(self.camera, self._is_seen)
        self._minotaur = MinotaurView(maze, self.camera, self._is_seen)
        self.reset()

    @property
    def effort(self) -> float:
        """Roughly what it costs to follow a step, where 1 is in a lit maze."""
        return 1 + min(self._radius or 0, self.maze.height) / 2

    def warm_up(self, view: Rect, scale: float) -> None:
        """Paint the first picture now, in the background, so that no frame has to."""
        self.camera.frame(view, scale)
        self.camera.follow(self.maze.point(self._reel.anchor), 0)
        self._chunks.set_style(self.camera.size, self._chunks.theme)
        self._chunks.prepare(view, self.camera.origin, view.center, Budget())
        self.camera.cut()

    def reset(self) -> None:
        maze, self._steps = self.maze, deque()
        self._yarn.clear()
        if self._sight:
            self._sight.clear()
        self._effects = Effects()
        self._pieces.reset()
        self._runner = Runner(
            next((way for way in DIRECTIONS if maze.cells[maze.start] & way), RIGHT)
        )
        self._reel = Reel(self._yarn, maze.start)
        self._hint: tuple[float, list[Move]] = (-math.inf, [])
        self._caught_at = -math.inf
        self._chunks.forget()
        self.gaze = None
        self.camera.cut()
        self._minimap.forget()
        self._see_from(maze.start)

    def rewind(self, run: Run) -> None:
        """Puts the view back to how things stood for this earlier copy of the run."""
        if not (latest := run.latest_step):
            self.reset()
            return
        self._chunks.forget()
        self._effects, self._hint = Effects(), (-math.inf, [])
        self._arrive()
        while self._steps and self._steps[-1].tick >= latest.tick:
            if not isinstance(self._steps.pop(), Waited):
                self._yarn.undo()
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

    def show_hint(self, steps: Iterable[Move], now: float) -> None:
        """By turns, a hint stays until it is left, and ends before it would cross itself."""
        self._hint = math.inf if self.maze.by_turns else now + _HINT_SECONDS, list(steps)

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
                    self._see_from(landing)
                    if not quiet:
                        colour = sprites.pad_colour(self._chunks.props[origin].number)
                        self._effects.teleport(now, point(origin), point(landing), colour)
                case Scraped(cell, side) if not quiet:
                    self._effects.sparks(now, point(cell), VECTOR[side], still=self.calm)
                case Bumped(_, side):
                    self._runner.bump(side, -math.inf if quiet else now)
                case Caught():
                    self._caught_at = now if lively else -math.inf
                case Locked() if not quiet:
                    self._pieces.knock(event, now)
                case PickedUp(cell):
                    self._pieces.take(cell, now if lively else -math.inf)
                    self._minimap.touch()
                    if lively:
                        colour = KEY_COLOURS[event.key] if isinstance(event, FoundKey) else CHEESE
                        self._effects.pop(now, point(cell), colour)
                case Finished() if lively:
                    last = self._reel.unrolling
                    self._effects.confetti(now, point(last.target if last else self._reel.anchor))

    def _step(self, step: Stepped) -> None:
        self._arrive()
        self._steps.append(step)
        if self.maze.by_turns:
            until, moves = self._hint
            taken = step.origin, None if isinstance(step, Waited) else step.direction
            self._hint = until, moves[1:] if moves[:1] == [taken] else []
        if isinstance(step, Waited):
            self._reel.anchor = step.origin
            return
        self._runner.facing = step.direction
        self._see_from(step.target)
        self._minimap.touch()
        if self._reel.begin(step):
            self._repaint(step)

    def _arrive(self) -> None:
        if step := self._reel.arrive():
            self._repaint(step)

    def _repaint(self, step: Stepped) -> None:
        for cell in (step.origin, step.target):
            self._chunks.repaint(*self.maze.point(cell))

    def _see_from(self, cell: int) -> None:
        tick = self._steps[-1].tick if self._steps else -1
        for y, first_x, last_x in self._sight.reveal(cell, tick) if self._sight else ():
            self._chunks.repaint(first_x, y, last_x)
            self._minimap.touch()

    def shows(self, spot: Spot) -> bool:
        """Says whether a place is on the screen, and not hidden in the dark."""
        return self.camera.view.collidepoint(self.camera.to_screen(spot)) and self._is_seen(spot)

    def _is_seen(self, spot: Spot) -> bool:
        seen = self._chunks.seen
        return not seen or bool(seen[int(spot[1] + 0.5) * self._chunks.width + int(spot[0] + 0.5)])

    def draw(
        self, canvas: Canvas, box: FRect, run: Run, time: float, ghosts: Sequence[Ghost], now: float
    ) -> None:
        camera, place = self.camera, position(run, time)
        seconds = self._begin_frame(canvas, box, now)
        camera.follow(self.gaze or place, seconds, lead=not (self.calm or self.gaze))
        self._runner.turn(seconds)
        radius = round((self._radius + 0.8) * camera.size) if self._radius else 0
        pool = pool_of(camera.to_screen(place), radius) if radius else None
        self._scroller.draw(canvas, camera, pool)
        draw_yarn_end(canvas, camera, self.maze.point(self._reel.anchor), place)
        self._draw_small_pads(canvas)
        if (step := run.step) and step.carried != run.carried and beats_of(step, time) > 1:
            # A key opens its doors before the Minotaur moves.
            self._pieces.take(step.landing, -math.inf if self.calm else now)
        self._pieces.draw(canvas, camera, self._is_seen, now, self.calm)
        # A flag shows in the dark too: it gives the goal, and nothing of the way there.
        self._draw_flags(canvas, now, self._pieces.flag_lowered(now), bold=True)
        self._minotaur.draw(canvas, run, time, now, self.calm)
        self._ghosts.draw_ghosts(canvas, ghosts, time, self._runner.facing, self.look)
        self._draw_runner(canvas, run, time, place, now)
        self._draw_hint(canvas, now)
        self._effects.draw_over(canvas, camera, now)
        self._pieces.draw_wish(canvas, camera, now)
        if not camera.shows_all:
            self._draw_guides(canvas, place, now)
        canvas.surface.set_clip(None)

    def _draw_small_pads(self, canvas: Canvas) -> None:
        """In tiny cells a pad's symbol cannot be told, so a few pads are drawn larger than life."""
        size = canvas.px(19)
        if self.camera.size < size and len(self.maze.pads) <= _MOST_LARGE_PADS:
            for cell in self.maze.pads:
                if self._is_seen(spot := self.maze.point(cell)):
                    pad = sprites.pad(size, self._chunks.props[cell].number)
                    canvas.stamp(pad, self.camera.to_screen(spot))

    def _draw_hint(self, canvas: Canvas, now: float) -> None:
        until, steps = self._hint
        passed: set[int] = set()
        reach = 0.5 if self.maze.by_turns else 0.6
        for cell, way in steps if now < until else ():
            if not passed.isdisjoint((cell, self.maze.beside(cell, way))):
                return
            passed.add(cell)
            if not way:
                (x, y), size = self.maze.point(cell), max(canvas.px(22), self.camera.size // 2)
                # On the runner's own cell it keeps clear of the runner.
                centre = self.camera.to_screen((x, y - 0.45 if len(passed) == 1 else y))
                canvas.stamp(sprites.dot(size, canvas.theme.route), centre)
                canvas.stamp(icon("hourglass", size * 2 // 3, ink_on(canvas.theme.route)), centre)
                return
            (x, y), (dx, dy) = self.maze.point(cell), VECTOR[way]
            centre = self.camera.to_screen((x + dx * reach, y + dy * reach))
            arrow = icon("pointer", max(8, self.camera.size // 2), canvas.theme.route, ANGLE[way])
            canvas.stamp(arrow, centre)

    def _draw_runner(self, canvas: Canvas, run: Run, time: float, place: Spot, now: float) -> None:
        camera, theme = self.camera, canvas.theme
        place, spin = tossed(place, now - self._caught_at) if run.caught else (place, 0)
        centre = camera.to_screen(place)
        if run.step and not self.calm:
            self._effects.streak(now, place)
        speed = (SLOWEST - run.pace) / (SLOWEST - FASTEST)
        self._effects.draw_under(canvas, camera, now, theme.accent, 0.16 * speed**2)
        if run.latest_step is None and camera.size < canvas.px(24):
            beacon = sprites.dot(canvas.px(40), theme.accent, 110)
            canvas.stamp(beacon, centre)
        fur = fur_of(self.look.coat, theme)
        size = camera.size * 3 // 4 if run.caught else camera.size
        self._runner.draw(canvas, centre, size, self.look, stride_of(run, time), now, spin=spin)
        self._ghosts.draw_names(canvas, now, [(self.name, fur, centre)] if self.name else [])

    def _on_the_map(self, canvas: Canvas) -> Iterator[tuple[pygame.Surface, Spot]]:
        for spot in filter(self._is_seen, self._exits):
            yield sprites.flag(canvas.px(24), canvas.theme.accent), spot
        for cell, prop in self._pieces.remaining():
            if self._is_seen(spot := self.maze.point(cell)):
                yield prop.picture(canvas.px(14), canvas.theme), spot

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
