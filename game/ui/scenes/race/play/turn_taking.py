"""What a maze that goes by turns adds to the screen: waiting, undo, and a bubble that offers it."""

import pygame
from pygame import FRect, Vector2

from game.language import tr
from game.player.playing.attempt_series import AttemptSeries
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.draw.canvas import BODY, Canvas
from game.ui.maze_view.moving.run_view import RunView
from game.ui.toolkit.widgets import Click

_HEIGHT = 48


class TurnTaking:
    def __init__(self, app: App, series: AttemptSeries, view: RunView, advance: Click) -> None:
        self._app, self._series, self._view, self._advance = app, series, view, advance
        self.offer: FRect | None = None
        """This is where the bubble was drawn in the last frame, in pixels."""

    def keys(self) -> list[tuple[Action, str, Click]]:
        return [(Action.UNDO, tr("Undo"), self._undo), (Action.WAIT, tr("Wait"), self._wait)]

    def act(self, action: Action) -> None:
        """Undo, or else wait."""
        (self._undo if action is Action.UNDO else self._wait)()

    def event(self, event: pygame.Event) -> bool:
        """Says whether the event was a click on the bubble, which undoes."""
        clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if hit := bool(clicked and self.offer and self.offer.collidepoint(event.pos)):
            self._undo()
        return hit

    def _wait(self) -> None:
        self._series.attempt.wait(self._app.now)
        self._advance()

    def _undo(self) -> None:
        undone = self._series.attempt.undo(self._app.now)
        self._advance()
        if undone:
            self._view.rewind(self._series.attempt.run)
            self._app.speaker.play("undo")

    def draw(self, canvas: Canvas) -> None:
        """The bubble is small, since the player has to see the maze to see what went wrong."""
        self.offer, attempt, theme = None, self._series.attempt, canvas.theme
        if not (self._series.maze.by_turns and attempt.trapped):
            return
        words = tr("Got you!") if attempt.run.caught else tr("No way on!")
        key = self._app.controls.key_name(Action.UNDO)
        cap = FRect(0, 0, max(36, canvas.width(key, BODY, bold=True) + 16), 36)
        box = self._place(canvas, canvas.width(words, BODY, bold=True) + cap.width + 66)
        cap.midright = box.right - 7, box.centery
        canvas.framed(box, theme.accent, theme.on_accent)
        canvas.text(words, box.move(14, 0), BODY, theme.on_accent, bold=True)
        canvas.icon("undo", (cap.left - 20, box.centery), 26, theme.on_accent)
        canvas.panel(cap, theme.on_accent, 7)
        canvas.text(key, cap, BODY, theme.accent, "centre", bold=True)
        self.offer = FRect(canvas.pixels(box))

    def _place(self, canvas: Canvas, width: float) -> FRect:
        """Put the bubble above or below the runner, away from the Minotaur if there is room."""
        run, camera = self._series.attempt.run, self._view.camera
        x, y = Vector2(camera.to_screen(run.maze.point(run.cell))) / canvas.scale
        view = FRect([side / canvas.scale for side in camera.view]).inflate(-8, -8)
        cell = camera.size / canvas.scale
        below = FRect(x - width / 2, y + 0.62 * cell, width, _HEIGHT)
        above = below.move(0, -_HEIGHT - cell * (1.7 if run.caught else 1.24))
        he_is_below = run.minotaur is not None and run.minotaur > run.cell
        is_above = below.bottom > view.bottom or (he_is_below and above.top >= view.top)
        return (above if is_above else below).clamp(view)
