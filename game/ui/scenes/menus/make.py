"""Making a maze: drawn, to measure, or from one that exists."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from pygame import FRect

from game.errors import MazerunError
from game.language import tr
from game.maze.editing.walls import cleared
from game.maze.generate.build import build
from game.maze.level import Level
from game.maze.maze import Maze
from game.player.draft import blank_level
from game.store.levels.drafts import SavedDraft, load_drafts
from game.store.levels.packs import Listing
from game.ui.app import App
from game.ui.draw.canvas import BODY, LARGE, Canvas
from game.ui.maze_view.pictures.overview import overview
from game.ui.scenes.editor.opening import edit, resume
from game.ui.scenes.menus.custom import CustomScene
from game.ui.scenes.menus.levels import LevelsScene
from game.ui.scenes.menus.my_packs import MyPacksScene
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import Button, Click, Label, Tile, Widget, columns, grid, strip

_SAMPLE = Level(width=9, height=6, seed="sample")


class MakeScene(Page[App]):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._drafts: list[tuple[SavedDraft, Level]] = []

    @property
    def heading(self) -> str:
        return tr("Make a maze")

    def enter(self) -> None:
        # In turn with the writes, since the editor may only just have closed.
        self.app.jobs.write(_unsaved_work, self._found)

    def _found(self, drafts: list[tuple[SavedDraft, Level]]) -> None:
        self._drafts = drafts
        self.refresh()

    def body(self, box: FRect) -> list[Widget]:
        app = self.app
        blank = blank_level(app.player)
        ways: list[tuple[str, Click, Level, str]] = [
            (tr("Draw your own"), partial(edit, app, blank), cleared(_SAMPLE), "pencil"),
            (tr("Custom maze"), lambda: app.push(CustomScene(app)), _SAMPLE, "dice"),
            (
                tr("Change a level"),
                lambda: app.push(EditLevelsScene(app)),
                replace(_SAMPLE, keys=1, cheese=2),
                "folder",
            ),
            (
                tr("My packs"),
                lambda: app.push(MyPacksScene(app)),
                replace(_SAMPLE, width=18, height=12),
                "copy",
            ),
        ]
        widgets: list[Widget] = [
            Tile(place, name, click, partial(_draw_way, name, build(level), icon))
            for (name, click, level, icon), place in zip(
                ways, columns(strip(box, 10, 270), 1, 1, 1, 1, gap=12), strict=True
            )
        ]
        note = tr("Or drop a picture on this window: a blob from Paint becomes a maze.")
        widgets.append(Label(strip(box, 296, 30), note, BODY, self.theme.muted, "centre"))
        if self._drafts:
            widgets.append(Label(strip(box, 346, 32), tr("Not saved yet"), LARGE, bold=True))
        for (draft, level), place in self.paged(self._drafts, grid(strip(box, 386, 104), 2, 2)):
            size = f"{level.width}x{level.height}"
            widgets.append(
                Button(place, level.name, partial(resume, app, draft), detail=size, icon="pencil")
            )
        return widgets


def _unsaved_work() -> list[tuple[SavedDraft, Level]]:
    found = []
    for draft in load_drafts():
        with suppress(MazerunError):
            found.append((draft, draft.level()))
    return found


def _draw_way(name: str, maze: Maze, icon: str, canvas: Canvas, box: FRect) -> None:
    picture = strip(box, 14, box.height - 76).inflate(-24, 0)
    canvas.sprite(overview(maze, canvas.theme, canvas.pixels(picture).size).surface, picture.center)
    words = strip(box, -56, 44).inflate(-48, 0).move(14, 0)
    width = canvas.text(name, words, LARGE - 2, align="centre", bold=True)
    canvas.icon(icon, (words.centerx - width / 2 - 20, words.centery), 24, canvas.theme.accent)


class EditLevelsScene(LevelsScene):
    @property
    def heading(self) -> str:
        return tr("Change a level")

    def choose(self, listing: Listing) -> None:
        edit(self.app, listing)
