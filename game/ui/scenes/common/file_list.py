"""Files that were dropped together, to be opened one after another."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pygame import FRect

from game.formats.text.clean import printable
from game.language import tr
from game.ui.app import App
from game.ui.draw.canvas import BODY
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import Button, Click, Label, Widget, rows, strip


class FileListScene(Page[App]):
    """The list stays under whatever a file opens, and ticks the files that have opened."""

    def __init__(
        self, app: App, files: Sequence[Path], open: Callable[[Path, Click], None]
    ) -> None:
        super().__init__(app)
        self._files, self._open = files, open
        self._opened: set[Path] = set()

    @property
    def heading(self) -> str:
        return tr("Dropped files")

    def _choose(self, file: Path) -> None:
        self._open(file, partial(self._tick, file))

    def _tick(self, file: Path) -> None:
        self._opened.add(file)
        self.refresh()

    def body(self, box: FRect) -> list[Widget]:
        places = rows(strip(box, 44, 0), 9, 43, 7)
        note = tr("Open them one at a time.")
        return [
            Label(strip(box, 0, 32), note, BODY, self.theme.muted),
            *(
                Button(
                    place,
                    printable(file.name),
                    partial(self._choose, file),
                    icon="tick" if file in self._opened else "",
                )
                for file, place in self.paged(self._files, places)
            ),
        ]
