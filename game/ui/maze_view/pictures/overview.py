"""A whole maze in one picture: for thumbnails, the projector and the finish."""

from collections.abc import Iterable
from typing import NamedTuple

import pygame
from pygame import Rect

from game.formats.theme_file import Colour, Theme
from game.maze.maze import Maze
from game.rules.trail import Sight
from game.ui.draw import sprites
from game.ui.draw.pen import Spot
from game.ui.maze_view.ground.plain import SMALLEST_WALLS, plain_picture
from game.ui.maze_view.ground.props import changing_props, fixed_props
from game.ui.maze_view.ground.tile_map import TileMap

_SMALLEST_TILE, _MOST_TILES = 3, 6000
_WIDEST_SIGHT = 300


class Overview(NamedTuple):
    maze: Maze
    surface: pygame.Surface
    size: float
    """The width of a cell, in pixels."""

    def place(self, spot: Spot) -> Spot:
        return (spot[0] + 1) * self.size, (spot[1] + 1) * self.size

    def spot(self, cell: int) -> Spot:
        return self.place(self.maze.point(cell))

    def trace(
        self, legs: Iterable[list[int]], colour: Colour, width: int, shift: float = 0
    ) -> None:
        size, across, first = self.size, self.maze.width, self.size + shift
        for leg in legs:
            points = [(first + n % across * size, first + n // across * size) for n in leg]
            pygame.draw.lines(self.surface, colour, False, points, width)
            if width > 2:
                joint, back = sprites.dot(width, colour), (width - 1) // 2
                self.surface.fblits([(joint, (x - back, y - back)) for x, y in points])

    def stamp(self, picture: pygame.Surface, cell: int) -> None:
        rect = picture.get_rect(center=self.spot(cell))
        self.surface.blit(picture, rect.clamp(self.surface.get_rect()))


def overview(
    maze: Maze,
    theme: Theme,
    room: tuple[int, int],
    largest: int = 1000,
    dark: bool = False,
) -> Overview:
    """Draws the maze to fit `room` pixels. If `dark`, it shows only what is seen at the start."""
    sight = Sight(maze, min(maze.level.sight, _WIDEST_SIGHT)) if dark and maze.level.sight else None
    if sight:
        sight.reveal(maze.start)
    size = min(room[0] / (maze.width + 1), room[1] / (maze.height + 1), largest)
    size = int(size) if size >= SMALLEST_WALLS else size
    surface = pygame.Surface(
        [max(1, round((side + 1) * size)) for side in (maze.width, maze.height)]
    )
    props = changing_props(maze)
    if size >= _SMALLEST_TILE and (sight or len(maze.cells) <= _MOST_TILES):
        _lay_tiles(surface, maze, theme, int(size), sight)
    elif not sight:
        props = fixed_props(maze) | props if size >= _SMALLEST_TILE else props
        surface.fill(theme.backdrop if maze.level.shape else theme.wall)
        plain = plain_picture(maze, theme, Rect(0, 0, maze.width, maze.height), size)
        surface.blit(plain, plain.get_rect(center=surface.get_rect().center))
    picture = Overview(maze, surface, size)
    # In tiny cells they are larger than life, so that they can be told.
    stamp_size = max(round(size), min(round(3 * size), min(surface.size) // 22), 4)
    for cell, prop in props.items():
        if not sight or sight.seen[cell]:
            picture.stamp(prop.picture(stamp_size, theme), cell)
    return picture


def _lay_tiles(
    surface: pygame.Surface, maze: Maze, theme: Theme, size: int, sight: Sight | None
) -> None:
    tiles = TileMap(maze.level, maze.cells, fixed_props(maze), theme)
    tiles.size, area = size, surface.get_rect()
    if sight:
        # The rest stays black.
        tiles.seen, reach = sight.seen, 2 * (sight.radius + 1) * size
        centre = [(along + 1) * size for along in maze.point(maze.start)]
        area = area.clip(Rect(centre, (0, 0)).inflate(reach, reach))
    tiles.paint(surface, area, (0, 0))
