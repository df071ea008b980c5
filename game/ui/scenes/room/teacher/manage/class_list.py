"""The teacher checks a class list before any pupil sees it.

This may be on the projector, so it shows the values of the picked columns only.
"""

from functools import partial
from pathlib import Path

from pygame import FRect

from game.errors import MazerunError
from game.formats.class_list.names import ClassList, Entry, told_apart
from game.language import tr, trn
from game.room.model.facts import SchoolClass
from game.room.teacher.share.class_lists import (
    ENDINGS,
    FoundList,
    lists_folder,
    open_class_lists,
    put_away,
    take_out_of_room,
)
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.draw.canvas import BODY, SMALL
from game.ui.scenes.common.dialog import Choice, Dialog
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.room.teacher.manage.classes import ClassesScene, ask_class_name
from game.ui.scenes.room.teacher.projector import Projector
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import (
    Button,
    Click,
    Label,
    Widget,
    chooser,
    columns,
    grid,
    step_through,
    strip,
)


def open_dropped_list(projector: Projector, path: Path) -> None:
    def read(_: object) -> list[ClassList]:
        if not path.name.lower().endswith(ENDINGS):
            raise MazerunError(
                tr("Drop a class list here, or copy a level into the room's levels folder")
                if projector.room.is_shared
                else tr("To give the class a list of names, drop its file on this window.")
            )
        lists = open_class_lists(path)
        take_out_of_room(projector.room.folder, path)
        return lists

    # Where the class is still to be chosen, the last lesson's is most likely not meant.
    choosing = any(isinstance(scene, ClassesScene) for scene in projector.app.scenes)
    class_id = None if choosing else projector.view.school_class.id
    wait_for(
        projector.app, tr("Opening"), read, lambda lists: _Review(projector, lists, class_id).open()
    )


def offer_found_list(projector: Projector, found: FoundList) -> None:
    """No name is shown until the teacher asks, since a pupil may have put the file there."""
    app, done = projector.app, partial(projector.app.jobs.write, partial(put_away, found))

    is_known = any(one.id == found.class_id for one in projector.view.classes)
    class_id = found.class_id if is_known else projector.view.school_class.id

    def check() -> None:
        wait_for(
            app,
            tr("Opening"),
            lambda _: open_class_lists(found.path),
            lambda lists: _Review(projector, lists, class_id, done).open(),
        )

    text = tr(
        "Pupils could read {file} in the room, so it was moved to {folder}. "
        "They are offered its names once you have checked them.",
        file=found.path.name,
        folder=lists_folder(projector.room.folder),
    )
    choices = (
        Choice(tr("Check the names"), check),
        Choice(tr("Do not use it"), done),
        Choice(tr("Later"), shortcut=Action.BACK),
    )
    app.push(Dialog(app, tr("A class list was found"), text, choices))


class _Review:
    """A review holds what the teacher has chosen so far, on both of its screens."""

    def __init__(
        self,
        projector: Projector,
        sheets: list[ClassList],
        class_id: str | None,
        used: Click = lambda: None,
    ) -> None:
        self.projector, self.sheets, self.class_id, self.used = projector, sheets, class_id, used
        self.may_add_class = class_id is None
        self.turn_to(sheets[0])

    def turn_to(self, sheet: ClassList) -> None:
        self.sheet, self.columns = sheet, sheet.name_columns
        self.toggled: set[int] = set()

    def open(self) -> None:
        self.projector.app.push(ClassListScene(self) if self.columns else ColumnsScene(self))

    def keeps(self, entry: Entry) -> bool:
        return entry.is_pupil != (entry.row in self.toggled)

    @property
    def labels(self) -> dict[int, str]:
        """These are the names as pupils will see them, by row."""
        kept = list(filter(self.keeps, self.sheet.entries(self.columns)))
        return dict(
            zip((one.row for one in kept), told_apart(one.name for one in kept), strict=True)
        )

    def sheet_chooser(self, box: FRect, then: Click) -> list[Widget]:
        def step(by: int) -> None:
            self.turn_to(step_through(self.sheets, self.sheet, by))
            then()

        several = len(self.sheets) > 1
        return [chooser(box, tr("Sheet"), self.sheet.table.sheet, step)] if several else []


class ColumnsScene(Page[App]):
    """The teacher picks the columns that hold the name, in the order in which they are joined."""

    def __init__(self, review: _Review) -> None:
        super().__init__(review.projector.app)
        self._review = review

    @property
    def heading(self) -> str:
        return tr("Which columns hold the name?")

    def _toggle(self, column: int) -> None:
        picked = self._review.columns
        others = tuple(one for one in picked if one != column)
        self._review.columns = others if column in picked else (*picked, column)

    def _go_on(self) -> None:
        if self._review.columns:
            self.app.pop(then=ClassListScene(self._review))
        else:
            self.app.tell(tr("Pick a column first."))

    def body(self, box: FRect) -> list[Widget]:
        review, widgets = self._review, list[Widget]()
        for column, place in self.paged(review.sheet.columns, grid(strip(box, 70, 360), 3, 7)):
            picked = column in review.columns
            widgets.append(
                Button(
                    place,
                    review.sheet.heading(column) or tr("Column {number}", number=column + 1),
                    partial(self._toggle, column),
                    icon="tick" if picked else "",
                    detail=str(review.columns.index(column) + 1) if picked else "",
                )
            )
        about = tr("Pick one, or several in order. Only those are shown, and only those are kept.")
        sheet, onward = columns(strip(box, -48, 48), 1, 1)
        return [
            *widgets,
            Label(strip(box, 0, 60), about, BODY, self.theme.muted),
            Button(onward, tr("Show the names"), self._go_on, icon="right"),
            *review.sheet_chooser(sheet, lambda: None),
        ]


class ClassListScene(Page[App]):
    """The teacher sees the names and their class, and strikes out what is no pupil."""

    def __init__(self, review: _Review) -> None:
        super().__init__(review.projector.app)
        self._review = review

    @property
    def heading(self) -> str:
        return tr("Check the names")

    @property
    def _class(self) -> SchoolClass | None:
        classes = self._review.projector.view.classes
        return next((one for one in classes if one.id == self._review.class_id), None)

    def _step_class(self, by: int) -> None:
        review = self._review
        ids: list[str | None] = [None] if review.may_add_class or not self._class else []
        ids += [one.id for one in review.projector.view.classes]
        review.class_id = step_through(ids, review.class_id, by)

    def _pick_columns(self) -> None:
        self.app.pop(then=ColumnsScene(self._review))

    def _sheet_changed(self) -> None:
        if not self._review.columns:
            self._pick_columns()

    def _use(self) -> None:
        projector, names = self._review.projector, tuple(self._review.labels.values())

        def used() -> None:
            self._review.used()
            self.app.tell(
                trn(
                    "The class list has {count} name",
                    "The class list has {count} names",
                    len(names),
                )
            )

        def add_class(name: str) -> None:
            projector.host.add_class(name, names)
            self.app.pop_to(projector)
            used()

        if not names:
            self.app.tell(tr("There are no names, so the list in use stays."))
        elif school_class := self._class:
            projector.host.set_class_list(school_class.id, names)
            self.app.pop()
            used()
        else:
            ask_class_name(projector, add_class)

    def _listed_in(self, school_class: SchoolClass) -> int:
        return sum(
            one.listed for one in self._review.projector.view.pupils_by_class[school_class.id]
        )

    def _notes(self) -> str:
        notes = [tr("Pick a name to strike it out.")]
        if (school_class := self._class) and (count := self._listed_in(school_class)):
            notes.append(
                trn(
                    "This replaces the class's list of {count} name.",
                    "This replaces the class's list of {count} names.",
                    count,
                )
            )
        if self._review.sheet.table.guessed_encoding:
            notes.append(tr("If a name looks wrong, save the list as .xlsx and drop it again."))
        return " ".join(notes)

    def body(self, box: FRect) -> list[Widget]:
        review, labels = self._review, self._review.labels
        for_class, sheet = columns(strip(box, 0, 44), 1, 1)
        other_columns, use = columns(strip(box, -48, 48), 1, 1)
        title = self._class.title if self._class else tr("New class")
        verb = trn("Use this {count} name", "Use these {count} names", len(labels))
        widgets: list[Widget] = [
            chooser(for_class, tr("Class"), title, self._step_class),
            *review.sheet_chooser(sheet, self._sheet_changed),
            Label(strip(box, 50, 46), self._notes(), SMALL + 1, self.theme.muted),
        ]
        entries = review.sheet.entries(review.columns)
        for entry, place in self.paged(entries, grid(strip(box, 100, 338), 4, 9, 5)):
            kept = entry.row in labels
            widgets.append(
                Button(
                    place,
                    labels.get(entry.row, entry.name),
                    partial(review.toggled.symmetric_difference_update, {entry.row}),
                    icon="tick" if kept else "cross",
                    size=BODY - 2,
                    struck=not kept,
                )
            )
        if len(review.sheet.columns) > 1:
            widgets.append(Button(other_columns, tr("Pick other columns"), self._pick_columns))
        return [*widgets, Button(use, verb, self._use, icon="tick", first=True)]
