"""Each kind of piece gets a short film when a player first sees one.

Before the first step the film plays beside the piece. From then on it plays beside the keys below
the maze, where it hides nothing, and a ring marks the piece.
"""

import heapq
import math
from collections import defaultdict
from typing import NamedTuple

from pygame import FRect, Vector2

from game.maze.maze import Maze
from game.maze.piece_kinds import KIND_OF, MINOTAUR
from game.player.playing.attempt import Phase
from game.player.playing.attempt_series import AttemptSeries
from game.player.progress.tracker import Progress
from game.ui.draw import piece_films, piece_sprites
from game.ui.draw.canvas import GAP, Canvas
from game.ui.draw.pen import OUTLINE
from game.ui.maze_view.moving.run_view import RunView
from game.ui.toolkit.widgets import KEY_BAR

_SHOWINGS = 2
_MOST_WATCHED = 40
"""Only so many pieces of a kind are looked for, those nearest to the start."""
_BESIDE, _IN_BAR = 54, KEY_BAR - 10
_MINOTAUR = KIND_OF[MINOTAUR].key


class _Piece(NamedTuple):
    kind: str
    cell: int
    number: int


def _pieces_of(maze: Maze, with_pads: bool) -> dict[str, list[_Piece]]:
    found = defaultdict(list)
    for cell, figure in maze.pieces.figures().items():
        kind = KIND_OF[figure.part].key
        found[kind].append(_Piece(kind, cell, figure.number))
    for number, pair in enumerate(maze.pairs if with_pads else ()):
        found[piece_films.PADS] += [_Piece(piece_films.PADS, cell, number) for cell in pair]
    return found


class FirstMeetings:
    def __init__(self, series: AttemptSeries, view: RunView, progress: Progress) -> None:
        self._series, self._view, self._progress = series, view, progress
        maze = series.maze
        start = maze.point(maze.start)
        # A huge maze can have tens of thousands of pads, and listing them would hold up a frame.
        with_pads = not progress.has_met(piece_films.PADS)
        self._waiting = {
            kind: heapq.nsmallest(
                _MOST_WATCHED, pieces, key=lambda one: math.dist(maze.point(one.cell), start)
            )
            for kind, pieces in ({} if series.history.runs else _pieces_of(maze, with_pads)).items()
            if not progress.has_met(kind)
        }
        self.piece: _Piece | None = None
        self._played = 0.0
        self._shown: tuple[_Piece | None, bool] = None, False

    @property
    def in_bar(self) -> bool:
        return bool(self.piece) and self._series.attempt.phase is not Phase.READY

    def update(self, seconds: float) -> bool:
        """Play on, and return whether a film has begun, ended or changed its place."""
        self._play_on(seconds)
        before, self._shown = self._shown, (self.piece, self.in_bar)
        return before != self._shown

    def _play_on(self, seconds: float) -> None:
        if self._series.attempt.phase is Phase.COUNTDOWN:
            self.piece = None
        elif self.piece:
            self._played += seconds
            if self._played >= piece_films.SECONDS and self.piece.kind in self._waiting:
                del self._waiting[self.piece.kind]
                self._progress.meet(self.piece.kind)
            if self._played >= _SHOWINGS * piece_films.SECONDS:
                self.piece = None
        elif self._waiting:
            maze = self._series.maze
            # The Minotaur comes first, and then whatever is nearest.
            here = maze.point(self._series.attempt.run.cell)
            pieces = (one for kind in self._waiting.values() for one in kind)
            shown = (one for one in pieces if self._view.shows(self._spot(one)))
            self.piece = min(
                shown,
                key=lambda one: (one.kind != _MINOTAUR, math.dist(self._spot(one), here)),
                default=None,
            )
            self._played = 0

    def _spot(self, piece: _Piece) -> tuple[int, int]:
        run = self._series.attempt.run
        his = run.minotaur if piece.kind == _MINOTAUR else None
        return run.maze.point(piece.cell if his is None else his)

    def draw(self, canvas: Canvas) -> None:
        if not (piece := self.piece):
            return
        view, camera = self._view, self._view.camera
        centre = camera.to_screen(self._spot(piece))
        if self.in_bar:
            box = FRect(GAP, 0, piece_films.CELLS * _IN_BAR, _IN_BAR)
            box.centery = canvas.area.bottom - KEY_BAR / 2
        else:
            box = self._beside(canvas, Vector2(centre) / canvas.scale)
            # Without a dark edge, the film would look like one more corridor.
            canvas.panel(box.inflate(24, 22), OUTLINE, 15)
        if not (self.in_bar and piece.kind == _MINOTAUR):
            canvas.surface.set_clip(camera.view)
            size = max(canvas.px(26), round(1.15 * camera.size))
            canvas.stamp(piece_sprites.ring(size, canvas.theme), centre)
            canvas.surface.set_clip(None)
        time = None if view.calm else self._played
        piece_films.draw_film(canvas, box, piece.kind, piece.number, view.look, time)

    def _beside(self, canvas: Canvas, piece: Vector2) -> FRect:
        """Returns the place next to the piece that best spares it, the flag and the first steps."""
        camera, maze = self._view.camera, self._series.maze
        cell = max(camera.size / canvas.scale, 26)
        room = FRect([side / canvas.scale for side in camera.view]).inflate(-3 * GAP, -3 * GAP)
        box = FRect(0, 0, piece_films.CELLS * _BESIDE, _BESIDE)
        across, down = (box.width + cell) / 2 + 1.5 * GAP, (box.height + cell) / 2 + 1.5 * GAP
        runner, flag = (
            Vector2(camera.to_screen(maze.point(one))) / canvas.scale
            for one in (self._series.attempt.run.cell, min(maze.exits))
        )
        places = (
            box.move_to(center=piece + offset).clamp(room)
            for offset in ((0, -down), (0, down), (across, 0), (-across, 0))
        )
        return min(
            places,
            key=lambda place: [
                place.inflate(cells * cell, cells * cell).collidepoint(spot)
                for spot, cells in ((piece, 1), (runner, 1), (flag, 1), (runner, 5))
            ],
        )
