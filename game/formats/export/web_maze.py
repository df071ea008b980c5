"""A built maze as a browser gets it. `assets/web/rules/maze.js` reads it."""

from game.formats.export.maze_json import digit_rows, maze_fields
from game.maze.maze import Maze
from game.rules.medals import Medal, medal_ticks
from game.rules.perfect import perfect_ticks


def web_maze(maze: Maze) -> dict[str, object]:
    """Describes all that a page needs to play a maze, in values that JSON can hold."""
    level, perfect = maze.level, perfect_ticks(maze)
    # The pieces keep their order, which gives each key the colour that it has in the window.
    fields = maze_fields(maze, maze.pieces)
    del fields["seed"]
    return fields | {
        "author": level.author,
        "description": level.description,
        "theme": level.theme,
        "sight": level.sight,
        "time_limit": level.time_limit,
        # SOLID is 0x10, so the first of a cell's two hex digits is 1 outside the shape.
        "solid": digit_rows(level.shape.hex()[::2], maze.width) if level.shape else None,
        "medals": {
            medal.name.lower(): medal_ticks(medal, perfect)
            for medal in reversed(Medal)
            if medal is not Medal.FINISH
        },
    }
