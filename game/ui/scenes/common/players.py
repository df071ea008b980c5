"""Picking who is playing."""

from functools import partial

import pygame
from pygame import FRect

from game.errors import MazerunError
from game.formats.text.clean import clean_name, name_key
from game.language import tr
from game.ui.app import App
from game.ui.draw.canvas import BODY
from game.ui.scenes.common.text_entry import TextEntryScene
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import Button, Click, Label, Widget, columns, grid, strip


class PlayersScene(Page[App]):
    def __init__(self, app: App, then: Click = lambda: None) -> None:
        super().__init__(app)
        self._then = then

    @property
    def heading(self) -> str:
        return tr("Who is playing?")

    @property
    def busy(self) -> bool:
        return True

    @property
    def _numbered(self) -> tuple[str, ...]:
        """Only names used on this computer get a key, and each keeps it."""
        return self.app.settings.players[-9:]

    def _names(self) -> list[str]:
        roster = self.app.classroom.roster
        others = sorted((*self.app.settings.players, *roster), key=name_key)
        return list({name_key(name): name for name in (*self._numbered, *others)}.values())

    def _choose(self, name: str) -> None:
        self.app.choose_player(name)
        self.app.pop()
        self._then()

    def _type_name(self) -> None:
        def accept(text: str) -> Click:
            if not clean_name(text):
                raise MazerunError(tr("Type a name first."))
            return partial(self._choose, text)

        self.app.push(
            TextEntryScene(
                self.app,
                tr("Your name"),
                tr("It gets records of its own. Earlier runs stay where they are."),
                {tr("OK"): accept},
            )
        )

    def body(self, box: FRect) -> list[Widget]:
        names, player = self._names(), name_key(self.app.player)
        new, nameless, note = columns(strip(box, 0, 46), 1, 1, 2, gap=8.4)
        widgets: list[Widget] = [Button(new, tr("New name"), self._type_name, icon="plus")]
        if not self.app.classroom.folder:
            widgets.append(Button(nameless, tr("No name"), partial(self._choose, "")))
        if self._numbered:
            widgets.append(
                Label(
                    note,
                    tr("Or press the number beside your name."),
                    BODY,
                    self.theme.muted,
                    "right",
                )
            )
        for name, place in self.paged(names, grid(strip(box, 66, 430), 4, 9)):
            number = names.index(name) + 1
            current = name_key(name) == player
            key = str(number) if number <= len(self._numbered) else ""
            widgets.append(
                Button(
                    place,
                    name,
                    partial(self._choose, name),
                    key=key,
                    icon="tick" if current else "",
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
