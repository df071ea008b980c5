"""The levels that pupils have sent in."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from game.errors import MazerunError
from game.language import tr
from game.player.maze_source import MazeSource, file_source
from game.room.sent_levels import add_to_room, all_sent_in
from game.store.packs import Listing, Pack, Place
from game.ui.draw.canvas import BODY
from game.ui.scenes.common.dialog import Choice, Dialog, back_choice
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.menus.levels import LevelsScene
from game.ui.toolkit.widgets import Label, Widget

if TYPE_CHECKING:
    from game.ui.scenes.room.host import HostScene

_SENT = Pack(Place.SENT)


class SentLevelsScene(LevelsScene):
    def __init__(self, host: HostScene, start: Callable[[MazeSource], None]) -> None:
        super().__init__(host.app)
        self._host, self._start = host, start

    @property
    def heading(self) -> str:
        return tr("Levels from the class")

    def find(self) -> list[Listing]:
        try:
            return all_sent_in(self._host.host.folder, self._host.view.school_class)
        except MazerunError:
            # The host's own screen says what is wrong with the folder.
            return self.found

    def packs(self) -> dict[Pack, list[Listing]]:
        return {_SENT: self.found}

    def top_row(self, box: FRect, pack: Pack) -> list[Widget]:
        note = tr("Pupils draw one under Make a maze, and then pick Send to the class.")
        return [Label(box, note, BODY, self.theme.muted)]

    def choose(self, listing: Listing) -> None:
        card, add = self.cards.get(listing), partial(add_to_room, self._host.host.folder, listing)

        def added(_: None) -> None:
            self.app.tell(tr("Everybody has it under Levels now"))

        choices = (
            Choice(tr("Race it"), partial(self._start, file_source(listing))),
            Choice(
                tr("Add to the room"),
                partial(wait_for, self.app, tr("Saving"), lambda _: add(), added),
            ),
            back_choice(),
        )
        if card:
            about = tr("By {author}", author=card.level.author) if card.level else card.problem
            self.app.push(Dialog(self.app, card.title, about, choices if card.level else ()))
