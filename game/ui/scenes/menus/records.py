"""The player's bests, and the history behind each."""

from datetime import datetime
from functools import partial
from itertools import islice

from pygame import FRect

from game.player.exports import export_replay, export_splits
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
from game.ui.scenes.common.dialog import show_in_files
from game.ui.scenes.common.loading import launch, wait_for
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
    canvas.text(
        earned.label if earned else "Assisted", medal.move(42, 0), SMALL + 1, canvas.theme.muted
    )
    if earned:
        canvas.sprite(sprites.medal(canvas.px(28), earned), (medal.left + 20, medal.centery))


def _title(history: History) -> str:
    latest = history.runs[-1]
    return latest.preset or latest.title


def _when(record: Record) -> str:
    try:
        return f"{datetime.fromisoformat(record.date).astimezone():%Y-%m-%d  %H:%M}"
    except (ValueError, OverflowError, OSError):
        return "No date"


class RecordsScene(Page):
    def body(self, box: FRect) -> list[Widget]:
        self.heading = f"Records of {self.profile.player}" if self.profile.player else "Records"
        boards, places = self.profile.records.boards, rows(box, 10, 43, 7)
        if not boards:
            empty = (
                "Finish a maze, and your time appears here."
                if self.profile.loaded
                else "Reading your runs…"
            )
            return [Label(box, empty, BODY, self.theme.muted, "centre")]
        shown = self.window_on(len(boards), len(places))
        histories = islice(reversed(boards.values()), shown.start, shown.stop)
        return [
            self._row(history, place) for history, place in zip(histories, places, strict=False)
        ]

    def _row(self, history: History, place: FRect) -> Tile:
        record, count = history.best or history.runs[-1], len(history.runs)
        runs = "1 run" if count == 1 else f"{count:,} runs"
        paint = partial(_draw_row, record, _title(history), record.category.value, runs)
        return Tile(place, "", lambda: self.app.push(HistoryScene(self.app, history)), paint)


class HistoryScene(Page):
    def __init__(self, app: App, history: History) -> None:
        super().__init__(app)
        self._history = history
        self.heading = _title(history)

    def body(self, box: FRect) -> list[Widget]:
        app, history = self.app, self._history
        best = history.best or history.runs[-1]
        recent = (
            run for run in history.runs[:-_TOGETHER:-1] if run.fingerprint == best.fingerprint
        )
        together = list(dict.fromkeys([best.path, *(run.path for run in recent)]))
        tools: list[tuple[str, Click]] = [
            ("Watch best", partial(watch_files, app, [best.path])),
            ("Watch recent", partial(watch_files, app, together)),
            ("Race it", partial(self._race, best)),
            ("Save replay", partial(self._save, best)),
            ("Save splits", partial(export_splits, self.profile, history)),
            ("Saved files", partial(show_in_files, app, paths.exports())),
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
            note = "best" if run is history.best else "was a record" * (run.file in history.records)
            paint = partial(
                _draw_row,
                run,
                _when(run) + f"   {run.title}" * bool(run.preset),
                run.style.value,
                note,
            )
            widgets.append(Tile(place, "", partial(watch_files, app, [run.path]), paint))
        return widgets

    def _race(self, record: Record) -> None:
        wait_for(
            self.app,
            "Reading the run",
            lambda _: open_replay(record.path),
            lambda found: launch(self.app, maze_source(found[1])),
        )

    def _save(self, record: Record) -> None:
        wait_for(
            self.app,
            "Reading the run",
            lambda _: open_replay(record.path),
            lambda found: export_replay(self.profile, found[0]),
        )
