"""A page carves nothing, so the host builds its mazes, on other threads than the server's."""

import asyncio
from functools import lru_cache
from typing import NamedTuple

import msgspec

from game.formats.export.web_maze import web_maze
from game.formats.level.codes import fresh_seed
from game.formats.level.strict import from_strict
from game.maze.generate.build import build
from game.maze.maze import Maze
from game.room.model.handouts import read_handout
from game.rules.quick_play import stage_maze
from game.rules.run import rules_for

_KEPT = 16


class PageMaze(NamedTuple):
    json: msgspec.Raw
    fingerprint: str
    rules: int


def _for_page(maze: Maze) -> PageMaze:
    return PageMaze(
        msgspec.Raw(msgspec.json.encode(web_maze(maze))), maze.fingerprint, rules_for(maze)
    )


class PageMazes:
    def __init__(self) -> None:
        self._building = lru_cache(maxsize=_KEPT)(self._start_building)

    def _start_building(self, handout: bytes, number: int) -> asyncio.Task[PageMaze]:
        def work() -> PageMaze:
            return _for_page(build(from_strict(read_handout(handout).levels[number])))

        return asyncio.create_task(asyncio.to_thread(work))

    async def handed_out(self, handout: bytes, number: int = 0) -> PageMaze:
        """A whole class asks at once, and waits for one building."""
        return await asyncio.shield(self._building(handout, number))

    async def for_practice(self, stage: int) -> PageMaze:
        seeds = iter(fresh_seed, None)
        return await asyncio.to_thread(lambda: _for_page(stage_maze(max(stage, 1), seeds)))
