"""Choosing a language. Each is named in itself, so that nobody has to read another."""

from functools import partial

from pygame import FRect

from game.formats.language_codes import as_code, best_match
from game.language import tr
from game.store.assets.languages import Language, load_languages, save_template
from game.ui import window_language
from game.ui.app import App
from game.ui.draw.canvas import LARGE, SMALL
from game.ui.scenes.common.dialog import show_saved
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import Button, Label, Widget, columns, grid, strip


class LanguagesScene(Page[App]):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.languages: list[Language] = []

    @property
    def heading(self) -> str:
        return tr("Language")

    @property
    def _choice(self) -> str:
        return as_code(self.app.settings.language) or self.app.settings.language

    def enter(self) -> None:
        self.app.jobs.start(lambda _: load_languages(), self._found)

    def _found(self, languages: list[Language]) -> None:
        self.languages, self.focus = languages, None
        self.refresh()

    def body(self, box: FRect) -> list[Widget]:
        if not self.languages:
            return []
        places = grid(strip(box, 72, 320), 2, 4, 14)
        start, about = columns(strip(box, -56, 56), 1, 1.6, gap=24)
        advice = tr("Translate the file that this saves, and drop it on this window.")
        return [
            self._system_button(strip(box, 0, 58)),
            *(self._button(one, place) for one, place in self.paged(self.languages, places)),
            Button(start, tr("Add a language…"), self._save_template, icon="plus"),
            Label(about, advice, SMALL + 2, self.theme.muted),
        ]

    def _system_button(self, box: FRect) -> Button:
        by_code = {one.code: one for one in self.languages}
        system = by_code[best_match(window_language.wishes(""), by_code)]
        chosen = self._choice not in by_code
        return Button(
            box,
            tr("Follow the system"),
            partial(self.app.choose_language, ""),
            detail=_name(system),
            icon="chosen" if chosen else "not chosen",
            first=chosen,
        )

    def _button(self, one: Language, box: FRect) -> Button:
        chosen = one.code == self._choice
        return Button(
            box,
            _name(one),
            partial(self.app.choose_language, one.code),
            detail=_remark(one),
            icon="chosen" if chosen else "not chosen",
            size=LARGE,
            first=chosen,
        )

    def _save_template(self) -> None:
        self.app.jobs.write(save_template, partial(show_saved, self.app))


def _name(one: Language) -> str:
    return one.name if window_language.has_font(one) else one.english_name


def _remark(one: Language) -> str:
    if not window_language.has_font(one):
        return tr("No font")
    # The code tells a country's file from the plain one, whose name it may share.
    return tr("Has a problem") if one.problems else one.code
