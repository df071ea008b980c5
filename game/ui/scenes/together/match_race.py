"""This screen runs one maze of a match."""

import math
from collections.abc import Sequence
from functools import partial

import pygame
from pygame import FRect

from game.formats.level.codes import with_seed
from game.language import tr
from game.maze.generate.build import build
from game.maze.maze import Maze
from game.player.together.match import MatchRace, MazeSize, Racer, champion, race_level
from game.rules.inputs import TICKS_PER_SECOND
from game.rules.time_text import show_time
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.devices.stations import Stations, is_station_press
from game.ui.draw.animals import fur_of
from game.ui.draw.canvas import BODY, GAP, LARGE, Canvas
from game.ui.maze_view.moving.match_view import MatchView
from game.ui.scenes.common.dialog import Choice, Dialog
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.race.play import hud
from game.ui.scenes.together.racers import draw_station, draw_wins, name_of, racer_at
from game.ui.scenes.together.score import ScoreScene
from game.ui.toolkit.scene import Scene
from game.ui.toolkit.widgets import KEY_BAR, Click, Widget, columns, cut_left, strip

_PLATES = 62
_CELEBRATION_SECONDS = 1.0


def start_race(
    app: App,
    racers: Sequence[Racer],
    size: MazeSize,
    number: int,
    replacing: Scene[App] | None = None,
) -> None:
    def done(maze: Maze) -> None:
        if number == 1:
            for racer in racers:
                racer.wins = 0
        scene = MatchRaceScene(app, MatchRace(maze, racers, app.progress, app.now), size, number)
        if replacing:
            app.pop_from(replacing, scene)
        else:
            app.push(scene)

    level = with_seed(race_level(size, number))
    wait_for(app, tr("Building the maze"), lambda report: build(level, report).solved(), done)


class MatchRaceScene(Scene[App]):
    repeats = False
    navigable = False

    def __init__(self, app: App, race: MatchRace, size: MazeSize, number: int) -> None:
        super().__init__(app)
        self.race, self._size, self._number = race, size, number
        self.view = MatchView(race, self.theme)
        self._count, self._ended = 0, math.inf

    @property
    def moving(self) -> bool:
        return True

    @property
    def timed(self) -> bool:
        return True

    @property
    def busy(self) -> bool:
        return True

    def enter(self) -> None:
        self._stations = Stations(self.app.controls.gamepads)
        self.race.resume(self.app.now)

    def leave(self) -> None:
        self.race.pause(self.app.now)
        self._advance()

    def interrupt(self) -> None:
        self.back()

    def back(self) -> None:
        self._advance()
        if self.race.over:
            self._show_score()
            return
        choices = (
            Choice(tr("Resume"), shortcut=Action.BACK),
            Choice(tr("New maze"), self._go_on, Action.NEW)
            if not self.race.winners
            else Choice(tr("The score"), self._show_score),
            Choice(tr("Menu"), partial(self.app.pop_from, self)),
        )
        self.app.push(Dialog(self.app, tr("Paused"), tr("Everybody's clock has stopped."), choices))

    def event(self, event: pygame.Event) -> bool:
        for press in self._stations.translate(event):
            racer = racer_at(press, self.race.attempts, self.app.controls.gamepads)
            if racer and not self.race.over:
                attempt = self.race.attempts[racer]
                (attempt.press if press.down else attempt.release)(press.way, self.app.now)
        return is_station_press(event) or super().event(event)

    def _advance(self) -> None:
        self.view.calm = self.app.settings.reduced_motion
        for racer, events in self.race.update(self.app.now).items():
            self.view.follow(racer, events, self.app.now)
            self.app.speaker.follow(events)

    def update(self, now: float) -> None:
        race, before = self.race, (len(self.race.replays), self._count)
        self._advance()
        countdown = next(iter(race.attempts.values())).countdown(now)
        self._count = math.ceil(countdown) if race.counting_down else 0
        if self._count != before[1]:
            self.app.speaker.play("count" if self._count else "go")
        if (len(race.replays), self._count) != before:
            self.refresh()
        if race.over:
            self._ended = min(self._ended, now)
            if now > self._ended + _CELEBRATION_SECONDS:
                self._show_score()

    def _go_on(self) -> None:
        racers = list(self.race.attempts)
        number = 1 if champion(racers) else self._number + bool(self.race.winners)
        start_race(self.app, racers, self._size, number, replacing=self)

    def _show_score(self) -> None:
        leave = partial(self.app.pop_from, self)
        self.app.push(ScoreScene(self.app, self.race, self._go_on, leave))

    def layout(self, area: FRect) -> list[Widget]:
        keys: list[tuple[Action, str, Click]] = [(Action.BACK, tr("Pause"), self.back)]
        if self.race.winners:
            keys.append((Action.CONFIRM, tr("The score"), self._show_score))
        return self.key_bar(area, keys)

    def _prompt(self) -> str:
        if self.race.grace is not None and not self.race.over:
            return tr("{seconds} s left", seconds=math.ceil(self.race.grace / TICKS_PER_SECOND))
        if self.race.maze.terrain.pickups:
            return tr("Each collects their own. The dots show who still needs a piece.")
        return tr("Maze {number}: first to the flag!", number=self._number)

    def draw(self, canvas: Canvas) -> None:
        area, theme = canvas.area, canvas.theme
        box = strip(
            area, _PLATES + hud.PROMPT_BAR, area.height - _PLATES - hud.PROMPT_BAR - KEY_BAR
        )
        if self.dirty:
            super().draw(canvas)
        top = strip(area, 0, _PLATES + hud.PROMPT_BAR)
        canvas.fill(top, theme.backdrop)
        canvas.text(
            self._prompt(),
            strip(top, _PLATES, hud.PROMPT_BAR).inflate(-2 * GAP, 0),
            BODY - 1,
            theme.accent,
            "centre",
        )
        racers = list(self.race.attempts)
        row = strip(top, 7, _PLATES - 10).inflate(min(-2 * GAP, 300 * len(racers) - area.width), 0)
        for racer, plate in zip(racers, columns(row, *[1] * len(racers)), strict=True):
            self._draw_plate(canvas, plate, racer)
        if self.race.counting_down:
            self._draw_countdown(canvas, box, racers)
        else:
            self.view.draw(canvas, box, self.app.now)

    def _draw_plate(self, canvas: Canvas, box: FRect, racer: Racer) -> None:
        theme, attempt = canvas.theme, self.race.attempts[racer]
        canvas.framed(box, theme.panel, fur_of(racer.look.coat, theme))
        canvas.runner(racer.look, (box.left + 27, box.centery), 46)
        inside = cut_left(box, 54)
        inside.width -= 8
        upper, lower = strip(inside, 2, 26), strip(inside, 27, 22)
        if attempt.run.finished:
            inside.width -= canvas.text(
                show_time(attempt.ticks), inside, LARGE, theme.accent, "right", bold=True
            )
        else:
            inside = hud.draw_pieces_held(canvas, inside, self.race.maze, attempt.run.carried, 0.7)
        canvas.text(name_of(racer), upper.clip(inside), BODY - 1, bold=True)
        draw_wins(racer, canvas, FRect(lower.topleft, (60, 20)))

    def _draw_countdown(self, canvas: Canvas, box: FRect, racers: Sequence[Racer]) -> None:
        hud.draw_countdown(canvas, strip(box, 0, box.height - 170), max(self._count, 1), "")
        row = strip(box, -170, 170)
        canvas.fill(row, canvas.theme.backdrop)
        places = columns(row.inflate(220 * len(racers) - row.width, 0), *[1] * len(racers))
        for racer, place in zip(racers, places, strict=True):
            canvas.runner(racer.look, (place.centerx, place.top + 40), 76)
            draw_station(
                self.app.controls,
                racer.station,
                canvas,
                strip(place, 84, 70),
                sum(self.race.attempts[racer].held),
            )
