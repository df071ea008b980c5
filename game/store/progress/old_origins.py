"""Replays of release 1.0 do not say where they came from, so their mazes have to show it."""

import re
from dataclasses import replace

from game.formats.level.codes import is_fresh_seed
from game.maze.level import Level
from game.maze.maze import Maze
from game.rules.origin import Origin, OriginKind
from game.rules.presets import daily_maze, preset_of
from game.rules.quick_play import stage_origin


def _old_stage(stage: int) -> Level:
    """Returns a stage of Quick play as release 1.0 made it."""
    width = min(4 + 2 * stage, 100)
    return Level(
        name=f"Quick play {stage}",
        width=width,
        height=width * 3 // 5 + 1,
        remove_walls=width // 4 if stage >= 4 and stage % 2 == 0 else 0,
        teleports=min(stage // 3, 8),
    )


def infer_origin(maze: Maze) -> Origin:
    """A name is believed only if the maze is one that the game gives under that name."""
    level = maze.level
    if found := re.fullmatch("Quick play ([0-9]{1,6})", level.name):
        stage = int(found[1])
        if replace(level, seed=None) == _old_stage(stage):
            return stage_origin(stage)
    if found := re.fullmatch("Daily ([0-9-]{10})", level.name):
        day = found[1]
        if level == daily_maze(day).level:
            return Origin(OriginKind.DAILY, day)
    if not level.name and is_fresh_seed(level.seed or "") and (preset := preset_of(maze)):
        return Origin(OriginKind.PRESET, preset.id)
    return Origin(OriginKind.TITLE, level.name)
