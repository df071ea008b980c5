"""The result of a run."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect
from pygame.transform import smoothscale

from game.language import tr
from game.player.ghosts import Ghost
from game.player.referee import Access, Meaning
from game.player.series import Finish
from game.rules.medals import medal_ticks, next_medal
from game.rules.perfect import perfect_ticks
from game.rules.time_text import show_gap, show_time
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.draw import sprites
from game.ui.draw.canvas import BODY, GAP, HUGE, LARGE, SMALL, Canvas
from game.ui.scenes.common import labels
from game.ui.scenes.common.players import PlayersScene
from game.ui.scenes.race import advice, hud
from game.ui.scenes.race.carving import watch
from game.ui.scenes.race.route_map import RouteMap
from game.ui.scenes.race.viewer import ViewerScene
from game.ui.toolkit.scene import Scene
from game.ui.toolkit.widgets import (
    Button,
    Click,
    Label,
    Picture,
    Widget,
    columns,
    cut_left,
    grid,
    rows,
    strip,
)

if TYPE_CHECKING:
    from game.ui.scenes.race.play import PlayScene

_PANEL = (372, 576)
_LANDING_SECONDS = 0.45


class FinishScene(Scene[App]):
    repeats = False

    def __init__(self, play: PlayScene, finish: Finish) -> None:
        super().__init__(play.app)
        self._play, self._series, self._finish = play, play.series, finish
        self._map = RouteMap(play.series.maze, finish.replay.style, play.series.attempt.events)
        self._opened = play.app.now
        self._classmates: list[Ghost] = []
        self._landed = self.app.settings.reduced_motion
        self.theme_wish = play.theme_wish

    @property
    def moving(self) -> bool:
        return not self._landed

    def update(self, now: float) -> None:
        before, self._classmates = self._classmates, self._play.classmates()
        self.dirty |= bool(before or self._classmates)
        if not self._landed and now - self._opened > _LANDING_SECONDS:
            self._landed = self.dirty = True
            if self._finish.medal:
                self.app.speaker.play("medal")

    def act(self, action: Action) -> None:
        play = self._play
        others = {Action.STYLE: play.switch_style, Action.COPY: play.copy_code}
        if action is Action.PLAYER:
            self.app.push(PlayersScene(self.app, then=play.new_player))
        elif action in others:
            others[action]()
        else:
            super().act(action)

    def layout(self, area: FRect) -> list[Widget]:
        panel = FRect(area.right - _PANEL[0] - GAP, area.centery - _PANEL[1] / 2, *_PANEL)
        box, key = panel.inflate(-36, -20), self.app.controls.key_name
        tip = advice.on_the_round(self._series, self._finish, self.app.classroom)
        tip = tip or advice.after_the_finish(self._finish, self._map.totals, key)
        return [
            Picture(FRect(GAP, GAP, panel.left - 2 * GAP, area.height - 2 * GAP), self._draw_map),
            Picture(panel),
            Picture(strip(box, 0, 50), self._draw_name),
            Picture(strip(box, 56, 92), self._draw_time),
            Picture(strip(box, 156, 96), self._draw_facts),
            Picture(strip(box, 252, 44), self._draw_splits),
            Label(strip(box, 302, 54), tip, BODY - 2, self.theme.accent),
            *self._buttons(strip(box, 364, 186)),
        ]

    def _buttons(self, box: FRect) -> list[Widget]:
        app, play, series, replay = self.app, self._play, self._series, self._finish.replay
        first, second = rows(box, 2, 46)
        again, menu = columns(second, 1, 1, gap=8.4)
        in_round = app.referee.is_on(series.maze) and bool(app.classroom.ranks)
        widgets: list[Widget] = []
        if in_round:
            leader = partial(app.hooks.race_leader, app, play)
            widgets.append(self.button(first, tr("Race the leader"), leader, Action.GHOST))
        elif play.following():
            widgets.append(self.button(first, play.following_label, play.go_on, Action.NEW))
        widgets.append(
            self.button(
                again if widgets else first,
                tr("Again"),
                play.restart,
                Action.RESTART,
                first=in_round and app.referee.access() is Access.ANY_TRIES,
            )
        )
        widgets.append(
            self.button(
                menu if len(widgets) > 1 else second,
                tr("Menu"),
                play.exit,
                Action.BACK,
                first=in_round,
            )
        )
        small: list[tuple[str, Click]] = [
            (tr("Watch"), lambda: app.push(ViewerScene(app, series.maze, [replay]))),
            (tr("Save replay"), lambda: self.app.exports.replay(replay)),
            (tr("Copy code"), play.copy_code),
        ]
        if series.history.best:
            small.append(
                (
                    tr("Save splits"),
                    lambda: app.exports.splits(series.history, app.progress.attempts),
                )
            )
        if not series.maze.level.drawn:
            small.append((tr("Carving"), lambda: watch(app, series.maze.level)))
        places = grid(strip(box, -76, 76), 3, 2)
        return widgets + [
            Button(place, *entry, size=SMALL) for entry, place in zip(small, places, strict=False)
        ]

    def _draw_map(self, canvas: Canvas, box: FRect) -> None:
        self._map.draw(canvas, box, self._classmates, self.app.now)

    def _draw_name(self, canvas: Canvas, box: FRect) -> None:
        replay = self._finish.replay
        if self._series.meaning is Meaning.COUNTS and (
            rank := self.app.classroom.rank_of(replay.player)
        ):
            points = labels.points(rank.points)
            box = box.copy()
            box.width -= canvas.text(points, box, LARGE, align="right", bold=True)
            canvas.text(labels.ordinal(rank.rank), box, HUGE - 8, canvas.theme.accent, bold=True)
            return
        hud.draw_name(canvas, box, replay.level, replay.origin, labels.kind_of_run(replay))

    def _draw_time(self, canvas: Canvas, box: FRect) -> None:
        finish, words = self._finish, cut_left(box, 104)
        if finish.medal:
            left = (
                0
                if self._landed
                else max(0.0, 1 - (self.app.now - self._opened) / _LANDING_SECONDS)
            )
            # It falls towards the screen and bounces once.
            size = 88 * (1 + 0.9 * left * left * abs(math.cos(1.5 * math.pi * (1 - left))))
            picture = sprites.medal(canvas.px(88), finish.medal)
            if left:
                picture = smoothscale(picture, (canvas.px(size),) * 2)
            canvas.sprite(picture, (box.left + 46, box.centery))
        else:
            canvas.icon("tick", (box.left + 46, box.centery), 60, canvas.theme.muted)
        time = show_time(finish.replay.ticks)
        canvas.text(time, strip(words, 0, 62), HUGE if len(time) < 9 else HUGE - 12, bold=True)
        verdict = labels.joined(
            labels.medal(finish.medal), tr("New record!") if finish.is_record else ""
        )
        canvas.text(verdict, strip(words, 62, 26), BODY, canvas.theme.accent, bold=True)

    def _draw_facts(self, canvas: Canvas, box: FRect) -> None:
        finish, history, steps = self._finish, self._series.history, self._series.maze.route_steps
        ticks, best = finish.replay.ticks, history.best
        facts = [(tr("Perfect time"), perfect_ticks(steps), True)]
        if medal := next_medal(best.ticks if best else None, 0, steps):
            facts.append(
                (
                    tr("Next medal: {medal}", medal=labels.medal(medal)),
                    medal_ticks(medal, steps),
                    True,
                )
            )
        if finish.old_record or finish.medal:
            facts.append(
                (
                    tr("Old record") if finish.is_record else tr("Record"),
                    finish.old_record or ticks,
                    bool(finish.old_record),
                )
            )
        if best:
            facts.append((tr("Sum of best"), sum(history.golds), False))
        for (name, time, compared), row in zip(facts, rows(box, 4, 24, 0), strict=False):
            canvas.text(name, row, BODY - 2, canvas.theme.muted)
            canvas.text(
                show_time(time),
                row.inflate(-84, 0).move(-42, 0),
                BODY - 2,
                align="right",
                bold=True,
            )
            if compared:
                canvas.text(show_gap(ticks - time), row, SMALL, canvas.theme.muted, "right")

    def _draw_splits(self, canvas: Canvas, box: FRect) -> None:
        for name, place in zip(
            hud.split_labels(), columns(strip(box, 0, 20), 1, 1, 1, 1, gap=6), strict=True
        ):
            canvas.text(name, place, SMALL, canvas.theme.muted, "centre")
        hud.draw_splits(
            canvas, strip(box, 20, 24), self._series.splits(), self._finish.gaps, named=False
        )
