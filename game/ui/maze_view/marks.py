"""What stands on a cell, and its picture."""

from enum import Enum, auto
from typing import NamedTuple

import pygame

from game.formats.theme_file import Theme
from game.maze.grid import Direction
from game.maze.maze import Maze
from game.ui.draw import piece_sprites, sprites


class Thing(Enum):
    START = auto()
    EXIT = auto()
    PAD = auto()
    GATE = auto()
    KEY = auto()
    DOOR = auto()
    CHEESE = auto()


class Marking(NamedTuple):
    thing: Thing
    number: int = 0
    """Of a pad's pair or of a key; or a gate's direction."""

    def picture(self, size: int, theme: Theme) -> pygame.Surface:
        match self.thing:
            case Thing.START:
                return sprites.spool(size, theme.thread)
            case Thing.EXIT:
                return sprites.exit_floor(size)
            case Thing.PAD:
                return sprites.pad(size, self.number)
            case Thing.GATE:
                return piece_sprites.gate(size, Direction(self.number), theme)
            case Thing.KEY:
                return piece_sprites.key(size, self.number, theme)
            case Thing.DOOR:
                return piece_sprites.door(size, self.number, theme)
        return piece_sprites.cheese(size, theme)


def fixed_marks(maze: Maze) -> dict[int, Marking]:
    marks = {
        pad: Marking(Thing.PAD, number) for number, pair in enumerate(maze.pairs) for pad in pair
    }
    marks |= {cell: Marking(Thing.GATE, way) for cell, way in maze.pieces.gates}
    return (
        marks | dict.fromkeys(maze.exits, Marking(Thing.EXIT)) | {maze.start: Marking(Thing.START)}
    )


def changing_marks(maze: Maze) -> dict[int, Marking]:
    """What a run picks up or opens."""
    marks = dict.fromkeys(maze.pieces.cheese, Marking(Thing.CHEESE))
    for number, (key, *doors) in enumerate(maze.pieces.keys):
        marks |= {key: Marking(Thing.KEY, number)} | dict.fromkeys(
            doors, Marking(Thing.DOOR, number)
        )
    return marks
