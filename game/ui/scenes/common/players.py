"""Picking who is playing."""

from functools import partial

import pygame
from pygame import FRect

from game.formats.text.clean import name_key, natural
from game.language import tr
from game.player.classroom.names import class_names, local_names
from game.ui.app import App
from game.ui.draw.canvas import BODY
from game.ui.scenes.common.naming import take_name, type_name
from game.ui.scenes.common.your_runner import runner_tile
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import Button, Click, Label, Widget, columns, grid, strip


class PlayersScene(Page[App]):
    def __init__(self, app: App, then: Click = lambda: None) -> None:
        super().__init__(app)
        self._then = then

    @property
    def heading(self) -> str:
        if (bulletin := self.app.classroom.bulletin) and bulletin.class_name:
            return tr("Who is playing in {name}?", name=bulletin.class_name)
        return tr("Who is playing?")

    @property
    def busy(self) -> bool:
        return True

    def enter(self) -> None:
        pygame.key.start_text_input()

    def leave(self) -> None:
        pygame.key.stop_text_input()

    @property
    def _numbered(self) -> tuple[str, ...]:
        """Returns the names that get a number key: those used here, each always with the same."""
        return local_names(self.app.settings, self.app.classroom)[-9:]

    def _names(self) -> list[str]:
        local, known = (
            local_names(self.app.settings, self.app.classroom),
            class_names(self.app.classroom),
        )
        others = sorted((*local, *known), key=lambda name: natural(name_key(name)))
        return list({name_key(name): name for name in (*self._numbered, *others)}.values())

    def _done(self) -> None:
        self.app.pop_from(self)
        self._then()

    def _choose(self, name: str) -> None:
        take_name(self.app, name, self._done)

    def _type_name(self, text: str = "") -> None:
        type_name(self.app, self._done, text)

    def body(self, box: FRect) -> list[Widget]:
        names, player = self._names(), name_key(self.app.player)
        new, nameless, note, runner = columns(strip(box, 0, 46), 1, 1, 1.72, 0.24, gap=8.4)
        widgets: list[Widget] = [Button(new, tr("New name"), self._type_name, icon="plus")]
        if not self.app.classroom.joined:
            widgets.append(Button(nameless, tr("No name"), partial(self._choose, "")))
        how = (
            tr("Type your name, or press the number beside it.")
            if self._numbered
            else tr("Type your name, or pick it.")
        )
        widgets += [
            Label(note, how, BODY - 2, self.theme.muted, "centre"),
            runner_tile(self.app, runner),
        ]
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
            # A letter begins a name here, and is no key for moving or muting.
            if (
                pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z
                or pygame.K_a <= event.key <= pygame.K_z
            ):
                return True
        if event.type == pygame.TEXTINPUT and event.text[:1].isalpha():
            self._type_name(event.text)
            return True
        return super().event(event)
