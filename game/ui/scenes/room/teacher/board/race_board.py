"""A round as it happens: runners in the maze, or in lanes where the walls must stay unseen.

Only the leaders are named. Everybody else knows their own runner, and nobody is shown up.
"""

import math
from collections.abc import Mapping
from zlib import crc32

from pygame import FRect

from game.formats.text.clean import name_key
from game.player.playing.ghosts import live_ghosts
from game.room.model.live_runners import MOST_RUNNERS, LiveRace, RunnerState
from game.room.teacher.view import HostView
from game.ui.draw import sprites
from game.ui.draw.animals import portrait
from game.ui.draw.canvas import GAP, LARGE, Canvas
from game.ui.draw.pen import ink_on
from game.ui.maze_view.pictures.crowd_view import CrowdView
from game.ui.scenes.room.tables import Row, draw_table, rank_row
from game.ui.scenes.room.teacher.board.together import draw_teams
from game.ui.toolkit.widgets import columns, rows, strip

_SIDE = 280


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
        self._tracks: dict[str, FRect] = {}
        self._states: Mapping[str, RunnerState] = {}

    def draw_still(
        self, canvas: Canvas, box: FRect, view: HostView, states: Mapping[str, RunnerState]
    ) -> None:
        """Draw all but the runners."""
        side = FRect(box.right - _SIDE, box.top, _SIDE, box.height)
        self._arena = FRect(box.left, box.top, side.left - box.left - GAP, box.height)
        self._states = states
        if view.teams:
            draw_teams(canvas, side, view)
        else:
            places = view.leaders
            filled = [rank_row(rank) for rank in view.ranks[:places]]
            empty = (Row(str(place + 1), "", "") for place in range(len(filled), places))
            draw_table(canvas, strip(side, 0, places * 40), [*filled, *empty], places)
        if not self._crowd:
            self._draw_lanes(canvas, list(states)[:MOST_RUNNERS])

    def _draw_lanes(self, canvas: Canvas, names: list[str]) -> None:
        """In alphabetical order, a lane would give its pupil away."""
        names.sort(key=lambda name: crc32(f"{name} {self.race.round_id}".encode(errors="replace")))
        across = 1 + (len(names) > 14) + (len(names) > 44)
        self._tracks = {}
        for name, lane in zip(
            names, _in_columns(self._arena, len(names), across, 56), strict=False
        ):
            track = lane.inflate(0, -max(2, lane.height / 8))
            canvas.panel(track, canvas.theme.floor, 4)
            flag = sprites.exit_floor(canvas.px(track.height * 1.2))
            canvas.sprite(flag, (track.right - track.height * 0.55, track.centery))
            width = track.width - track.height - 4
            self._tracks[name] = FRect(track.left + 3, track.top, width, track.height)

    def _share(self, name: str) -> float:
        state, runner = self._states.get(name), self.race.runners.get(name_key(name))
        if state is RunnerState.HOME:
            return 1
        return runner.share if runner and state is not RunnerState.NOT_STARTED else 0

    def named(self, view: HostView) -> set[str]:
        """Returns the leaders: those with a place, and then those who are furthest on."""
        placed = [one.player for one in view.ranks]
        moving = (name for name, state in self._states.items() if state is RunnerState.RUNNING)
        ahead = sorted(moving, key=self._share, reverse=True)
        order = dict.fromkeys([*placed, *(name for name in ahead if self._share(name))])
        return set(list(order)[: view.leaders])

    def draw_runners(self, canvas: Canvas, view: HostView, now: float) -> None:
        named = self.named(view)
        if self._crowd:
            ghosts = live_ghosts(self.race, now, view.look_of)
            ghosts = [one if one.name in named else one._replace(name="") for one in ghosts]
            self._crowd.draw(canvas, self._arena, ghosts, now)
            return
        for name, track in self._tracks.items():
            share, size = self._share(name), track.height
            x = track.left + size / 2 + (track.width - size - 2) * share
            canvas.fill(track, canvas.theme.floor)
            if name in named:
                _draw_name(canvas, track, name, behind=share > 0.5)
            yarn = FRect(track.left, track.bottom - size / 5, x - track.left, size / 7)
            canvas.fill(yarn, canvas.theme.thread)
            alpha = 70 if self._states.get(name) is RunnerState.GONE else 255
            runner = portrait(canvas.px(size) - 1, view.look_of(name), canvas.theme, 0, alpha)
            canvas.sprite(runner, (x, track.centery))


def _draw_name(canvas: Canvas, track: FRect, name: str, behind: bool) -> None:
    """It stands in the half of the lane that the runner is not in."""
    half = FRect(track.left, track.top, (track.width - track.height) / 2, track.height * 0.85)
    half.x += 0 if behind else track.width - half.width
    size, ink = min(LARGE, track.height * 0.62), ink_on(canvas.theme.floor)
    canvas.text(name, half.inflate(-6, 0), size, ink, "left" if behind else "right", bold=True)
