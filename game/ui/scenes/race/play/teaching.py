"""The first mazes teach with pictures of keys, so that a child who cannot read can play."""

from enum import Enum, auto

from pygame import FRect

from game.maze.grid import VECTOR
from game.player.playing.attempt import Phase
from game.player.playing.attempt_series import AttemptSeries
from game.rules.inputs import Style
from game.rules.origin import OriginKind
from game.rules.quick_play import stage_origin
from game.ui.devices.controls import Action, Controls
from game.ui.draw import vignettes
from game.ui.draw.canvas import Canvas
from game.ui.draw.key_caps import draw_cap, draw_four_caps
from game.ui.draw.pen import Pen
from game.ui.maze_view.moving.run_view import RunView
from game.ui.toolkit.widgets import columns

HEIGHT = 84
_AT_A_LOSS_TICKS = 200


class KeyTip(Enum):
    MOVE = auto()
    HOLD = auto()
    RESTART = auto()
    HINT = auto()
    STYLE = auto()

    @property
    def action(self) -> Action | None:
        return Action.__members__.get(self.name)


_IN_QUICK_PLAY = {
    stage_origin(stage): key_tip
    for stage, key_tip in enumerate((KeyTip.MOVE, KeyTip.HOLD, KeyTip.HINT), 1)
}
_IN_FIRST_STEPS = {
    "7edf8bbaa7cadc24": KeyTip.MOVE,
    "c767374b831332c4": KeyTip.HOLD,
    "9b798955a63fc942": KeyTip.MOVE,
    "5396e0c11ee49aa4": KeyTip.RESTART,
    "190f6f990b966919": KeyTip.HINT,
    "5cc4f411251050aa": KeyTip.STYLE,
}
"""Tips go by fingerprint, since a class that is set the pack plays copies of its levels."""


def key_tip_for(series: AttemptSeries) -> KeyTip | None:
    """Returns the key that this maze teaches, unless the player has finished it before."""
    if series.history.runs:
        return None
    if series.origin.kind is OriginKind.LEVEL:
        return _IN_FIRST_STEPS.get(series.maze.fingerprint)
    return _IN_QUICK_PLAY.get(series.origin)


def draw_ways_on(canvas: Canvas, view: RunView, series: AttemptSeries, now: float) -> None:
    """Draw a key for each open way, right or wrong, round a runner that is standing still."""
    run, camera = series.attempt.run, view.camera
    step, phase = run.latest_step, series.attempt.phase
    at_a_loss = phase is Phase.RUNNING and step and run.tick - step.tick > _AT_A_LOSS_TICKS
    if phase is Phase.READY or at_a_loss:
        (x, y), size = run.maze.point(run.cell), min(48, 0.66 * camera.size / canvas.scale)
        for way, (dx, dy) in VECTOR.items():
            if run.maze.terrain.ways(run.cell, run.carried) & way:
                left, top = camera.to_screen((x + 0.8 * dx, y + 0.8 * dy))
                centre = left / canvas.scale, top / canvas.scale
                draw_cap(canvas, centre, size, way.name.lower(), not view.calm and now % 1 > 0.6)


def draw_key_tip(
    canvas: Canvas, box: FRect, key_tip: KeyTip, series: AttemptSeries, controls: Controls
) -> None:
    canvas.fill(box, canvas.theme.backdrop)
    if key_tip is KeyTip.STYLE and series.style is Style.GLIDE:
        # The key would now undo what its picture shows.
        key_tip = KeyTip.MOVE
    keys, goal, extra = columns(box.inflate(620 - box.width, -22), 0.7, 1, 1.1)
    if key_tip is KeyTip.MOVE:
        keys, goal = columns(box.inflate(380 - box.width, -22), 0.7, 1)
    draw_four_caps(canvas, keys.center, 33, held=sum(series.attempt.held))
    vignettes.way_to_the_flag(canvas, goal.inflate(0, -8), series.look)
    if key_tip is not KeyTip.MOVE:
        canvas.panel(extra.inflate(0, 8))
        label = controls.key_name(key_tip.action) if key_tip.action else "right"
        draw_cap(canvas, (extra.left + 36, extra.centery), 46, label, key_tip is KeyTip.HOLD)
        _draw_effect(canvas, extra.move(32, 0), key_tip, series)


def _draw_effect(canvas: Canvas, box: FRect, key_tip: KeyTip, series: AttemptSeries) -> None:
    (x, y), theme = box.center, canvas.theme
    if key_tip is KeyTip.HOLD:
        for step in range(5):
            canvas.fill(
                FRect(x - 56 + 13 * step, y + 10 - 7 * step, 9, 10 + 7 * step), theme.accent
            )
        canvas.runner(series.look, (x + 38, y), 50, 0)
    elif key_tip is KeyTip.RESTART:
        canvas.icon("undo", (x - 42, y), 30, theme.muted)
        canvas.runner(series.look, (x + 2, y), 46, 0, 110)
        canvas.runner(series.look, (x + 44, y), 46, 0)
    elif key_tip is KeyTip.HINT:
        canvas.runner(series.look, (x - 36, y), 46, 0)
        for step in range(3):
            canvas.icon("pointer", (x + 4 + 24 * step, y), 22, theme.accent)
    else:
        pen = Pen(canvas.px(66), theme.accent)
        pen.line(
            theme.accent,
            [(-0.9, 0), (-0.5, 0), (-0.5, 0.5), (0.1, 0.5), (0.1, -0.45), (0.8, -0.45)],
            0.16,
        )
        canvas.sprite(pen.done(), (x + 20, y))
        canvas.icon("pointer", (x + 50, y - 15), 20, theme.accent)
        canvas.runner(series.look, (x - 36, y), 46, 0)
