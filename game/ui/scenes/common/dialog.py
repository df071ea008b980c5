"""A message with some choices."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import FRect

from game.formats.level.codes import write_code
from game.language import tr
from game.maze.level import Level
from game.player.progress.recent_results import streak
from game.store.folders import show_folder
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.devices.window import copy_text
from game.ui.draw.canvas import BODY, HEADING, LEADING
from game.ui.scenes.common import labels
from game.ui.toolkit.scene import Scene, page_of
from game.ui.toolkit.widgets import Click, Label, Picture, Widget, columns, strip

_MOST_LINES = 13


class Choice(NamedTuple):
    text: str
    click: Click = lambda: None
    shortcut: Action | None = None


def back_choice() -> Choice:
    return Choice(tr("Back"), shortcut=Action.BACK)


class Dialog(Scene[App]):
    """A dialog closes itself before it carries out a choice."""

    def __init__(self, app: App, heading: str, text: str, choices: Sequence[Choice] = ()) -> None:
        super().__init__(app)
        self._heading, self._text, self._choices = heading, text, choices or [back_choice()]

    def layout(self, area: FRect) -> list[Widget]:
        page = page_of(area)
        width = page.width - 130
        lines = min(_MOST_LINES, len(self.canvas.wrap(self._text, BODY, width)))
        box = FRect(0, 0, width, lines * BODY * LEADING + 136)
        box.center = page.center
        widgets: list[Widget] = [
            Picture(box.inflate(64, 56)),
            Label(strip(box, 0, 46), self._heading, HEADING, bold=True),
            Label(strip(box, 60, lines * BODY * LEADING + 2), self._text),
        ]
        places = columns(strip(box, -46, 46), *[1] * max(3, len(self._choices)))
        for choice, place in zip(self._choices, places, strict=False):
            click = partial(self._choose, choice)
            widgets.append(self.button(place, choice.text, click, choice.shortcut))
        return widgets

    def _choose(self, choice: Choice) -> None:
        self.app.pop()
        choice.click()


def ask_if_ready(app: App, start: Click, back: Click = lambda: None) -> None:
    """Ask before a countdown, so that whoever has just sat down keeps their one try."""
    choices = Choice(tr("Ready"), start), back_choice()._replace(click=back)
    text = tr("You have one try. The maze appears after a countdown.")
    app.push(Dialog(app, tr("Ready, {player}?", player=app.player), text, choices))


def copy_code(app: App, level: Level) -> None:
    if not (code := write_code(level)):
        app.tell(tr("This level has no code: share its file or a replay"))
    elif copy_text(code):
        app.tell(tr("Copied {code}", code=code))
    else:
        app.tell(tr("No clipboard. The code is {code}", code=code))


def copy_daily(app: App, day: str) -> None:
    records = app.progress.records
    if result := records.daily_result(day):
        days = streak(records.daily_days(), date.fromisoformat(day))
        line = labels.daily_line(day, result.ticks, result.medal, days)
        app.tell(tr("Copied {code}", code=line) if copy_text(line) else line)


def show_in_files(app: App, folder: Path) -> None:
    app.jobs.start(lambda _: show_folder(folder), lambda _: None)


def folder_choice(app: App, file: Path) -> Choice:
    return Choice(tr("Show the folder"), partial(show_in_files, app, file.parent))


def show_saved(app: App, path: Path) -> None:
    if app.top.busy:
        app.tell(tr("Saved {path}", path=path))
    else:
        show = folder_choice(app, path)
        app.push(Dialog(app, tr("Saved"), str(path), (back_choice(), show)))
