"""A maze as one line of JSON."""

import json

from game.formats.level.codes import title_of
from game.maze.maze import Maze
from game.rules.perfect import perfect_ticks


def maze_json(maze: Maze, solution: bool = False) -> str:
    digits = maze.cells.hex()[1::2]
    pieces = maze.pieces.in_reading_order()
    fields = {
        "name": title_of(maze.level),
        "width": maze.width,
        "height": maze.height,
        "cells": [digits[at : at + maze.width] for at in range(0, len(digits), maze.width)],
        "start": maze.point(maze.start),
        "exits": [maze.point(cell) for cell in sorted(maze.exits)],
        "teleports": [[maze.point(pad) for pad in pair] for pair in maze.pairs],
        "keys": [[maze.point(cell) for cell in lock] for lock in pieces.keys],
        "cheese": [maze.point(cell) for cell in pieces.cheese],
        "gates": [[*maze.point(cell), way.name.lower()] for cell, way in pieces.gates],
        "route_steps": maze.route_steps,
        "perfect_ticks": perfect_ticks(maze.route_steps),
        "seed": maze.level.seed,
        "fingerprint": maze.fingerprint,
    }
    if solution:
        fields["solution"] = [maze.point(cell) for leg in maze.legs(maze.route()) for cell in leg]
    return json.dumps(fields) + "\n"
