"""Steering with the mouse, and looking round a large maze."""

import pygame

from game.language import tr
from game.maze.grid import VECTOR
from game.rules.run import Run
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.draw.pen import Spot
from game.ui.maze_view.moving.run_view import RunView

_VIEWS_A_SECOND = 1.1


class Steering:
    """A held mouse button presses the key that leads towards the pointer."""

    def __init__(self, app: App, view: RunView) -> None:
        self._app, self._view = app, view
        self._pointer: Spot | None = None

    def event(self, event: pygame.Event, run: Run) -> None:
        left = getattr(event, "button", None) == pygame.BUTTON_LEFT
        box = self._view.camera.view
        pressed = event.type == pygame.MOUSEBUTTONDOWN and left and box.collidepoint(event.pos)
        if event.type == pygame.MOUSEBUTTONUP and left:
            self.let_go()
        elif pressed and run.maze.by_turns and not self._view.gaze:
            self._take_turn(event.pos, run)
        elif pressed or (event.type == pygame.MOUSEMOTION and self._pointer):
            self._pointer = event.pos
            self.update(run, 0)

    def _take_turn(self, pointer: Spot, run: Run) -> None:
        """By turns, a click is one step towards it, and a click on the runner is a wait."""
        camera = self._view.camera
        x, y = camera.to_screen(run.maze.point(run.next_cell))
        on_runner = max(abs(pointer[0] - x), abs(pointer[1] - y)) < camera.size / 2
        self._hold(Action.WAIT if on_runner else self._towards(pointer, run))
        self._hold(None)

    def switch_looking_around(self, allowed: bool) -> None:
        """Switch the directions between moving the runner and, before the start, the camera."""
        view = self._view
        if view.gaze:
            view.gaze = None
        elif view.camera.shows_all:
            self._app.tell(tr("The whole maze is in view"))
        elif allowed:
            view.gaze = view.camera.centre.x, view.camera.centre.y
        else:
            self._app.tell(tr("You can look around before your first step"))

    def let_go(self) -> None:
        self._pointer = None
        self._hold(None)

    def update(self, run: Run, seconds: float) -> None:
        if self._pointer:
            self._app.last_input = self._app.now
            self._hold(self._towards(self._pointer, run))
        if self._view.gaze:
            self._pan(self._view.gaze, seconds)

    def _hold(self, action: Action | None) -> None:
        for changed, down in self._app.controls.hold("mouse", action, self._app.now):
            self._app.dispatch(changed, down)

    def _towards(self, pointer: Spot, run: Run) -> Action | None:
        """Returns the open direction that leads most nearly to the pointer, if any leads nearer."""
        view, camera = self._view, self._view.camera
        cell, terrain = run.next_cell, run.maze.terrain
        sides = terrain.ways(cell, run.next_carried)
        # A closed door may be steered into, so that it can say which key it wants.
        sides |= sum(
            way
            for way in VECTOR
            if run.maze.cells[cell] & way
            and run.maze.beside(cell, way) in terrain.doors
            and cell not in terrain.gates
        )
        x, y = camera.view.center if view.gaze else camera.to_screen(view.maze.point(cell))
        gains = {
            way: (pointer[0] - x) * dx + (pointer[1] - y) * dy
            for way, (dx, dy) in VECTOR.items()
            if view.gaze or sides & way
        }
        best = max(gains, key=gains.__getitem__, default=None)
        return Action[best.name] if best and gains[best] > camera.size / 2 else None

    def _pan(self, gaze: Spot, seconds: float) -> None:
        camera, (x, y) = self._view.camera, gaze
        reach = seconds * _VIEWS_A_SECOND * camera.view.height / camera.size
        for way in self._app.controls.held_directions():
            x, y = x + VECTOR[way][0] * reach, y + VECTOR[way][1] * reach
        self._view.gaze = camera.within_maze((x, y))
