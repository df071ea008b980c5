"""A level's words, size and settings."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import FRect

from game.formats.level.values import words
from game.language import tr, trc
from game.maze.checks import with_number
from game.store.assets.shipped_words import theme_title
from game.ui.app import App
from game.ui.scenes.common import labels
from game.ui.scenes.common.numbers import number_stepper
from game.ui.scenes.common.text_entry import TextEntryScene
from game.ui.scenes.editor import saving
from game.ui.scenes.editor.draft_scene import DraftScene
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import Button, Click, Widget, chooser, columns, rows, step_through


class DetailsScene(Page[App]):
    def __init__(self, editor: DraftScene) -> None:
        super().__init__(editor.app)
        self._editor, self._draft, self._change = editor, editor.draft, editor.change

    @property
    def heading(self) -> str:
        return tr("About this level")

    def _set(self, **fields: Any) -> None:
        self._change(lambda level: replace(level, **fields))

    def _set_number(self, key: str, value: int) -> None:
        level = self._draft.level
        if key in ("width", "height"):
            size = {"width": level.width, "height": level.height, key: value}
            self._editor.go(partial(self._draft.resize, **size))
        else:
            self._change(lambda level: with_number(level, key, value))

    def _step_theme(self, by: int) -> None:
        self._set(theme=step_through([None, *self.app.themes], self._draft.level.theme, by))

    def _switch_turns(self, _: int) -> None:
        if self._draft.level.minotaur:
            self.app.tell(tr("A level with the Minotaur always goes by turns."))
        else:
            self._set(turns=not self._draft.level.turns, time_limit=None)

    def _ask(self, key: str, heading: str) -> None:
        def accept(text: str) -> Click:
            text = saving.level_name(text) if key == "name" else words(text)
            return partial(self._set, **{key: text})

        now = getattr(self._draft.level, key)
        self.app.push(TextEntryScene(self.app, heading, "", {tr("OK"): accept}, now))

    def _in_editor(self, command: Callable[[DraftScene], None]) -> None:
        self.back()
        command(self._editor)

    def body(self, box: FRect) -> list[Widget]:
        app, level, lines = self.app, self._draft.level, rows(box, 7, 52, 14)
        texts = {
            "name": trc("of a level", "Name"),
            "author": tr("Author"),
            "description": tr("Description"),
        }
        places = [place for line in lines[4:6] for place in columns(line, 1, 1)]
        numbers = ("width", "height", "sight", *(() if level.by_turns else ("time_limit",)))
        look, clock = columns(lines[3], 1, 1)
        commands = (
            ("new", tr("Begin a new maze"), saving.begin_new),
            ("copy", tr("Save as…"), saving.save_as),
            ("globe", tr("Save to send home"), saving.send_home),
        )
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
                for key, place in zip(numbers, places, strict=False)
            ),
            chooser(look, tr("Theme"), theme or tr("The player's"), self._step_theme),
            chooser(clock, tr("By turns"), labels.on_off(level.by_turns), self._switch_turns),
            *(
                Button(place, text, partial(self._in_editor, command), icon=icon)
                for (icon, text, command), place in zip(
                    commands, columns(lines[6], 1, 1, 1), strict=True
                )
            ),
        ]
