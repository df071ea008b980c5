"""A maze as one line of JSON."""

import json

from game.formats.level.codes import title_of
from game.maze.maze import Maze
from game.maze.piece_kinds import PIECE_KINDS
from game.maze.pieces import Pieces
from game.rules.perfect import perfect_ticks


def digit_rows(digits: str, width: int) -> list[str]:
    return [digits[at : at + width] for at in range(0, len(digits), width)]


def maze_fields(maze: Maze, pieces: Pieces) -> dict[str, object]:
    """Describes a maze in values that JSON can hold, with its pieces in the order given."""
    return {
        "name": title_of(maze.level),
        "width": maze.width,
        "height": maze.height,
        "cells": digit_rows(maze.cells.hex()[1::2], maze.width),
        "start": maze.point(maze.start),
        "exits": [maze.point(cell) for cell in sorted(maze.exits)],
        "teleports": [[maze.point(pad) for pad in pair] for pair in maze.pairs],
        **{kind.key: pieces.in_points(kind, maze.point) for kind in PIECE_KINDS},
        "minotaur": None if maze.minotaur is None else maze.point(maze.minotaur),
        "turns": maze.by_turns,
        "route_steps": maze.route_steps,
        "perfect_ticks": perfect_ticks(maze),
        "seed": maze.level.seed,
        "fingerprint": maze.fingerprint,
    }


def maze_json(maze: Maze, solution: bool = False) -> str:
    fields = maze_fields(maze, maze.pieces.in_reading_order())
    if solution:
        fields["solution"] = [maze.point(cell) for leg in maze.legs(maze.route()) for cell in leg]
    return json.dumps(fields) + "\n"
