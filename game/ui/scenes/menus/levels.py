"""Choosing a level. The folders are looked at again and again, so a new file simply appears."""

from functools import partial

import pygame
from pygame import FRect

from game.jobs import Job
from game.language import isolated, tr
from game.player.playing.maze_source import file_source
from game.player.progress.pack_progress import best_on, medal_on, progress_in
from game.rules.time_text import show_score
from game.store import paths
from game.store.levels.cards import Card, LevelCache
from game.store.levels.journey import journey_of
from game.store.levels.lister import LevelFinder
from game.store.levels.packs import OWN_PACK, Listing, Pack, Place
from game.ui.app import App
from game.ui.draw import sprites
from game.ui.draw.canvas import BODY, SMALL, Canvas
from game.ui.draw.pen import BLACK
from game.ui.maze_view.pictures.samples import thumbnail
from game.ui.scenes.common import labels
from game.ui.scenes.common.level_lines import level_line
from game.ui.scenes.menus.pack import PackScene
from game.ui.scenes.race.play.launching import launch
from game.ui.scenes.race.results.celebration import draw_medals
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import (
    Button,
    Label,
    Picture,
    Tile,
    Widget,
    chooser,
    columns,
    grid,
    step_through,
    strip,
)

_ACROSS, _DOWN, _MOST_MEDALS = 4, 2, 16
PER_PAGE = _ACROSS * _DOWN
_LOOK_AGAIN_SECONDS = 0.7
_MOST_READ = 200
"""Of a larger pack, only the pages that are looked at are read."""
_MOONLIGHT = (150, 160, 215)


class LevelsScene(Page[App]):
    def __init__(
        self, app: App, pack: Pack | None = None, known: "LevelsScene | None" = None
    ) -> None:
        """It opens at `pack`, with the levels that the scene `known` has read already."""
        super().__init__(app)
        self._cache, self._lister = LevelCache(), LevelFinder()
        self.found: list[Listing] = known.found if known else []
        self.cards: dict[Listing, Card] = dict(known.cards) if known else {}
        self._pack = pack
        self._in_view: tuple[list[Listing], list[Listing]] = [], []
        """These are the page that was last laid out, and its whole pack."""
        self.shown: list[tuple[Listing, FRect]] = []
        """These are the levels of that page, each with its box."""
        self._begun: Listing | None = None
        """The focus moves on from this level, the unfinished one that was last chosen."""
        self._finder: Job | None = None
        self._reader: tuple[list[Listing], Job] | None = None

    @property
    def heading(self) -> str:
        return tr("Levels")

    def enter(self) -> None:
        self._finder = self.app.jobs.repeat(self.find, self._listed, _LOOK_AGAIN_SECONDS)

    def find(self) -> list[Listing]:
        """Returns the levels to list. It is called in the background."""
        return self._lister.find()

    def event(self, event: pygame.Event) -> bool:
        if event.type == pygame.WINDOWFOCUSGAINED:
            self._lister.doubt()
        return super().event(event)

    def leave(self) -> None:
        for job in (self._finder, self._reader and self._reader[1]):
            if job:
                job.cancel()
        self._reader = None

    def _listed(self, listings: list[Listing]) -> None:
        if listings is not self.found and listings != self.found:
            self.refresh()
        self.found = listings

    def update(self, now: float) -> None:
        """Read the page in view first, so that a room that hangs holds up only its own pack."""
        listings, pack = self._in_view
        if self._reader and self._reader[0] == listings:
            return
        if self._reader:
            self._reader[1].cancel()
        work = partial(self._cache.cards, listings, pack if len(pack) <= _MOST_READ else [])
        self._reader = (
            listings,
            self.app.jobs.repeat(work, self._were_read, _LOOK_AGAIN_SECONDS),
        )

    def _were_read(self, cards: dict[Listing, Card]) -> None:
        if any(self.cards.get(listing) != card for listing, card in cards.items()):
            self.cards |= cards
            self.refresh()

    def packs(self) -> dict[Pack, list[Listing]]:
        packs: dict[Pack, list[Listing]] = {}
        others = (one for one in self.found if one.pack.place is not Place.SHIPPED)
        listings = [*journey_of(self.found), *others, *self.room_levels()]
        for listing in sorted(listings, key=lambda one: one.pack.place is not Place.SET_WORK):
            packs.setdefault(listing.pack, []).append(listing)
        return packs | {OWN_PACK: packs.get(OWN_PACK, [])}

    def room_levels(self) -> tuple[Listing, ...]:
        return self.app.classroom.levels

    def choose(self, listing: Listing) -> None:
        everything = [one for pack in self.packs().values() for one in pack]
        if listing.pack.place is Place.SET_WORK:
            everything = self.packs()[listing.pack]
        elif listing.pack.place is Place.SHIPPED:
            everything = journey_of(everything)
        self.play(listing, everything)

    def play(self, listing: Listing, among: list[Listing]) -> None:
        if not self._finished(listing):
            self._begun, self.focus = listing, None
        launch(self.app, file_source(listing, among))

    def _step_pack(self, by: int) -> None:
        self._pack = step_through(list(self.packs()), self._pack, by)
        self.page, self.focus = 0, 0

    def top_row(self, box: FRect, pack: Pack) -> list[Widget]:
        packs, (which, middle, right) = self.packs(), columns(box, 2, 1.5, 1)
        place = tr("Pack {number} of {total}", number=list(packs).index(pack) + 1, total=len(packs))
        return [
            chooser(which, place, pack.title, self._step_pack),
            *self.pack_tools(middle, right, packs[pack]),
        ]

    def pack_tools(self, middle: FRect, right: FRect, listings: list[Listing]) -> list[Widget]:
        done = progress_in(self.app.progress, listings, self.cards)
        count = tr("{done} of {total} finished", done=done.finished, total=len(listings))
        total = labels.best_total(done.total, done.by_turns)
        few = len(done.medals) <= _MOST_MEDALS
        scene = partial(PackScene, self.app, listings[0].pack if listings else OWN_PACK, listings)
        return [
            Label(
                strip(middle, -19, 20) if few else middle,
                labels.joined(count, total),
                SMALL,
                self.theme.muted,
                "centre",
            ),
            Picture(strip(middle, -44, 25), partial(draw_medals, done.medals if few else ())),
            Button(right, tr("Whole pack…"), lambda: self.app.push(scene()), icon="trophy"),
        ]

    def body(self, box: FRect) -> list[Widget]:
        packs = self.packs()
        chosen = self._pack if self._pack in packs else next(iter(packs))
        listings = packs[chosen]
        shown = self.shown = self.paged(listings, grid(strip(box, 56, 392), _ACROSS, _DOWN, 12))
        self._in_view = [listing for listing, _ in shown], listings
        widgets = self.top_row(strip(box, 0, 42), chosen)
        widgets.append(Picture(strip(box, -44, 44), partial(self._draw_about, shown)))
        next_up = self._next_up(self._in_view[0])
        for listing, place in shown:
            paint = partial(self.draw_card, listing, listings.index(listing) + 1)
            widgets.append(
                Tile(place, "", partial(self.choose, listing), paint, first=listing is next_up)
            )
        if self.found and not listings:
            advice = self.empty_advice()
            widgets.append(Label(strip(box, 150, 130), advice, BODY, self.theme.muted, "centre"))
        return widgets

    def empty_advice(self) -> str:
        return tr("Make a maze and save it, or put a file in\n{folder}", folder=paths.user_levels())

    def _next_up(self, page: list[Listing]) -> Listing | None:
        onwards = page[page.index(self._begun) :] if self._begun in page else page
        return next(iter([one for one in onwards if not self._finished(one)] + onwards), None)

    def _finished(self, listing: Listing) -> bool:
        card = self.cards.get(listing)
        return card is not None and self.app.progress.has_finished(listing, card)

    def _draw_about(self, shown: list[tuple[Listing, FRect]], canvas: Canvas, box: FRect) -> None:
        focused = self.focused
        card = next(
            (self.cards.get(one) for one, place in shown if focused and place == focused.box), None
        )
        if card and card.problem:
            canvas.paragraph(card.problem, box, BODY - 3, canvas.theme.warning, "centre")
        elif card and card.level:
            by = tr("By {author}", author=card.level.author) if card.level.author else ""
            line = level_line(card.level, self.app.settings.style, self.app.controls.key_name)
            canvas.paragraph(labels.joined(line, by), box, BODY - 3, canvas.theme.muted, "centre")

    def draw_card(self, listing: Listing, number: int, canvas: Canvas, box: FRect) -> None:
        card, theme, inside = self.cards.get(listing), canvas.theme, box.inflate(-20, -16)
        if not card:
            return
        picture, facts = strip(inside, 0, inside.height - 48), strip(inside, -20, 20)
        canvas.text(
            f"{number}. {isolated(card.title)}", strip(inside, -44, 24), BODY - 1, bold=True
        )
        if not card.level:
            canvas.icon("warning", picture.center, 64, theme.warning)
            canvas.text(tr("Has a problem"), facts, SMALL, theme.warning)
            return
        size = f"{card.level.width}x{card.level.height}"
        canvas.text(
            card.level.author if listing.pack.place is Place.SENT else size,
            facts,
            SMALL,
            theme.muted,
        )
        if card.maze:
            level_theme = self.app.theme(card.level.theme)
            small = thumbnail(card.maze, level_theme, canvas.pixels(picture.inflate(-6, -6)).size)
            canvas.panel(picture, BLACK if card.level.sight else level_theme.backdrop, 6)
            canvas.sprite(small, picture.center)
            if card.level.sight:
                canvas.icon("moon", (picture.centerx + 30, picture.centery + 8), 36, _MOONLIGHT)
        if best := best_on(self.app.progress, card):
            canvas.text(
                show_score(best.ticks, best.by_turns), facts, SMALL, align="right", bold=True
            )
        if medal := medal_on(self.app.progress, listing, card):
            canvas.sprite(sprites.medal(canvas.px(40), medal), (inside.right - 16, inside.top + 18))
