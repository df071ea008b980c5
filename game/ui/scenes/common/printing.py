"""Worksheets are chosen and printed from the window here."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from pathlib import Path

from pygame import FRect

from game.formats.export.sheets import GRIDS, sheet_count
from game.formats.level.codes import fresh_seed
from game.language import tr
from game.maze.maze import Maze
from game.rules.class_set import MOST_IN_SET, typical
from game.rules.presets import PRESETS
from game.rules.quick_play import minotaur_maze
from game.store.assets.shipped_words import level_title
from game.store.folders import show_page
from game.store.levels.sharing import SheetPlan, save_sheets
from game.ui.app import App
from game.ui.draw.canvas import BODY, LARGE, Canvas
from game.ui.scenes.common import labels
from game.ui.scenes.common.dialog import Dialog, back_choice, folder_choice
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.common.numbers import ask_number
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import (
    Button,
    Label,
    Picture,
    Stepper,
    Widget,
    chooser,
    columns,
    grid,
    rows,
    step_through,
    strip,
)

Maker = Callable[[], Maze]
_PAPER, _INK, _MAZE = (255, 255, 255), (90, 90, 90), (205, 205, 205)


class _Kind(Enum):
    AS_IT_IS = auto()
    CLASS_SET = auto()
    EACH_PUPIL = auto()


def print_mazes(app: App, name: str, makers: Sequence[Maker]) -> None:
    app.push(SheetsScene(app, name, makers))


def print_class_set(app: App, name: str = "", pupils: Sequence[str] = ()) -> None:
    """Offers new mazes, and one for each pupil if there are any."""
    app.push(SheetsScene(app, name or tr("Worksheets"), (), pupils))


class SheetsScene(Page[App]):
    def __init__(
        self, app: App, name: str, makers: Sequence[Maker], pupils: Sequence[str] = ()
    ) -> None:
        super().__init__(app)
        self._name, self._makers, self._pupils = name, makers, tuple(pupils)
        offered = {_Kind.AS_IT_IS: makers, _Kind.EACH_PUPIL: pupils, _Kind.CLASS_SET: True}
        self._kinds = [kind for kind, is_offered in offered.items() if is_offered]
        self._kind = self._kinds[0]
        self._levels = len(makers) or 1
        self._most = max(1, MOST_IN_SET // self._levels)
        self._different = min(len(pupils) or 30, self._most)
        self._per_page, self._new_maze = 1, 1

    @property
    def heading(self) -> str:
        return tr("Worksheets")

    @property
    def _plan(self) -> SheetPlan:
        if self._kind is _Kind.EACH_PUPIL:
            return SheetPlan(self._per_page, len(self._pupils), self._pupils)
        return SheetPlan(self._per_page, self._different if self._kind is _Kind.CLASS_SET else 0)

    @property
    def _mazes(self) -> int:
        return self._levels * (self._plan.different or 1)

    def _set_kind(self, kind: _Kind) -> None:
        self._kind = kind

    def _set_different(self, number: int) -> None:
        self._different = max(1, min(self._most, number))

    def _step_per_page(self, by: int) -> None:
        self._per_page = step_through(list(GRIDS), self._per_page, by)

    def _step_new_maze(self, by: int) -> None:
        self._new_maze = (self._new_maze + by) % len(_new_mazes())

    def _print(self) -> None:
        makers = [partial(_titled, make) for make in self._makers]
        save = partial(
            save_sheets, self._name, makers or [_new_mazes()[self._new_maze][1]], self._plan
        )
        wait_for(self.app, tr("Building the mazes"), save, self._show)

    def _show(self, path: Path) -> None:
        self.app.jobs.start(lambda _: show_page(path), lambda _: None)
        text = tr(
            "They open in your browser, where Ctrl+P prints them. They are saved in {folder}",
            folder=path.parent,
        )
        folder = folder_choice(self.app, path)
        self.app.push(Dialog(self.app, tr("Ready to print"), text, (back_choice(), folder)))

    def body(self, box: FRect) -> list[Widget]:
        left, right = columns(box, 1.7, 1, gap=36)
        places = iter(rows(left, 5, 52, 12))
        names = {
            _Kind.AS_IT_IS: tr("Each maze once"),
            _Kind.EACH_PUPIL: tr("One for each pupil, with their name"),
            _Kind.CLASS_SET: tr("A class set: all different, equally hard"),
        }
        widgets: list[Widget] = []
        for kind in self._kinds if len(self._kinds) > 1 else ():
            icon = "chosen" if kind is self._kind else "not chosen"
            choose = partial(self._set_kind, kind)
            widgets.append(Button(next(places), names[kind], choose, icon=icon))
        if len(self._kinds) == 1:
            widgets.append(Label(next(places), names[self._kind], BODY, self.theme.muted))
        if not self._makers:
            maze = _new_mazes()[self._new_maze][0]
            widgets.append(chooser(next(places), tr("Maze"), maze, self._step_new_maze))
        per_page = str(self._per_page)
        widgets.append(chooser(next(places), tr("Mazes to a page"), per_page, self._step_per_page))
        if self._kind is _Kind.CLASS_SET:
            widgets.append(self._how_many(next(places)))
        pages = sheet_count(self._mazes, self._per_page)
        facts = tr(
            "Mazes: {mazes}. Pages: {pages}. The solutions begin on page {first}.",
            mazes=self._mazes,
            pages=2 * pages,
            first=pages + 1,
        )
        go = strip(left, 400, 56)
        return [
            *widgets,
            Label(strip(left, 334, 56), facts, BODY, self.theme.muted),
            Button(go, tr("Print"), self._print, size=LARGE, icon="print", first=True),
            Picture(strip(right, 0, right.width * 1.41), self._draw_page),
        ]

    def _how_many(self, box: FRect) -> Widget:
        name = tr("How many") if self._levels == 1 else tr("How many of each")
        now = self._different
        ask = partial(ask_number, self.app, name, now, (1, self._most), self._set_different)
        return Stepper(box, name, ask, str(now), lambda by: self._set_different(now + by))

    def _draw_page(self, canvas: Canvas, box: FRect) -> None:
        """Sketches the first page, with a line wherever a name goes."""
        canvas.panel(box, _PAPER, 3)
        inside, shape = box.inflate(-32, -40), GRIDS[self._per_page]
        for at, place in enumerate(grid(inside, shape.across, shape.down, 12)[: self._mazes]):
            if self._plan.different or at == 0:
                line = strip(place if self._plan.different else inside, 8, 2)
                canvas.panel(line, _INK, 0)
            side = min(place.width, place.height - 22)
            square = FRect(0, 0, side, side)
            square.center = place.centerx, place.centery + 11
            canvas.panel(square, _MAZE, 0)
            canvas.text(str(at + 1), square, LARGE, _INK, align="centre", bold=True)


def _new_mazes() -> list[tuple[str, Maker]]:
    seeds = iter(fresh_seed, None)
    presets = ((labels.preset(one.id), partial(one.find_maze, seeds)) for one in PRESETS)
    return [*presets, (tr("Minotaur"), partial(typical, partial(minotaur_maze, seeds)))]


def _titled(make: Maker) -> Maze:
    maze = make()
    return replace(maze, level=replace(maze.level, name=level_title(maze.level)))
