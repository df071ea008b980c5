"""The settings."""

from collections.abc import Callable

from pygame import FRect

from game.language import tr
from game.store.assets.shipped_words import theme_title
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.draw.canvas import BODY
from game.ui.scenes.common import labels
from game.ui.scenes.common.keys import KeysScene
from game.ui.scenes.common.languages import LanguagesScene
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import (
    Button,
    Click,
    Label,
    Widget,
    chooser,
    columns,
    rows,
    step_through,
)


def classmates_switch(app: App) -> tuple[str, Click]:
    shown = app.settings.classmates
    text = tr("Classmates: shown") if shown else tr("Classmates: hidden")
    return text, lambda: app.preferences.change(classmates=not shown)


class SettingsScene(Page[App]):
    @property
    def heading(self) -> str:
        return tr("Settings")

    def _step_theme(self, by: int) -> None:
        names = ["", *self.app.themes]
        self.app.preferences.change(theme=step_through(names, self.app.settings.theme, by))

    def _step_volume(self, by: int) -> None:
        self.app.preferences.change(volume=min(max(self.app.settings.volume + by, 0), 10))
        self.app.speaker.play("ahead")

    def body(self, box: FRect) -> list[Widget]:
        app, settings, change = self.app, self.app.settings, self.app.preferences.change
        theme = (
            theme_title(app.themes[settings.theme].name)
            if settings.theme in app.themes
            else tr("Each level's own")
        )
        key = app.controls.key_name
        entries: list[tuple[str, str, Callable[[int], object], str]] = [
            (tr("Theme"), theme, self._step_theme, tr("How the mazes and menus look.")),
            (
                tr("Style"),
                labels.style(settings.style),
                lambda _: change(style=settings.style.other),
                tr("Glide takes the bends for you. Manual is faster."),
            ),
            (
                tr("Sound"),
                labels.on_off(not app.speaker.muted),
                lambda _: app.speaker.toggle_mute(),
                tr("{key} switches it at any time. It starts off in a room.", key=key(Action.MUTE)),
            ),
            (
                tr("Volume"),
                str(settings.volume),
                self._step_volume,
                tr("Every sound also shows on the screen."),
            ),
            (
                tr("Reduced motion"),
                labels.on_off(settings.reduced_motion),
                lambda _: change(reduced_motion=not settings.reduced_motion),
                tr("No streaks, confetti or moving scenery."),
            ),
            (
                tr("Full screen"),
                labels.on_off(settings.full_screen),
                lambda _: app.toggle_full_screen(),
                tr("{key} switches it at any time.", key=key(Action.FULL_SCREEN)),
            ),
        ]
        places = [columns(row, 1.1, 1, gap=24) for row in rows(box, 7, 52, 14)]
        widgets: list[Widget] = []
        for (name, value, step, about), (left, right) in zip(entries, places, strict=False):
            widgets += [
                chooser(left, name, value, step),
                Label(right, about, BODY - 1, self.theme.muted),
            ]
        language = Button(
            places[-1][1],
            tr("Language"),
            lambda: app.push(LanguagesScene(app)),
            icon="globe",
        )
        return [
            *widgets,
            Button(places[-1][0], tr("Change the keys"), lambda: app.push(KeysScene(app))),
            language,
        ]
