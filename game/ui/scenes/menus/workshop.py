"""The workshop, where the levels of one of the user's own packs are added, ordered and changed."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import pygame
from pygame import FRect, Vector2

from game.errors import MazerunError
from game.formats.level.reader import name_from_file
from game.jobs import Failed
from game.language import tr
from game.store import paths
from game.store.levels import workshop
from game.store.levels.finding import find_levels
from game.store.levels.pack_folders import folder_named, folder_of
from game.store.levels.packs import Listing, Pack, Place
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.draw.canvas import BODY, Canvas
from game.ui.scenes.common.text_entry import TextEntryScene
from game.ui.scenes.editor.opening import edit, edit_new_in
from game.ui.scenes.editor.saving import level_name
from game.ui.scenes.menus.levels import PER_PAGE, LevelsScene
from game.ui.scenes.menus.pack import PackScene
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import (
    Button,
    Click,
    Label,
    Picture,
    Tile,
    Widget,
    columns,
    rows,
    strip,
)

T = TypeVar("T")


def ask_pack_name(app: App, heading: str, pack: Pack | None, then: Callable[[str], None]) -> None:
    def accept(typed: str) -> Click:
        own = folder_of(pack) if pack else None
        folder_named(typed, own.parent if own else paths.user_levels(), own)
        return partial(then, typed)

    prompt = tr("Type a name for the pack.")
    name = name_from_file(pack.folders[-1]) if pack else ""
    app.push(TextEntryScene(app, heading, prompt, {tr("OK"): accept}, name))


class WorkshopScene(LevelsScene):
    def __init__(self, app: App, pack: Pack) -> None:
        super().__init__(app, pack)
        self.pack = pack
        self._deleted: list[workshop.Deleted] = []
        self._held: Listing | None = None
        """This level waits for its new place to be picked."""
        self._dragged: Listing | None = None

    @property
    def heading(self) -> str:
        return self.pack.title

    @property
    def listings(self) -> list[Listing]:
        return [one for one in self.found if one.pack == self.pack]

    def packs(self) -> dict[Pack, list[Listing]]:
        return {self.pack: self.listings}

    def leave(self) -> None:
        super().leave()
        self._dragged = None

    def _change(
        self, work: Callable[[], T], done: Callable[[T], object], failed: Failed | None = None
    ) -> None:
        """Change the files in turn with other writes, and show the result at once."""

        def changed(result: tuple[T, list[Listing]]) -> None:
            outcome, self.found = result
            # A file that has gone was read as broken, and its name may come back.
            self.cards = {one: self.cards[one] for one in self.found if one in self.cards}
            self.refresh()
            done(outcome)
            if self.app.top is self:
                # A listing that was made halfway through the change must not arrive after it.
                self.leave()
                self.enter()

        self.app.jobs.write(lambda: (work(), find_levels()), changed, failed)

    def _show(self, path: Path) -> None:
        """Turn to a level's page, and give it the focus."""
        files = [one.path for one in self.listings]
        if path in files:
            self.page, at = divmod(files.index(path), PER_PAGE)
            self.refresh()
            self.focus = [n for n, one in enumerate(self.buttons) if isinstance(one, Tile)][at]

    def choose(self, listing: Listing) -> None:
        if self._held:
            self._move(self._held, listing)
            return
        after = self.listings.index(listing) + 1
        choices: list[tuple[str, str, Click]] = [
            ("pencil", tr("Edit"), partial(edit, self.app, listing)),
            ("play", tr("Play"), partial(self.play, listing, self.listings)),
            ("right", tr("Move"), partial(self._hold, listing)),
            ("new", tr("Rename"), partial(self._ask_level_name, listing)),
            ("copy", tr("Make a copy"), partial(self._copy, listing, after)),
            ("bin", tr("Delete"), partial(self._delete, listing)),
        ]
        card = self.cards.get(listing)
        paint = partial(self.draw_card, listing, after)
        self.app.push(
            LevelMenuScene(self.app, listing, card.problem if card else "", paint, choices)
        )

    def _hold(self, listing: Listing) -> None:
        self._held = listing
        self._show(listing.path)

    def _move(self, listing: Listing, onto: Listing) -> None:
        self._held = None
        self._show(onto.path)
        if onto != listing:
            place = self.listings.index(onto)
            self._change(partial(workshop.move_level, listing.path, place), self._show)

    def _copy(self, listing: Listing, place: int | None = None) -> None:
        self._change(partial(workshop.add_copy, listing, self.pack, place), self._show)

    def _ask_level_name(self, listing: Listing) -> None:
        def rename(name: str) -> None:
            self._change(partial(workshop.rename_level, listing.path, name), self._show)

        card = self.cards.get(listing)
        choices = {tr("OK"): lambda typed: partial(rename, level_name(typed))}
        prompt = tr("The level keeps its records.")
        name = card.title if card else ""
        self.app.push(TextEntryScene(self.app, tr("Rename"), prompt, choices, name))

    def _delete(self, listing: Listing) -> None:
        def deleted(level: workshop.Deleted) -> None:
            self._deleted.append(level)
            undoing = (at for at, one in enumerate(self.buttons) if one.shortcut is Action.UNDO)
            self.focus = next(undoing, None)

        self._change(partial(workshop.delete_level, listing.path), deleted)

    def _undo(self) -> None:
        def failed(why: MazerunError) -> None:
            self._deleted.append(level)
            self.refresh()
            self.app.notices.tell_error(why)

        level = self._deleted.pop()
        self._change(partial(workshop.restore_level, level, self.pack), self._show, failed)

    def _rename_pack(self, name: str) -> None:
        self._change(partial(workshop.rename_pack, self.pack, name), partial(setattr, self, "pack"))

    def _remove_pack(self) -> None:
        def removed(_: None) -> None:
            if self.app.top is self:
                self.app.pop()

        self._change(partial(workshop.remove_empty_pack, self.pack), removed)

    def back(self) -> None:
        if held := self._held:
            self._move(held, held)
        else:
            super().back()

    def event(self, event: pygame.Event) -> bool:
        """A level is dragged onto its new place, so a click counts only when it is let go."""
        is_press = event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
        if not is_press or event.button != pygame.BUTTON_LEFT or self._held:
            return super().event(event)
        spot = Vector2(event.pos) / self.canvas.scale
        under = next((one for one, place in self.shown if place.collidepoint(spot)), None)
        dragged, self._dragged = self._dragged, None
        self.refresh()
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._dragged = under
            return bool(under) or super().event(event)
        if dragged and under and under in self.listings:
            self._press(
                partial(self.choose, under)
                if under == dragged
                else partial(self._move, dragged, under)
            )
        return True

    def draw_card(self, listing: Listing, number: int, canvas: Canvas, box: FRect) -> None:
        super().draw_card(listing, number, canvas, box)
        if listing in (self._held, self._dragged):
            badge = FRect(box.left + 6, box.top + 6, 64, 34)
            canvas.panel(badge, canvas.theme.accent)
            for name, aside in (("left", -12), ("right", 12)):
                canvas.icon(
                    name, (badge.centerx + aside, badge.centery), 22, canvas.theme.on_accent
                )

    def top_row(self, box: FRect, pack: Pack) -> list[Widget]:
        if self._held:
            advice = tr("Pick the place that it should move to.")
            return [Label(box, advice, BODY, self.theme.accent, "centre", bold=True)]
        app, listings = self.app, self.listings
        new, add, rename, share, undo = columns(box, 1.05, 1.1, 1.1, 1.2, 1.1, gap=8)
        widgets: list[Widget] = [
            Button(new, tr("New level"), partial(edit_new_in, app, folder_of(pack)), icon="pencil"),
            Button(
                add, tr("Add a level"), lambda: app.push(_Picker(self, self._copy)), icon="plus"
            ),
        ]
        if pack.folders:
            ask = partial(ask_pack_name, app, tr("Rename the pack"), pack, self._rename_pack)
            widgets.append(Button(rename, tr("Rename the pack"), ask))
        if listings:
            scene = partial(PackScene, app, pack, listings)
            widgets.append(
                Button(share, tr("Play or share…"), lambda: app.push(scene()), icon="play")
            )
        elif pack.folders:
            widgets.append(Button(share, tr("Delete the pack"), self._remove_pack, icon="bin"))
        if self._deleted:
            widgets.append(Button(undo, tr("Undo"), self._undo, shortcut=Action.UNDO, icon="undo"))
        return widgets

    def empty_advice(self) -> str:
        return tr("No levels yet. Draw a new one, or add a copy of any level.")


class _Picker(LevelsScene):
    """It offers every level to copy, and the deleted ones after them."""

    def __init__(self, known: LevelsScene, take: Callable[[Listing], None]) -> None:
        super().__init__(known.app, known=known)
        self._take, self._bin = take, Pack(Place.ELSEWHERE, (tr("Deleted levels"),))

    @property
    def heading(self) -> str:
        return tr("Add a level")

    def find(self) -> list[Listing]:
        return [*super().find(), *workshop.deleted_listings(self._bin)]

    def room_levels(self) -> tuple[Listing, ...]:
        return ()

    def pack_tools(self, middle: FRect, right: FRect, listings: list[Listing]) -> list[Widget]:
        note = tr("Your pack gets a copy.")
        return [Label(middle.union(right), note, BODY, self.theme.muted, "centre")]

    def choose(self, listing: Listing) -> None:
        self.app.pop()
        self._take(listing)


class LevelMenuScene(Page[App]):
    """It shows one level beside what can be done with it, and closes before that is done."""

    def __init__(
        self,
        app: App,
        listing: Listing,
        problem: str,
        paint: Callable[[Canvas, FRect], None],
        choices: list[tuple[str, str, Click]],
    ) -> None:
        super().__init__(app)
        self._listing, self._problem, self._paint, self._choices = listing, problem, paint, choices

    @property
    def heading(self) -> str:
        return self._listing.pack.title

    def _choose(self, click: Click) -> None:
        self.app.pop()
        click()

    def body(self, box: FRect) -> list[Widget]:
        left, right = columns(strip(box, 0, 396), 1.6, 1, gap=24)
        note, colour = self._listing.file_name, self.theme.muted
        if self._problem:
            note, colour = self._problem, self.theme.warning
        return [
            Picture(left),
            Picture(left, self._paint),
            Label(strip(box, 408, 84), note, BODY - 2, colour),
            *(
                Button(place, text, partial(self._choose, click), icon=icon)
                for (icon, text, click), place in zip(
                    self._choices, rows(right, 6, 56, 12), strict=True
                )
            ),
        ]
