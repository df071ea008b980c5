"""Picking who is playing."""

from functools import partial

import pygame
from pygame import FRect

from game.errors import MazerunError
from game.formats.text.clean import clean_name, name_key
from game.ui.app import App
from game.ui.draw.canvas import BODY
from game.ui.scenes.common.text_entry import TextEntryScene
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import Button, Click, Label, Widget, columns, grid, strip


class PlayersScene(Page):
    heading = "Who is playing?"

    def __init__(self, app: App, then: Click = lambda: None) -> None:
        super().__init__(app)
        self._then = then

    @property
    def busy(self) -> bool:
        return True

    @property
    def _numbered(self) -> tuple[str, ...]:
        """Only names used on this computer get a key, and each keeps it."""
        return self.profile.settings.players[-9:]

    def _names(self) -> list[str]:
        roster = self.profile.link.view.roster if self.profile.link else ()
        others = sorted((*self.profile.settings.players, *roster), key=name_key)
        return list({name_key(name): name for name in (*self._numbered, *others)}.values())

    def _choose(self, name: str) -> None:
        self.profile.choose_player(name)
        self.app.pop()
        self._then()

    def _type_name(self) -> None:
        def accept(text: str) -> Click:
            if not clean_name(text):
                raise MazerunError("Type a name first.")
            return partial(self._choose, text)

        self.app.push(
            TextEntryScene(
                self.app,
                "Your name",
                "It gets records of its own. Earlier runs stay where they are.",
                {"OK": accept},
            )
        )

    def body(self, box: FRect) -> list[Widget]:
        names, player = self._names(), name_key(self.profile.player)
        new, nameless, note = columns(strip(box, 0, 46), 1, 1, 2, gap=8.4)
        widgets: list[Widget] = [Button(new, "New name", self._type_name, icon="plus")]
        if not self.profile.link:
            widgets.append(Button(nameless, "No name", partial(self._choose, "")))
        if self._numbered:
            widgets.append(
                Label(
                    note, "Or press the number beside your name.", BODY, self.theme.muted, "right"
                )
            )
        for name, place in self.paged(names, grid(strip(box, 66, 430), 4, 9)):
            number = names.index(name) + 1
            current = name_key(name) == player
            key = str(number) * (number <= len(self._numbered))
            widgets.append(
                Button(
                    place,
                    name,
                    partial(self._choose, name),
                    key=key,
                    icon="tick" * current,
                    first=current or (name is names[0] and not player),
                    size=BODY - 1,
                )
            )
        return widgets

    def event(self, event: pygame.Event) -> bool:
        if event.type == pygame.KEYDOWN:
            for first in (pygame.KSCAN_1, pygame.KSCAN_KP_1):
                if 0 <= event.scancode - first < len(self._numbered):
                    self._choose(self._numbered[event.scancode - first])
                    return True
        return super().event(event)
