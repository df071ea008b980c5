"""The player's bests, and the history behind each."""

from datetime import datetime
from functools import partial
from itertools import islice

from pygame import FRect

from game.language import tr, trn
from game.player.maze_source import maze_source
from game.rules.medals import medal_for
from game.rules.time_text import show_time
from game.store import paths
from game.store.records import History
from game.store.replays import open_replay
from game.store.runs import Record
from game.ui.app import App
from game.ui.draw import sprites
from game.ui.draw.canvas import BODY, GAP, SMALL, Canvas
from game.ui.scenes.common import labels
from game.ui.scenes.common.dialog import show_in_files
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.race.play import launch
from game.ui.scenes.race.viewer import watch_files
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import Button, Click, Label, Tile, Widget, columns, rows, strip

_TOGETHER = 8


def _draw_row(record: Record, name: str, kind: str, note: str, canvas: Canvas, box: FRect) -> None:
    first, second, third, time, medal = columns(box.inflate(-2 * GAP, 0), 9, 3.4, 3.4, 3, 3)
    canvas.text(name, first, bold=True)
    canvas.text(kind, second, SMALL + 1, canvas.theme.muted)
    canvas.text(note, third, SMALL + 1, canvas.theme.muted)
    canvas.text(show_time(record.ticks), time, align="right", bold=True)
    earned = None if record.assisted else medal_for(record.ticks, record.route_steps)
    canvas.text(labels.medal(earned), medal.move(42, 0), SMALL + 1, canvas.theme.muted)
    if earned:
        canvas.sprite(sprites.medal(canvas.px(28), earned), (medal.left + 20, medal.centery))


def _title(history: History) -> str:
    latest = history.runs[-1]
    return labels.preset(latest.preset) or labels.title(latest.title, latest.origin)


def _when(record: Record) -> str:
    try:
        return f"{datetime.fromisoformat(record.date).astimezone():%Y-%m-%d  %H:%M}"
    except (ValueError, OverflowError, OSError):
        return tr("No date")


class RecordsScene(Page[App]):
    @property
    def heading(self) -> str:
        return (
            tr("Records of {player}", player=self.app.player) if self.app.player else tr("Records")
        )

    def body(self, box: FRect) -> list[Widget]:
        boards, places = self.app.progress.records.boards, rows(box, 10, 43, 7)
        if not boards:
            empty = (
                tr("Finish a maze, and your time appears here.")
                if self.app.progress.loaded
                else tr("Reading your runs…")
            )
            return [Label(box, empty, BODY, self.theme.muted, "centre")]
        shown = self.window_on(len(boards), len(places))
        histories = islice(reversed(boards.values()), shown.start, shown.stop)
        return [
            self._row(history, place) for history, place in zip(histories, places, strict=False)
        ]

    def _row(self, history: History, place: FRect) -> Tile:
        record, count = history.best or history.runs[-1], len(history.runs)
        runs = trn("{count} run", "{count} runs", count)
        paint = partial(_draw_row, record, _title(history), labels.category(record.category), runs)
        return Tile(place, "", lambda: self.app.push(HistoryScene(self.app, history)), paint)


class HistoryScene(Page[App]):
    def __init__(self, app: App, history: History) -> None:
        super().__init__(app)
        self._history = history

    @property
    def heading(self) -> str:
        return _title(self._history)

    def body(self, box: FRect) -> list[Widget]:
        app, history = self.app, self._history
        best = history.best or history.runs[-1]
        recent = (
            run for run in history.runs[:-_TOGETHER:-1] if run.fingerprint == best.fingerprint
        )
        together = list(dict.fromkeys([best.path, *(run.path for run in recent)]))
        tools: list[tuple[str, Click]] = [
            (tr("Watch best"), partial(watch_files, app, [best.path])),
            (tr("Watch recent"), partial(watch_files, app, together)),
            (tr("Race it"), partial(self._race, best)),
            (tr("Save replay"), partial(self._save, best)),
            (tr("Save splits"), partial(app.exports.splits, history, app.progress.attempts)),
            (tr("Saved files"), partial(show_in_files, app, paths.exports())),
        ]
        places = columns(strip(box, 0, 42), *[1] * len(tools), gap=8)
        widgets: list[Widget] = [
            Button(place, *tool, size=BODY - 2) for tool, place in zip(tools, places, strict=True)
        ]
        places = rows(strip(box, 56, 0), 9, 42, 7)
        for index, place in zip(
            self.window_on(len(history.runs), len(places)), places, strict=False
        ):
            run = history.runs[-1 - index]
            name = labels.joined(
                _when(run), labels.title(run.title, run.origin) if run.preset else ""
            )
            paint = partial(_draw_row, run, name, labels.style(run.style), self._note(run))
            widgets.append(Tile(place, "", partial(watch_files, app, [run.path]), paint))
        return widgets

    def _note(self, run: Record) -> str:
        if run is self._history.best:
            return tr("best")
        return tr("was a record") if run.file in self._history.records else ""

    def _race(self, record: Record) -> None:
        wait_for(
            self.app,
            tr("Reading the run"),
            lambda _: open_replay(record.path),
            lambda found: launch(self.app, maze_source(found[1])),
        )

    def _save(self, record: Record) -> None:
        wait_for(
            self.app,
            tr("Reading the run"),
            lambda _: open_replay(record.path),
            lambda found: self.app.exports.replay(found[0]),
        )
