"""A large sign tells a trapped runner so, and shows the one key that helps."""

from pygame import FRect

from game.language import tr
from game.rules.run import Run
from game.ui.draw.canvas import GAP, HEADING, LARGE, Canvas
from game.ui.draw.key_caps import draw_cap
from game.ui.maze_view.moving.run_view import RunView
from game.ui.toolkit.widgets import columns, strip

_SIZE = 560, 132


def draw_no_way_on(
    canvas: Canvas, view: RunView, run: Run, key: str, remedy: str, now: float
) -> FRect:
    """Draw the sign over the half of the view that the runner is not in, and return its box.

    `key` is the name of the key to press, and `remedy` says what it does.
    """
    theme, camera = canvas.theme, view.camera
    above = camera.to_screen(run.maze.point(run.next_cell))[1] >= camera.view.centery
    box = FRect((0, 0), _SIZE)
    middle = camera.view.centery + camera.view.height / 4 * (-1 if above else 1)
    box.center = camera.view.centerx / canvas.scale, middle / canvas.scale
    canvas.panel(box.inflate(14, 14), theme.warning, theme.roundness + 7)
    canvas.panel(box)
    runner, words, cap = columns(box.inflate(-2 * GAP, -2 * GAP), 1, 2.9, 1)
    canvas.runner(view.look, runner.center, 96)
    canvas.icon("question", (runner.right - 10, runner.top + 18), 34, theme.warning)
    heading = strip(words, 8, 50)
    canvas.text(tr("No way on!"), heading, HEADING, theme.warning, "centre", bold=True)
    line = strip(words, 60, 36).inflate(-72, 0).move(14, 0)
    width = canvas.text(remedy, line, LARGE, align="centre", bold=True)
    canvas.icon("undo", (line.centerx - width / 2 - 22, line.centery), 26)
    draw_cap(canvas, cap.center, 84, key, down=not view.calm and now % 1 > 0.6)
    return box
