"""The levels that pupils have sent in."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.errors import MazerunError
from game.language import tr
from game.player.playing.maze_source import MazeSource, file_source
from game.room.book.records import Records
from game.room.teacher.sent_levels import add_to_room, all_sent_in
from game.store.levels.packs import Listing, Pack, Place
from game.ui.draw.canvas import BODY
from game.ui.scenes.common.dialog import Choice, Dialog, back_choice
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.menus.levels import LevelsScene
from game.ui.scenes.room.teacher.projector import Projector
from game.ui.toolkit.widgets import Label, Widget

_SENT = Pack(Place.SENT)


class SentLevelsScene(LevelsScene):
    def __init__(self, projector: Projector, start: Callable[[MazeSource, str], None]) -> None:
        super().__init__(projector.app)
        self._projector, self._start = projector, start
        self._records: Records | None = None
        self._makers: dict[Listing, str] = {}

    @property
    def heading(self) -> str:
        return tr("Levels from the class")

    def find(self) -> list[Listing]:
        try:
            self._records = self._records or Records(self._projector.room.book)
            self._makers = all_sent_in(self._records, self._projector.view.school_class.id)
            return list(self._makers)
        except MazerunError:
            # The host's own screen says what is wrong with the book.
            return self.found

    def packs(self) -> dict[Pack, list[Listing]]:
        return {_SENT: self.found}

    def top_row(self, box: FRect, pack: Pack) -> list[Widget]:
        note = tr("Pupils draw one under Make a maze, and then pick Send to the class.")
        return [Label(box, note, BODY, self.theme.muted)]

    def choose(self, listing: Listing) -> None:
        card, add = (
            self.cards.get(listing),
            partial(add_to_room, self._projector.room.folder, listing),
        )

        def added(_: None) -> None:
            self.app.tell(tr("Everybody has it under Levels now"))

        share = Choice(
            tr("Add to the room"), partial(wait_for, self.app, tr("Saving"), lambda _: add(), added)
        )
        choices = (
            Choice(
                tr("Race it"),
                partial(self._start, file_source(listing), self._makers.get(listing, "")),
            ),
            *([share] if self._projector.room.is_shared else []),
            back_choice(),
        )
        if card:
            about = tr("By {author}", author=card.level.author) if card.level else card.problem
            self.app.push(Dialog(self.app, card.title, about, choices if card.level else ()))
