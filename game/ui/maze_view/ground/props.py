"""A prop is anything that stands on a cell: the start, an exit, a pad or a piece."""

from enum import Enum, auto
from typing import NamedTuple

import pygame

from game.formats.theme_file import Theme
from game.maze.maze import Maze
from game.maze.piece_kinds import KIND_OF, MINOTAUR, Part
from game.ui.draw import piece_sprites, sprites


class Thing(Enum):
    START = auto()
    EXIT = auto()
    PAD = auto()


class Prop(NamedTuple):
    thing: Thing | Part
    number: int = 0
    """Which pair a pad belongs to, which key a key or a door is, or which way a gate points."""

    def picture(self, size: int, theme: Theme) -> pygame.Surface:
        match self.thing:
            case Thing.START:
                return sprites.spool(size, theme.thread)
            case Thing.EXIT:
                return sprites.exit_floor(size)
            case Thing.PAD:
                return sprites.pad(size, self.number)
        return piece_sprites.PICTURES[self.thing](size, self.number, theme)


def fixed_props(maze: Maze) -> dict[int, Prop]:
    props = {pad: Prop(Thing.PAD, number) for number, pair in enumerate(maze.pairs) for pad in pair}
    props |= _pieces(maze, changing=False)
    return props | dict.fromkeys(maze.exits, Prop(Thing.EXIT)) | {maze.start: Prop(Thing.START)}


def changing_props(maze: Maze) -> dict[int, Prop]:
    """Returns the props that a run picks up, opens or moves, by cell."""
    return _pieces(maze, changing=True)


def _pieces(maze: Maze, changing: bool) -> dict[int, Prop]:
    figures = maze.pieces.figures().items()
    return {
        cell: Prop(*one)
        for cell, one in figures
        if (KIND_OF[one.part].carried or one.part is MINOTAUR) is changing
    }
