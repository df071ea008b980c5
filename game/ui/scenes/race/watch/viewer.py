"""Watching replays, one or many at once."""

import math
from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from game.language import tr, trc
from game.maze.generate.build import Report
from game.maze.maze import Maze
from game.player.playing.ghosts import Ghost
from game.player.playing.maze_source import maze_source
from game.player.playing.turn_attempt import turn_seconds
from game.player.playing.watch_list import WatchList, read_for_watching
from game.rules.inputs import TICKS_PER_SECOND, TURN_TICKS
from game.rules.looks import told_apart
from game.rules.losses import Loss, find_losses
from game.rules.playhead import Playhead
from game.rules.replay import Replay
from game.rules.run import Run
from game.rules.splits import Splits
from game.rules.time_text import show_score
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.draw.canvas import BODY, GAP, SMALL, Canvas
from game.ui.draw.key_caps import draw_four_caps
from game.ui.maze_view.moving.ghosts import draw_roll
from game.ui.maze_view.moving.run_view import RunView
from game.ui.maze_view.moving.runner import position
from game.ui.scenes.common import labels
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.race.play import hud
from game.ui.scenes.race.play.launching import launch
from game.ui.scenes.race.play.practice import practise
from game.ui.scenes.race.watch.route_map import loss_icon
from game.ui.toolkit.scene import Scene
from game.ui.toolkit.widgets import Click, Widget, columns, strip

SPEEDS = (0.25, 0.5, 1, 2, 4, 8)


class Playback(Enum):
    PLAYING = auto()
    PAUSED = auto()
    DRAGGED = auto()
    """The timeline is held, and it plays on when that is let go."""
    DRAGGED_PAUSED = auto()


_GRABBED = {Playback.PLAYING: Playback.DRAGGED, Playback.PAUSED: Playback.DRAGGED_PAUSED}
_LET_GO = {held: free for free, held in _GRABBED.items()}


_TICKS_A_FRAME, _FEWEST_TICKS = 4000, 30
"""A longer seek takes several frames, and the timeline shows how far it has come."""
_MOST_LOSSES = 8


def viewer_of(app: App, watch_list: WatchList, view: RunView | None = None) -> "ViewerScene":
    return ViewerScene(app, *watch_list[0], watch_list[1:], view)


def watch_files(app: App, files: list[Path]) -> None:
    _watch(app, tr("Checking the replay"), partial(read_for_watching, files))


def watch_runs(app: App, maze: Maze, replays: Sequence[Replay]) -> None:
    _watch(app, tr("Getting ready"), lambda: [(maze, replays)])


def _watch(app: App, heading: str, read: Callable[[], WatchList]) -> None:
    canvas = app.top.canvas

    def work(_: Report) -> tuple[WatchList, RunView]:
        (maze, replays), *_later = watch_list = read()
        theme = app.theme(maze.level.theme)
        return watch_list, hud.ready_view(maze, theme, canvas, dark=len(replays) == 1)

    wait_for(app, heading, work, lambda found: app.push(viewer_of(app, *found)))


def _landmarks(maze: Maze, replay: Replay) -> tuple[tuple[int, ...], list[Loss]]:
    events, splits = replay.start(maze).advance(replay.ticks), Splits(maze)
    splits.follow(events)
    losses = find_losses(maze, replay.style, events)
    return splits.reached(replay.ticks), losses[:_MOST_LOSSES]


class ViewerScene(Scene[App]):
    navigable = False
    notices_at = hud.TOP_BAR + hud.PROMPT_BAR + 4

    def __init__(
        self,
        app: App,
        maze: Maze,
        replays: Sequence[Replay],
        later: WatchList,
        view: RunView | None,
    ) -> None:
        super().__init__(app)
        self._later = later
        self.theme_wish = maze.level.theme
        self._maze = maze
        self._replays = sorted(replays, key=lambda replay: replay.ticks)
        self._end = self._replays[-1].ticks
        self._names = [self._name(replay) for replay in self._replays]
        self.view = view or RunView(maze, self.theme, dark=len(replays) == 1)
        self._looks = told_apart(replay.look for replay in self._replays)
        self.view.look = self._looks[0]
        self.view.name = self._names[0] if len(replays) > 1 else ""
        self.speed = SPEEDS.index(1)
        self._rate = TURN_TICKS / (2 * turn_seconds(maze)) if maze.by_turns else TICKS_PER_SECOND
        """So many ticks are shown in a second. A turn takes twice as long as it does in play."""
        self.playback = Playback.PLAYING
        self._updated = self._stirred = app.now
        self.time = self._target = 0.0
        self._heads = [Playhead(one.start(maze)) for one in self._replays]
        self._splits: tuple[int, ...] = ()
        self._losses: list[Loss] = []
        app.jobs.start(lambda _: _landmarks(maze, self._replays[0]), self._show_landmarks)

    def _show_landmarks(self, found: tuple[tuple[int, ...], list[Loss]]) -> None:
        (self._splits, self._losses), self.dirty = found, True

    def enter(self) -> None:
        self.app.progress.see(self._maze, lit=len(self._replays) > 1)

    @property
    def lead(self) -> Run:
        return self._heads[0].run

    @property
    def _ghosts(self) -> list[Ghost]:
        runners = zip(self._names, self._heads, self._looks, strict=True)
        return [Ghost(name, head.run, look=look) for name, head, look in runners][1:]

    @property
    def paused(self) -> bool:
        return self.playback in (Playback.PAUSED, Playback.DRAGGED_PAUSED)

    def _name(self, replay: Replay) -> str:
        twins = sum(other.player == replay.player for other in self._replays) > 1
        return self._score(replay) if twins or not replay.player else replay.player

    def _score(self, replay: Replay) -> str:
        return show_score(replay.ticks, self._maze.by_turns)

    @property
    def moving(self) -> bool:
        return self.app.now - self._stirred < 1.5

    def seek(self, time: float) -> None:
        self._target = min(max(time, 0), self._end)
        reach = max(_TICKS_A_FRAME / (self.view.effort + len(self._heads) // 4), _FEWEST_TICKS)
        if self._target < min(reach, self.time - reach):
            self._play_to(0, quiet=True)
        self._play_to(min(max(self._target, self.time - reach), self.time + reach), quiet=True)
        self.view.camera.cut()

    def _play_to(self, time: float, quiet: bool) -> None:
        before, self.time, self._stirred = self.lead.tick, min(time, self._end), self.app.now
        if not self.time:
            self._heads[0].go_to(0)
            self.view.reset()
        tick = math.ceil(self.time) if self._maze.by_turns else int(self.time) + 1
        events = self._heads[0].go_to(tick)
        if self.time and self.lead.tick < before:
            self.view.rewind(self.lead)
        self.view.calm = self.app.settings.reduced_motion
        self.view.follow(events, self.app.now, quiet)
        if not quiet and SPEEDS[self.speed] <= 2:
            self.app.speaker.follow(events)
        for head in self._heads[1:]:
            head.go_to(tick)
        # When the leader is home, the camera goes back to whoever is next.
        running = next((ghost.run for ghost in self._ghosts if not ghost.run.over), None)
        self.view.gaze = position(running, self.time) if running and self.lead.over else None

    def update(self, now: float) -> None:
        seconds, self._updated = min(now - self._updated, 0.1), now
        if self._target != self.time:
            self.seek(self._target)
        elif self.playback is Playback.PLAYING and self.time < self._end:
            self._play_to(self.time + seconds * self._rate * SPEEDS[self.speed], quiet=False)
            self._target = self.time
        elif self.playback is Playback.PLAYING and self._later and now - self._stirred > 1:
            self._go_on()

    def _go_on(self) -> None:
        self.app.pop(then=(following := viewer_of(self.app, self._later)))
        following.speed = self.speed

    def _pause(self) -> None:
        go_on = self.paused or self.time >= self._end
        self.playback = Playback.PLAYING if go_on else Playback.PAUSED
        if self.time >= self._end:
            self.seek(0)

    def _change_speed(self, by: int) -> None:
        self.speed = min(max(self.speed + by, 0), len(SPEEDS) - 1)

    def _skip(self, by: int) -> None:
        if self._maze.by_turns:
            self.seek((round(self._target / TURN_TICKS) + by) * TURN_TICKS)
            return
        self.seek(
            int(self._target) + by * (1 if self.paused else max(TICKS_PER_SECOND, self._end // 20))
        )

    def scroll(self, steps: int) -> None:
        self.view.camera.zoom(steps)
        self._stirred = self.app.now

    def layout(self, area: FRect) -> list[Widget]:
        save = partial(self.app.exports.replay, self._replays[0])
        return self.key_bar(
            area,
            [
                (Action.BACK, tr("Back"), self.back),
                *self.playback_keys(),
                (Action.NEW, tr("Next level"), self._go_on)
                if self._later
                else (Action.GHOST, tr("Race it"), self._race),
                (Action.PLAYER, tr("Practise"), self._practise),
                (Action.HINT, tr("Save"), save),
            ],
        )

    def _practise(self) -> None:
        self.playback = Playback.PAUSED
        practise(self.app, self._maze, self._replays[0], self.lead.tick if self.time else 0)

    def _race(self) -> None:
        launch(self.app, maze_source(self._maze, self._replays[0]), self)

    def playback_keys(self) -> list[tuple[Action, str, Click]]:
        return [
            (Action.CONFIRM, trc("a replay", "Play") if self.paused else tr("Pause"), self._pause),
            (Action.LEFT, "", partial(self._skip, -1)),
            (Action.RIGHT, tr("Step") if self.paused else tr("Seek"), partial(self._skip, 1)),
            (Action.DOWN, "", partial(self._change_speed, -1)),
            (
                Action.UP,
                tr("Speed {speed}x", speed=f"{SPEEDS[self.speed]:g}"),
                partial(self._change_speed, 1),
            ),
            (Action.ZOOM_OUT, "", partial(self.scroll, -1)),
            (Action.ZOOM_IN, tr("Zoom"), partial(self.scroll, 1)),
            (Action.RESTART, tr("Rewind"), partial(self.seek, 0)),
        ]

    def _timeline(self) -> FRect:
        return strip(self.canvas.area, hud.TOP_BAR, hud.PROMPT_BAR).inflate(-4 * GAP, 0)

    def event(self, event: pygame.Event) -> bool:
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEMOTION):
            line = self.canvas.pixels(self._timeline())
            if event.type != pygame.MOUSEMOTION:
                grabs = event.type == pygame.MOUSEBUTTONDOWN and line.collidepoint(event.pos)
                self.playback = (_GRABBED if grabs else _LET_GO).get(self.playback, self.playback)
            if self.playback in _LET_GO:
                self._target = min(
                    max(self._end * (event.pos[0] - line.left) / line.width, 0), self._end
                )
                return True
        return super().event(event)

    def close(self) -> None:
        self.view.reset()

    def leave(self) -> None:
        self.playback = _LET_GO.get(self.playback, self.playback)

    def draw(self, canvas: Canvas) -> None:
        theme, bar, best = canvas.theme, strip(canvas.area, 0, hud.TOP_BAR), self._replays[0]
        box = hud.maze_box(canvas.area)
        if self._ghosts:
            box, roll = columns(box, 3, 1, gap=0)
            times = (self._score(one) if one.ticks <= self.time else "" for one in self._replays)
            draw_roll(canvas, roll, list(zip(self._names, self._looks, times, strict=True)))
        self.view.draw(canvas, box, self.lead, self.time, self._ghosts, self.app.now)
        canvas.fill(bar, theme.panel)
        hud.draw_name(
            canvas,
            hud.draw_carried(canvas, bar, self._maze, self.lead.carried),
            self._maze.level,
            best.origin,
            labels.kind_of_run(best),
        )
        if self._maze.by_turns:
            hud.draw_steps(canvas, math.ceil(self.time / TURN_TICKS) * TURN_TICKS, self._maze)
        else:
            hud.draw_clock(canvas, int(self.time))
            hud.draw_pace(canvas, bar.centerx + 96, bar, self.lead.pace)
            draw_four_caps(canvas, (bar.centerx + 224, bar.centery), 21, held=self.lead.held)
        right = FRect(bar.centerx + 270, 0, bar.width / 2 - 270 - GAP, bar.height)
        home = sum(replay.ticks <= self.time for replay in self._replays)
        note = (
            tr("{home} of {total} home", home=home, total=len(self._replays))
            if self._ghosts
            else self._score(best)
        )
        canvas.text(
            best.player or tr("Replay"), strip(right, 4, 24), BODY, align="right", bold=True
        )
        canvas.text(note, strip(right, 27, 20), SMALL, theme.muted, "right")
        self._draw_timeline(canvas)
        self.draw_widgets(canvas)

    def _draw_timeline(self, canvas: Canvas) -> None:
        theme, line = canvas.theme, self._timeline().inflate(0, 8 - hud.PROMPT_BAR)
        hud.draw_prompt(canvas, "")
        canvas.panel(line, theme.button)
        here = line.width * self.time / self._end
        canvas.panel(FRect(line.topleft, (here, line.height)), theme.accent)
        for tick in self._splits[:-1]:
            x = line.left + line.width * tick / self._end
            canvas.fill(FRect(x - 1.5, line.centery - 11, 3, 22), theme.text)
        for loss in reversed(self._losses):
            x = line.left + line.width * loss.when / self._end
            canvas.sprite(loss_icon(canvas.px(18), loss.cause), (x, line.centery))
        wanted = line.left + line.width * self._target / self._end
        canvas.panel(FRect(wanted - 8, line.centery - 8, 16, 16), theme.text, 8)
