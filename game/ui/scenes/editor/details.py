"""A level's words, size and settings."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import FRect

from game.errors import MazerunError
from game.formats.level.values import words
from game.language import tr, trc
from game.maze.checks import with_number
from game.maze.editing import walls
from game.maze.level import Level
from game.player.draft import Draft
from game.store.shipped_words import theme_title
from game.ui.app import App
from game.ui.scenes.common.numbers import number_stepper
from game.ui.scenes.common.text_entry import TextEntryScene
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import Button, Click, Widget, chooser, columns, rows, step_through

_MOST_NAME = 60


class DetailsScene(Page[App]):
    def __init__(
        self, app: App, draft: Draft, change: Callable[[Callable[[Level], Level]], None]
    ) -> None:
        super().__init__(app)
        self._draft, self._change = draft, change

    @property
    def heading(self) -> str:
        return tr("About this level")

    def _set(self, **fields: Any) -> None:
        self._change(lambda level: replace(level, **fields))

    def _set_number(self, key: str, value: int) -> None:
        level = self._draft.level
        if key in ("width", "height"):
            size = {"width": level.width, "height": level.height, key: value}
            self._change(lambda level: walls.resized(level, size["width"], size["height"]))
        else:
            self._change(lambda level: with_number(level, key, value))

    def _step_theme(self, by: int) -> None:
        self._set(theme=step_through([None, *self.app.themes], self._draft.level.theme, by))

    def _ask(self, key: str, heading: str) -> None:
        def accept(text: str) -> Click:
            text = words(text)
            if key == "name" and not 0 < len(text) <= _MOST_NAME:
                raise MazerunError(tr("Type a name of up to {most} characters.", most=_MOST_NAME))
            return partial(self._set, **{key: text})

        now = getattr(self._draft.level, key)
        self.app.push(TextEntryScene(self.app, heading, "", {tr("OK"): accept}, now))

    def body(self, box: FRect) -> list[Widget]:
        app, level, lines = self.app, self._draft.level, rows(box, 6, 52, 14)
        texts = {
            "name": trc("of a level", "Name"),
            "author": tr("Author"),
            "description": tr("Description"),
        }
        places = [place for line in lines[3:] for place in columns(line, 1, 1)]
        theme = (
            theme_title(app.themes[level.theme].name) if level.theme in app.themes else level.theme
        )
        return [
            *(
                Button(place, name, partial(self._ask, key, name), detail=getattr(level, key))
                for (key, name), place in zip(texts.items(), lines, strict=False)
            ),
            *(
                number_stepper(app, place, level, key, self._set_number)
                for key, place in zip(
                    ("width", "height", "sight", "time_limit"), places, strict=False
                )
            ),
            chooser(places[4], tr("Theme"), theme or tr("The player's"), self._step_theme),
        ]
