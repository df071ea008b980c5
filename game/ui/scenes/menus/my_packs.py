"""The way into the workshop: the user's own packs, and a new one."""

from functools import partial

from pygame import FRect

from game.language import tr, trn
from game.store.levels.pack_folders import files_in, folder_of, own_packs
from game.store.levels.packs import OWN_PACK, Pack
from game.store.levels.workshop import make_pack
from game.ui.app import App
from game.ui.draw.canvas import BODY
from game.ui.scenes.menus.workshop import WorkshopScene, ask_pack_name
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import Button, Label, Widget, columns, grid, strip


class MyPacksScene(Page[App]):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._packs: list[tuple[Pack, int]] = []

    @property
    def heading(self) -> str:
        return tr("My packs")

    def enter(self) -> None:
        self.app.jobs.write(_counted_packs, self._found)

    def _found(self, packs: list[tuple[Pack, int]]) -> None:
        self._packs = packs
        self.refresh()

    def _open(self, pack: Pack) -> None:
        if self.app.top is self:
            self.app.push(WorkshopScene(self.app, pack))

    def _make(self, name: str) -> None:
        self.app.jobs.write(partial(make_pack, name), self._open)

    def body(self, box: FRect) -> list[Widget]:
        left, right = columns(strip(box, 0, 56), 1, 2, gap=24)
        new = partial(ask_pack_name, self.app, tr("New pack"), None, self._make)
        about = tr("A pack is a row of levels to play, print or share together.")
        widgets: list[Widget] = [
            Button(left, tr("New pack"), new, icon="plus"),
            Label(right, about, BODY - 1, self.theme.muted),
        ]
        for (pack, count), place in self.paged(self._packs, grid(strip(box, 84, 400), 2, 6)):
            detail = trn("{count} level", "{count} levels", count)
            click = partial(self._open, pack)
            widgets.append(Button(place, pack.title, click, detail=detail, icon="folder"))
        return widgets


def _counted_packs() -> list[tuple[Pack, int]]:
    return [(pack, len(files_in(folder_of(pack)))) for pack in (*own_packs(), OWN_PACK)]
