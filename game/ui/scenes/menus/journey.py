"""The journey's map: an island for each shipped pack, and one button to carry on."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from math import ceil

from pygame import FRect

from game.language import tr
from game.player.progress.pack_progress import next_on_journey, progress_in
from game.rules.medals import Medal
from game.store.levels.journey import JOURNEY_CACHE, journey_of
from game.store.levels.packs import OWN_PACK, Listing, Pack, Place
from game.ui.app import App
from game.ui.draw import islands, piece_sprites, sprites
from game.ui.draw.canvas import BODY, LARGE, SMALL, Canvas
from game.ui.draw.pen import OUTLINE, WHITE, Spot
from game.ui.maze_view.pictures.samples import thumbnail
from game.ui.scenes.menus.levels import LevelsScene
from game.ui.scenes.race.results.ending import EndingScene
from game.ui.toolkit.widgets import Button, Picture, Tile, Widget, columns, grid, strip

_DOWN, _MOST_STONES = 2, 24


def open_levels(app: App) -> None:
    """Open the map, and any set work on top of it."""
    app.push(JourneyScene(app))
    if any(one.pack.place is Place.SET_WORK for one in app.classroom.levels):
        app.push(LevelsScene(app))


class _Island(Tile):
    """An island lies on the sea without a plate. Its name shows the focus."""

    def draw(self, canvas: Canvas, focused: bool) -> None:
        self.paint(canvas, self.box)
        theme, sign = canvas.theme, strip(self.box, -30, 27).inflate(-16, 0)
        canvas.panel(sign, theme.accent if focused else theme.panel)
        ink = theme.on_accent if focused else theme.text
        canvas.text(self.text, sign.inflate(-10, 0), SMALL + 1, ink, "centre", bold=True)


class JourneyScene(LevelsScene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._cache = JOURNEY_CACHE

    def enter(self) -> None:
        super().enter()
        self.focus = None

    def _open(self, pack: Pack) -> None:
        self.app.push(LevelsScene(self.app, pack, self))

    def body(self, box: FRect) -> list[Widget]:
        journey, packs = journey_of(self.found), self.packs()
        if not self.found:
            return []
        self._in_view = journey, []
        shipped = [pack for pack in packs if pack.place is Place.SHIPPED]
        next_up = next_on_journey(self.app.progress, journey, self.cards)
        sea = strip(box, 0, box.height - 66)
        places = _places(sea.inflate(-56, -8), len(shipped))
        return [
            *self._buttons(strip(box, -56, 56), journey, next_up),
            Picture(sea, partial(_draw_sea, places)),
            *(
                _Island(
                    place,
                    pack.title,
                    partial(self._open, pack),
                    partial(self._draw_island, number, leftwards, packs[pack], next_up),
                )
                for number, (pack, (place, leftwards)) in enumerate(
                    zip(shipped, places, strict=True)
                )
            ),
            Picture(sea, partial(self._draw_goal, places, not next_up)),
        ]

    def _buttons(self, row: FRect, journey: list[Listing], next_up: Listing | None) -> list[Widget]:
        # Each of the other places has a button, which opens its first pack.
        firsts = {pack.place: pack for pack in reversed(self.packs())}
        names = {
            Place.SET_WORK: "",
            Place.ROOM: Pack(Place.ROOM).title,
            Place.OWN: OWN_PACK.title,
        }
        others = [
            (name or firsts[at].title, firsts[at]) for at, name in names.items() if at in firsts
        ]
        main, *rest = columns(row, 2.6, *[1] * len(others))
        if next_up:
            card = self.cards.get(next_up)
            text, click = tr("Continue"), partial(self.choose, next_up)
            detail = card.title if card else ""
        else:
            done = progress_in(self.app.progress, journey, self.cards)
            text, detail = tr("See the ending"), ""
            click = partial(self.app.push, EndingScene(self.app, done, self.app.pop))
        return [
            Button(main, text, click, detail=detail, size=LARGE, icon="play", first=True),
            *(
                Button(place, name, partial(self._open, pack), size=BODY - 1, icon="folder")
                for (name, pack), place in zip(others, rest, strict=True)
            ),
        ]

    def _draw_island(
        self,
        number: int,
        leftwards: bool,
        levels: list[Listing],
        next_up: Listing | None,
        canvas: Canvas,
        box: FRect,
    ) -> None:
        def at(x: float, y: float) -> Spot:
            half = box.width / 2
            return box.centerx + (-x if leftwards else x) * half, _road_height(box) + y * half

        canvas.sprite(
            islands.island(canvas.px(box.width + 2), number, leftwards, canvas.theme), at(0, 0)
        )
        self._draw_landmark(canvas, levels, at(-0.42, -0.24), box.width * 0.27)
        medals = progress_in(self.app.progress, levels, self.cards).medals[:_MOST_STONES]
        spots = [at(*spot) for spot in islands.stones(len(medals))]
        size = min(24, 250 / len(medals))
        for medal, spot in zip(medals, spots, strict=True):
            if medal:
                canvas.sprite(sprites.medal(canvas.px(size * 1.15), medal), spot)
            else:
                canvas.sprite(sprites.dot(canvas.px(size * 0.7), OUTLINE), spot)
                canvas.sprite(sprites.dot(canvas.px(size * 0.7 - 3), WHITE), spot)
        if next_up in levels:
            x, y = spots[min(levels.index(next_up), len(spots) - 1)]
            canvas.sprite(sprites.dot(canvas.px(54), canvas.theme.accent, 170), (x, y))
            canvas.runner(self.app.look, (x, y), 50)

    def _draw_landmark(
        self, canvas: Canvas, levels: list[Listing], spot: Spot, size: float
    ) -> None:
        """Draws the chief thing of the pack's first maze that is lit, or else that maze."""
        mazes = (card.maze for one in levels if (card := self.cards.get(one)) and card.maze)
        if not (maze := next((one for one in mazes if not one.level.sight), None)):
            return
        pieces, side = maze.pieces, canvas.px(size * 0.9)
        if pieces.minotaur:
            canvas.sprite(piece_sprites.minotaur(canvas.px(size * 1.1), canvas.theme), spot)
        elif pieces.keys:
            canvas.sprite(piece_sprites.key(side, 0, canvas.theme), spot)
        elif pieces.cheese:
            canvas.sprite(piece_sprites.cheese(side, canvas.theme), spot)
        elif maze.pads:
            canvas.sprite(sprites.pad(side, 0), spot)
        else:
            theme = self.app.theme(maze.level.theme)
            canvas.sprite(thumbnail(maze, theme, (canvas.px(size), canvas.px(size * 0.85))), spot)

    def _draw_goal(
        self, places: Sequence[tuple[FRect, bool]], won: bool, canvas: Canvas, _: FRect
    ) -> None:
        for box, leftwards in places[-1:]:
            x, y = box.left - 6 if leftwards else box.right + 6, _road_height(box)
            canvas.sprite(sprites.dot(canvas.px(36), islands.ROAD), (x, y))
            canvas.icon("trophy", (x, y - 14), 46, OUTLINE)
            canvas.icon("trophy", (x, y - 14), 40, sprites.MEDAL_COLOURS[Medal.GOLD])
            if won:
                canvas.runner(self.app.look, (x + 4, y + 26), 50)


def _road_height(box: FRect) -> float:
    return box.centery - 14


def _places(box: FRect, count: int) -> list[tuple[FRect, bool]]:
    """Gives each island's box, and whether its road runs leftwards, as it does in the lower row."""
    across = max(1, ceil(count / _DOWN))
    boxes = grid(box, max(4, across), _DOWN, 0)
    upper, lower = boxes[: len(boxes) // 2], boxes[len(boxes) // 2 :]
    return [*((one, False) for one in upper), *((one, True) for one in reversed(lower))][:count]


def _draw_sea(places: Sequence[tuple[FRect, bool]], canvas: Canvas, box: FRect) -> None:
    canvas.panel(box, islands.sea(canvas.theme))
    for (upper, before), (lower, after) in pairwise(places):
        if before != after:
            width, top, bottom = (
                islands.ROAD_WIDTH * upper.width / 2,
                _road_height(upper),
                _road_height(lower),
            )
            for part in (
                FRect(upper.right - 8, top, 16, 0),
                FRect(upper.right + 8, top, 0, bottom - top),
                FRect(upper.right - 8, bottom, 16, 0),
            ):
                canvas.panel(part.inflate(width, width), islands.ROAD, width)
