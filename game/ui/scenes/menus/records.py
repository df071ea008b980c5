"""The player's bests, and the history behind each."""

from datetime import datetime
from functools import partial
from itertools import islice

from pygame import FRect

from game.formats.pack_run_file import read_any_run
from game.language import tr, trn
from game.player.playing.maze_source import maze_source
from game.player.playing.pack_run import pack_against
from game.player.progress.recent_results import best_average_of_five
from game.rules.inputs import Category
from game.rules.time_text import show_score, show_time
from game.rules.verify import Verdict
from game.store import paths
from game.store.assets.shipped_words import stored_title
from game.store.files import read_file
from game.store.progress.records import History
from game.store.progress.replays import open_run
from game.store.progress.runs import Record
from game.ui.app import App
from game.ui.draw import sprites, vignettes
from game.ui.draw.canvas import BODY, GAP, LARGE, SMALL, Canvas
from game.ui.scenes.common import labels
from game.ui.scenes.common.dialog import show_in_files
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.menus.graph import draw_graph
from game.ui.scenes.race.play.launching import launch, quick_play
from game.ui.scenes.race.results.pack_run import run_pack
from game.ui.scenes.race.watch.viewer import watch_files
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import (
    Button,
    Click,
    Label,
    Picture,
    Tile,
    Widget,
    columns,
    cut_left,
    rows,
    strip,
)

_TOGETHER = 8


def _draw_row(
    record: Record, name: str, kind: str, note: str, canvas: Canvas, box: FRect, below: str = ""
) -> None:
    first, second, third, time, medal = columns(box.inflate(-2 * GAP, 0), 8.4, 3.4, 3.2, 3, 3.8)
    canvas.text(name, strip(first, 1, 24) if below else first, bold=True)
    if below:
        canvas.text(below, strip(first, -20, 18), SMALL, canvas.theme.muted)
    canvas.text(kind, second, SMALL + 1, canvas.theme.muted)
    canvas.text(note, third, SMALL + 1, canvas.theme.muted)
    canvas.text(show_score(record.ticks, record.by_turns), time, align="right", bold=True)
    earned = record.medal
    canvas.text(labels.medal(earned), cut_left(medal, 42), SMALL + 1, canvas.theme.muted)
    if earned:
        canvas.sprite(sprites.medal(canvas.px(28), earned), (medal.left + 20, medal.centery))


def _average(app: App, record: Record) -> str:
    """A maze by turns has no average, since whoever has solved it can repeat that exactly."""
    tries = app.progress.tries_on_board(record.preset or record.fingerprint, record.category)
    if not record.by_turns and (average := best_average_of_five([one.ticks for one in tries])):
        return tr("Best average of five: {result}", result=show_time(round(average)))
    return ""


def _title(history: History) -> str:
    latest = history.runs[-1]
    return labels.preset(latest.preset) or labels.title(stored_title(latest.title), latest.origin)


def _kind(record: Record) -> str:
    if record.levels:
        return tr("Pack run")
    return tr("First sight") if record.category is Category.FIRST_SIGHT else ""


def _when(record: Record) -> str:
    try:
        moment = datetime.fromisoformat(record.date).astimezone()
        return f"{labels.day(moment.date().isoformat())}  {moment:%H:%M}"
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
            return self._nothing_yet(box)
        shown = self.window_on(len(boards), len(places))
        histories = islice(reversed(boards.values()), shown.start, shown.stop)
        return [
            self._row(history, place) for history, place in zip(histories, places, strict=False)
        ]

    def _nothing_yet(self, box: FRect) -> list[Widget]:
        if not self.app.progress.loaded:
            return [Label(box, tr("Reading your runs…"), BODY, self.theme.muted, "centre")]
        play = strip(box, 380, 58).inflate(300 - box.width, 0)
        return [
            Picture(strip(box, 30, 130), vignettes.medals),
            Picture(strip(box, 190, 100), partial(vignettes.way_to_the_flag, look=self.app.look)),
            Label(
                strip(box, 316, 40),
                tr("Finish a maze, and your time appears here."),
                LARGE,
                align="centre",
            ),
            Button(play, tr("Quick play"), partial(quick_play, self.app), size=LARGE, icon="play"),
        ]

    def _row(self, history: History, place: FRect) -> Tile:
        record, count = history.best or history.runs[-1], len(history.runs)
        runs = trn("{count} run", "{count} runs", count)
        paint = partial(
            _draw_row,
            record,
            _title(history),
            _kind(record),
            runs,
            below=_average(self.app, record),
        )
        return Tile(place, "", lambda: self.app.push(HistoryScene(self.app, history)), paint)


class HistoryScene(Page[App]):
    def __init__(self, app: App, history: History) -> None:
        super().__init__(app)
        self._history, self._player = history, app.player

    @property
    def heading(self) -> str:
        return _title(self._history)

    def update(self, now: float) -> None:
        # Somebody else can take over in a race that was begun from here.
        if self.app.player != self._player:
            self.app.pop()

    def body(self, box: FRect) -> list[Widget]:
        app, history = self.app, self._history
        best = history.best or history.runs[-1]
        recent = (
            run for run in history.runs[:-_TOGETHER:-1] if run.fingerprint == best.fingerprint
        )
        together = list(dict.fromkeys([best.path, *(run.path for run in recent)]))
        tries = app.progress.tries_on_board(best.preset or best.fingerprint, best.category)
        attempts = sum(map(app.progress.attempts, {run.fingerprint for run in history.runs}))
        tools: list[tuple[str, Click]] = [
            (tr("Watch best"), partial(watch_files, app, [best.path])),
            *([] if best.levels else [(tr("Watch recent"), partial(watch_files, app, together))]),
            (tr("Race it"), partial(self._race, best)),
            (tr("Save replay"), partial(self._save, best)),
            (tr("Save splits"), partial(app.exports.splits, history, tries, attempts)),
            (tr("Saved files"), partial(show_in_files, app, paths.exports())),
        ]
        places = columns(strip(box, 0, 42), *[1] * len(tools), gap=8)
        widgets: list[Widget] = [
            Button(place, *tool, size=BODY - 2) for tool, place in zip(tools, places, strict=True)
        ]
        widgets.append(
            Picture(strip(box, 54, 248), partial(draw_graph, tries, best.perfect, best.by_turns))
        )
        middle = strip(box, 276, 22).inflate(-480, 0)
        widgets.append(Label(middle, _average(app, best), SMALL, align="centre", bold=True))
        places = rows(strip(box, 312, 0), 4, 41, 7)
        for index, place in zip(
            self.window_on(len(history.runs), len(places)), places, strict=False
        ):
            run = history.runs[-1 - index]
            name = labels.joined(
                _when(run), labels.title(run.title, run.origin) if run.preset else ""
            )
            style = "" if run.by_turns else labels.style(run.style)
            paint = partial(_draw_row, run, name, style, self._note(run))
            widgets.append(Tile(place, "", partial(watch_files, app, [run.path]), paint))
        return widgets

    def _note(self, run: Record) -> str:
        if run is self._history.best:
            return tr("best")
        return tr("was a record") if run.file in self._history.records else ""

    def _race(self, record: Record) -> None:
        def race(found: Verdict) -> None:
            if proof := found.pack_proof:
                run_pack(self.app, lambda _: pack_against(*proof)._replace(friend=None))
            elif found.proof:
                launch(self.app, maze_source(found.proof[1]))

        wait_for(self.app, tr("Reading the run"), lambda _: open_run(record.path), race)

    def _save(self, record: Record) -> None:
        wait_for(
            self.app,
            tr("Reading the run"),
            lambda _: read_any_run(read_file(record.path)),
            self.app.exports.replay,
        )
