"""Steering with the mouse."""

from game.maze.grid import VECTOR
from game.ui.controls import Action
from game.ui.pen import Spot
from game.ui.stage import Stage


def steer_towards(stage: Stage, cell: int, pointer: Spot) -> Action | None:
    """The open direction that leads most nearly from a cell to the pointer, if any leads nearer."""
    x, y = stage.camera.to_screen(stage.maze.point(cell))
    if stage.gaze:
        x, y = stage.camera.view.center
    gains = {
        way: (pointer[0] - x) * dx + (pointer[1] - y) * dy
        for way, (dx, dy) in VECTOR.items()
        if stage.gaze or stage.maze.cells[cell] & way
    }
    best = max(gains, key=gains.__getitem__)
    return Action[best.name] if gains[best] > stage.camera.size / 2 else None
