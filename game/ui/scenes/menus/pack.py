"""What can be done with a whole pack."""

from functools import partial

from pygame import FRect

from game.language import tr
from game.maze.maze import Maze
from game.player.pack_run import course_of
from game.store import paths
from game.store.levels import build_file
from game.store.packs import Listing, Pack, Place
from game.store.sharing import save_zip
from game.ui.app import App
from game.ui.draw.canvas import BODY
from game.ui.scenes.common.dialog import show_in_files, show_saved
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.common.printing import print_mazes
from game.ui.scenes.race.pack_run import run_pack
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import Button, Click, Label, Widget, columns, rows


class PackScene(Page[App]):
    def __init__(self, app: App, pack: Pack, listings: list[Listing]) -> None:
        super().__init__(app)
        self._pack, self._listings = pack, listings

    @property
    def heading(self) -> str:
        return self._pack.title

    def _print(self) -> None:
        print_mazes(self.app, self._pack.title, [partial(_build, one) for one in self._listings])

    def _zip(self) -> None:
        wait_for(
            self.app,
            tr("Saving"),
            lambda _: save_zip(self._listings),
            partial(show_saved, self.app),
        )

    def body(self, box: FRect) -> list[Widget]:
        entries: list[tuple[str, str, Click, str]] = []
        if self._listings:
            course = partial(course_of, self._pack.name, self._listings)
            entries.append(
                (
                    "play",
                    tr("Run the whole pack"),
                    partial(run_pack, self.app, course),
                    tr("Every level in turn against one clock, with a split for each."),
                )
            )
            entries.append(
                (
                    "print",
                    tr("Print"),
                    self._print,
                    tr("A sheet for each level, and the solutions apart."),
                )
            )
        if self._listings and self._pack.place is not Place.SET_WORK:
            entries.append(
                (
                    "send",
                    tr("Save as one zip"),
                    self._zip,
                    tr("Whoever drops it on their window can play it."),
                )
            )
        folder = partial(show_in_files, self.app, paths.user_levels())
        entries.append(
            ("folder", tr("My levels folder"), folder, tr("Each folder or zip in it is a pack."))
        )
        widgets: list[Widget] = []
        for (icon, name, click, about), row in zip(entries, rows(box, 5, 56, 14), strict=False):
            left, right = columns(row, 1, 1.5, gap=24)
            widgets += [
                Button(left, name, click, icon=icon),
                Label(right, about, BODY - 1, self.theme.muted),
            ]
        return widgets


def _build(listing: Listing) -> Maze:
    return build_file(listing.open())
