"""A round as it happens: runners in the maze, or in lanes where the walls must stay unseen."""

import math
from collections.abc import Mapping

from pygame import FRect

from game.formats.text.clean import name_key
from game.formats.theme_file import Colour, Theme
from game.language import tr, trc
from game.player.ghosts import live_ghosts
from game.room.host_view import HostView
from game.room.live_runners import MOST_RUNNERS, LiveRace, Status
from game.ui.draw import sprites
from game.ui.draw.animals import portrait
from game.ui.draw.canvas import GAP, LARGE, Canvas
from game.ui.draw.pen import mix
from game.ui.maze_view.crowd_view import CrowdView
from game.ui.scenes.room.tables import Row, draw_table, rank_row
from game.ui.toolkit.widgets import columns, cut_left, rows, strip

_SIDE = 300
_ICONS = {
    Status.NOT_STARTED: "not chosen",
    Status.RUNNING: "play",
    Status.STUCK: "question",
    Status.HOME: "tick",
    Status.GONE: "cross",
}


def _ink(status: Status, theme: Theme) -> Colour:
    return {
        Status.RUNNING: theme.text,
        Status.STUCK: theme.warning,
        Status.HOME: theme.accent,
    }.get(status, theme.muted)


def _draw_pupil(canvas: Canvas, box: FRect, name: str, status: Status) -> None:
    _draw_status(canvas, box, name, status, min(LARGE, box.height * 0.74, box.width / 7.5))


def _draw_status(canvas: Canvas, box: FRect, name: str, status: Status, size: float) -> None:
    ink = _ink(status, canvas.theme)
    if status is Status.GONE:
        ink = mix(ink, canvas.theme.backdrop, 0.3)
    canvas.icon(_ICONS[status], (box.left + size / 2, box.centery), size * 0.8, ink)
    canvas.text(
        name, cut_left(box, size * 1.2), size, ink, bold=status.racing or status is Status.HOME
    )


def draw_legend(canvas: Canvas, box: FRect) -> None:
    words = tr("Not started"), tr("Running"), tr("Stuck"), trc("finished", "Home"), tr("Gone")
    widths = [canvas.width(word, box.height * 0.74, bold=True) + 2 * box.height for word in words]
    for status, word, place in zip(Status, words, columns(box, *widths, gap=0), strict=True):
        _draw_status(canvas, place, word, status, box.height * 0.74)


def _in_columns(box: FRect, count: int, across: int, tallest: float) -> list[FRect]:
    down = max(1, math.ceil(count / across))
    lines = (
        rows(column, down, min(tallest, box.height / down), 0)
        for column in columns(box, *[1] * across)
    )
    return [place for line in lines for place in line]


class RaceBoard:
    def __init__(self, race: LiveRace, hides_walls: bool) -> None:
        self.race = race
        self._crowd = None if hides_walls else CrowdView(race.maze)
        self._tracks: list[tuple[str, Status, FRect]] = []

    def draw_still(
        self, canvas: Canvas, box: FRect, view: HostView, statuses: Mapping[str, Status]
    ) -> None:
        """All but the runners. The pupils are in alphabetical order, which says nothing."""
        side = FRect(box.right - _SIDE * (1 if self._crowd else 0.8), box.top, 0, box.height)
        side.width = box.right - side.left
        self._arena = FRect(box.left, box.top, side.left - box.left - GAP, box.height)
        pupils = list(statuses.items())[:MOST_RUNNERS]
        places = min(view.leaders, 5 if self._crowd else 10)
        table = strip(side, 0, places * min(40, 400 / places, 30 if self._crowd else 40))
        filled = [rank_row(rank) for rank in view.ranks[:places]]
        empty = (Row(str(place + 1), "", "") for place in range(len(filled), places))
        draw_table(canvas, table, [*filled, *empty], places)
        if self._crowd:
            roll = strip(side, table.height + 6, side.height - table.height - 6)
            boxes = _in_columns(roll, len(pupils), 1 + (len(pupils) > 9) + (len(pupils) > 32), 30)
            for (name, status), place in zip(pupils, boxes, strict=False):
                _draw_pupil(canvas, place, name, status)
        else:
            self._draw_lanes(canvas, pupils)

    def _draw_lanes(self, canvas: Canvas, pupils: list[tuple[str, Status]]) -> None:
        self._tracks = []
        lanes = _in_columns(
            self._arena, len(pupils), 1 + (len(pupils) > 14) + (len(pupils) > 44), 56
        )
        for (name, status), lane in zip(pupils, lanes, strict=False):
            label, track = columns(lane, 1, 1.6 if len(pupils) > 14 else 3, gap=4)
            _draw_pupil(canvas, label, name, status)
            track = track.inflate(0, -max(2, lane.height / 8))
            canvas.panel(track, canvas.theme.floor, 4)
            canvas.sprite(
                sprites.exit_floor(canvas.px(track.height * 1.2)),
                (track.right - track.height * 0.55, track.centery),
            )
            self._tracks.append(
                (
                    name,
                    status,
                    FRect(track.left + 3, track.top, track.width - track.height - 4, track.height),
                )
            )

    def draw_runners(self, canvas: Canvas, view: HostView, now: float) -> None:
        if self._crowd:
            self._crowd.draw(canvas, self._arena, live_ghosts(self.race, now, view.look_of), now)
            return
        for name, status, track in self._tracks:
            runner, size = self.race.runners.get(name_key(name)), track.height
            share = (
                1
                if status is Status.HOME
                else runner.share
                if runner and status is not Status.NOT_STARTED
                else 0
            )
            x = track.left + size / 2 + (track.width - size - 2) * share
            canvas.fill(track, canvas.theme.floor)
            canvas.fill(
                FRect(track.left, track.centery - size / 14, x - track.left, size / 7),
                canvas.theme.thread,
            )
            alpha = 70 if status is Status.GONE else 255
            runner_picture = portrait(
                canvas.px(size) - 1, view.look_of(name), canvas.theme, 0, alpha
            )
            canvas.sprite(runner_picture, (x, track.centery))
