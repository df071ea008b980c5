"""What can be done with a whole pack."""

from functools import partial

from pygame import FRect

from game.formats.export.sheets import check_fits_paper
from game.language import tr
from game.maze.maze import Maze
from game.player.playing.pack_run import course_of
from game.store import paths
from game.store.levels.finding import build_file
from game.store.levels.packs import Listing, Pack, Place
from game.store.levels.sharing import save_zip
from game.ui.app import App
from game.ui.draw.canvas import BODY
from game.ui.scenes.common.dialog import show_in_files, show_saved
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.common.printing import print_mazes
from game.ui.scenes.common.sending_home import save_to_send_home
from game.ui.scenes.menus.pack_check import PackCheckScene
from game.ui.scenes.race.results.pack_run import run_pack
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

    def _send_home(self) -> None:
        save_to_send_home(self.app, self._pack.title, [one.open for one in self._listings])

    def body(self, box: FRect) -> list[Widget]:
        entries: list[tuple[str, str, Click, str]] = []
        if self._listings:
            built = partial(course_of, self._pack.name, self._listings)
            entries.append(
                (
                    "play",
                    tr("Run the whole pack"),
                    partial(run_pack, self.app, built),
                    tr("Every level in a row for one total, with a split for each."),
                )
            )
            entries.append(
                (
                    "print",
                    tr("Print"),
                    self._print,
                    tr("Worksheets or a class set, and the solutions apart."),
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
            entries.append(
                (
                    "globe",
                    tr("Save to send home"),
                    self._send_home,
                    tr("One file that plays in a browser, with nothing to install."),
                )
            )
        if self._listings and self._pack.place not in (Place.SHIPPED, Place.SET_WORK):
            entries.insert(
                1,
                (
                    "tick",
                    tr("Check the pack"),
                    lambda: self.app.push(PackCheckScene(self.app, self._listings)),
                    tr("The errors and warnings of every level."),
                ),
            )
        if self._listings and self._pack.place is Place.OWN and not self.app.classroom.joined:
            entries.append(
                (
                    "star",
                    tr("Set for the class"),
                    partial(self.app.hooks.set_for_class, self.app, self._listings),
                    tr("For teachers: pupils play it at their own pace."),
                )
            )
        folder = partial(show_in_files, self.app, paths.user_levels())
        entries.append(
            ("folder", tr("My levels folder"), folder, tr("Each folder or zip in it is a pack."))
        )
        widgets: list[Widget] = []
        for (icon, name, click, about), row in zip(entries, rows(box, 7, 56, 14), strict=False):
            left, right = columns(row, 1, 1.5, gap=24)
            widgets += [
                Button(left, name, click, icon=icon),
                Label(right, about, BODY - 1, self.theme.muted),
            ]
        return widgets


def _build(listing: Listing) -> Maze:
    file = listing.open()
    check_fits_paper(file.level)
    return build_file(file)
