"""The settings."""

from collections.abc import Callable

from pygame import FRect

from game.ui.devices.controls import Action
from game.ui.draw.canvas import BODY
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import Button, Label, Widget, chooser, columns, rows

_ON_OFF = {True: "On", False: "Off"}


class SettingsScene(Page):
    heading = "Settings"

    def _step_theme(self, by: int) -> None:
        names, now = ["", *self.app.themes], self.profile.settings.theme
        self.profile.change(
            theme=names[((names.index(now) if now in names else 0) + by) % len(names)]
        )

    def _step_volume(self, by: int) -> None:
        self.profile.change(volume=min(max(self.profile.settings.volume + by, 0), 10))
        self.app.speaker.play("ahead")

    def body(self, box: FRect) -> list[Widget]:
        from game.ui.scenes.common.keys import KeysScene

        app, settings, change = self.app, self.profile.settings, self.profile.change
        theme = (
            app.themes[settings.theme].name if settings.theme in app.themes else "Each level's own"
        )
        key = app.controls.key_name
        entries: list[tuple[str, str, Callable[[int], object], str]] = [
            ("Theme", theme, self._step_theme, "How the mazes and menus look."),
            (
                "Style",
                settings.style.capitalize(),
                lambda _: change(style=settings.style.other),
                "Glide takes the bends for you. Manual is faster.",
            ),
            (
                "Sound",
                _ON_OFF[not app.speaker.muted],
                lambda _: app.speaker.toggle_mute(),
                f"{key(Action.MUTE)} switches it at any time. It starts off in a room.",
            ),
            (
                "Volume",
                str(settings.volume),
                self._step_volume,
                "Every sound also shows on the screen.",
            ),
            (
                "Reduced motion",
                _ON_OFF[settings.reduced_motion],
                lambda _: change(reduced_motion=not settings.reduced_motion),
                "No streaks, confetti or moving scenery.",
            ),
            (
                "Full screen",
                _ON_OFF[settings.full_screen],
                lambda _: app.toggle_full_screen(),
                f"{key(Action.FULL_SCREEN)} switches it at any time.",
            ),
        ]
        places = [columns(row, 1.1, 1, gap=24) for row in rows(box, 7, 52, 14)]
        widgets: list[Widget] = []
        for (name, value, step, about), (left, right) in zip(entries, places, strict=False):
            widgets += [
                chooser(left, name, value, step),
                Label(right, about, BODY - 1, self.theme.muted),
            ]
        return [
            *widgets,
            Button(places[-1][0], "Change the keys", lambda: app.push(KeysScene(app))),
        ]
