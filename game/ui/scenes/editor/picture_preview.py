"""What was made of a picture, shown beside it before it goes into the editor."""

import threading
from collections.abc import Callable
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

import pygame
from pygame import FRect

from game.errors import MazerunError
from game.jobs import Job
from game.language import tr
from game.maze.editing.survey import survey
from game.maze.level import Level
from game.ui.app import App
from game.ui.draw.canvas import BODY, GAP, SMALL, Canvas
from game.ui.scenes.editor.board import Board
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import (
    Button,
    Label,
    Picture,
    Stepper,
    Widget,
    chooser,
    columns,
    grid,
    rows,
    strip,
)

if TYPE_CHECKING:
    from game.formats.picture.reader import PictureReader, Reading

_SCALES = (0.5, 0.75, 1, 1.5, 2, 3)
_WIDE = 2.6
"""A picture that is so many times wider than high has its maze below it."""
_MOST_RINGS, _UNCLEAR = 200, (255, 60, 60)


class Use(Enum):
    WALLS = auto()
    SHAPE = auto()


class _Made(NamedTuple):
    reading: "Reading"
    board: Board


class PicturePreviewScene(Page[App]):
    def __init__(
        self, app: App, reader: "PictureReader", accept: Callable[[Level], object]
    ) -> None:
        super().__init__(app)
        self._reader, self._accept = reader, accept
        small = reader.small
        self._picture = pygame.image.frombytes(small.tobytes(), small.size, "RGB")
        self._fitted = pygame.Surface((0, 0))
        self._use: Use | None = None
        """It is None until the picture has been searched for walls, or the author has chosen."""
        self._size = _SCALES.index(1)
        self.outcome: _Made | MazerunError | None = None
        """It is None while the picture is being read."""
        self._job: Job | None = None
        self._turn = threading.Lock()
        self._read()

    @property
    def heading(self) -> str:
        return tr("A maze from your picture")

    def close(self) -> None:
        if self._job:
            self._job.cancel()

    def _read(self) -> None:
        reader, wanted, scale = self._reader, self._use, _SCALES[self._size]

        def work(job: Job) -> tuple[Use, _Made | MazerunError]:
            # A reading cannot be stopped half way, and a crowd of them would slow frames.
            with self._turn:
                job.report(0)
                use = wanted or (Use.WALLS if reader.has_walls else Use.SHAPE)
                try:
                    reading = reader.walls() if use is Use.WALLS else reader.shape(scale)
                    return use, _Made(reading, Board(survey(reading.level, job.report)))
                except MazerunError as why:
                    return use, why

        self.close()
        self.outcome, self._job = None, self.app.jobs.start(work, self._show)

    def _show(self, found: tuple[Use, _Made | MazerunError]) -> None:
        self._use, self.outcome = found
        self.refresh()

    def _switch(self, _: int) -> None:
        self._use = Use.WALLS if self._use is Use.SHAPE else Use.SHAPE
        self.focus = 1
        self._read()

    def _resize(self, by: int) -> None:
        if self._size + by in range(len(_SCALES)):
            self._size += by
            self._read()

    def _agree(self) -> None:
        if isinstance(self.outcome, _Made):
            self.app.pop()
            self._accept(self.outcome.reading.level)
        elif self.outcome:
            self.app.tell(self._why_not(self.outcome))

    def _why_not(self, why: MazerunError) -> str:
        return why.brief[:1].upper() + why.brief[1:]

    def body(self, box: FRect) -> list[Widget]:
        made = self.outcome if isinstance(self.outcome, _Made) else None
        doubts = made.reading.doubts if made else ()
        panes = strip(box, 0, box.height - 148)
        notes, choices = columns(strip(box, -138, 138), 3, 2)
        is_wide = self._picture.width > _WIDE * self._picture.height
        before, after = grid(panes, 1, 2) if is_wide else grid(panes, 2, 1)
        use, size, agree = rows(choices, 3, 42, 6)
        names = {Use.WALLS: tr("Walls"), Use.SHAPE: tr("Shape"), None: "…"}
        widgets: list[Widget] = [
            Picture(before, self._draw_picture),
            Picture(after, self._draw_maze),
            Label(notes, " ".join(doubts), BODY if len(doubts) < 3 else SMALL, self.theme.accent),
            Button(agree, tr("Use this maze"), self._agree, first=True),
            chooser(use, tr("Read as"), names[self._use], self._switch),
        ]
        cells = f"{made.reading.level.width}x{made.reading.level.height}" if made else "…"
        if self._use is Use.SHAPE:
            widgets.append(Stepper(size, tr("Size"), lambda: self._resize(1), cells, self._resize))
        elif made:
            widgets.append(Label(size, cells, BODY, self.theme.muted, "centre"))
        if not made:
            why = self.outcome if isinstance(self.outcome, MazerunError) else None
            text = self._why_not(why) if why else tr("Reading the picture…")
            widgets.append(Label(after.inflate(-4 * GAP, -2 * GAP), text, align="centre"))
        return widgets

    def _draw_picture(self, canvas: Canvas, box: FRect) -> None:
        canvas.panel(box)
        place = self._picture.get_rect().fit(canvas.pixels(box.inflate(-GAP, -GAP)))
        size = max(1, place.width), max(1, place.height)
        if self._fitted.size != size:
            # Smoothing would blur a maze that is drawn a pixel to a cell.
            is_tiny = size[0] > 2 * self._picture.width
            scale = pygame.transform.scale if is_tiny else pygame.transform.smoothscale
            self._fitted = scale(self._picture, size)
        canvas.surface.blit(self._fitted, place)

    def _draw_maze(self, canvas: Canvas, box: FRect) -> None:
        if not isinstance(self.outcome, _Made):
            canvas.panel(box)
            return
        reading, board = self.outcome
        board.frame(canvas.pixels(box), canvas.scale)
        board.draw(canvas)
        for point in reading.unclear[:_MOST_RINGS]:
            board.ring(canvas, point, _UNCLEAR)
