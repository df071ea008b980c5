"""A source says how to build the maze that a player chose, and what comes after it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from game.formats.level.codes import build_with_seed, fresh_seed
from game.maze.generate.build import Report
from game.maze.level import Level
from game.maze.maze import Maze
from game.player.progress.tracker import Progress
from game.room.model.handouts import Handout
from game.rules.inputs import Style
from game.rules.origin import ANYWHERE, Origin, OriginKind
from game.rules.presets import Preset, daily_maze
from game.rules.quick_play import stage_maze, stage_origin
from game.rules.replay import Replay
from game.store.levels.finding import build_file
from game.store.levels.packs import Listing, Place


@dataclass(frozen=True)
class MazeSource:
    make: Callable[[Report], Maze]
    first_sight: bool = False
    following: Callable[[], MazeSource] | None = None
    origin: Origin = ANYWHERE
    listing: Listing | None = None
    """This file is watched for changes."""
    among: Sequence[Listing] = ()
    """The level was picked from these."""
    friend: Replay | None = None
    by_seed: bool = False
    """The player asked for this very maze, and so is likely to want it again."""
    style: Style | None = None
    counts: bool = True
    """Runs are put on record only if this is true."""

    @property
    def leads_to_level(self) -> bool:
        """Says whether the next level follows, and not a new maze of the same kind."""
        return self.origin.kind is OriginKind.LEVEL and bool(self.following)


def level_source(level: Level, first_sight: bool = False) -> MazeSource:
    return MazeSource(
        partial(build_with_seed, level),
        first_sight,
        _like(level, first_sight),
        by_seed=bool(level.seed),
    )


def maze_source(maze: Maze, friend: Replay | None = None) -> MazeSource:
    return MazeSource(
        lambda _: maze, following=_like(maze.level, False), friend=friend, by_seed=True
    )


def _like(level: Level, first_sight: bool) -> Callable[[], MazeSource] | None:
    """Returns a maker of another maze of this kind, if a new seed gives one."""
    fresh = replace(level, name="", description="", seed=None)
    return (lambda: level_source(fresh, first_sight)) if level.needs_seed else None


def file_source(listing: Listing, among: Sequence[Listing] = ()) -> MazeSource:
    later = among[among.index(listing) + 1 :] if among else ()
    return MazeSource(
        lambda report: build_file(listing.open(), report),
        following=(lambda: file_source(later[0], among)) if later else None,
        among=among,
        origin=listing.origin,
        # Set work never changes, so it needs no watching.
        listing=None if listing.pack.place is Place.SET_WORK else listing,
    )


def after(source: MazeSource, maze: Maze) -> MazeSource | None:
    following = source.following or _like(maze.level, False)
    return following() if following else None


def quick_source(progress: Progress) -> MazeSource:
    stage = progress.quick_stage()
    return MazeSource(
        lambda report: stage_maze(stage, iter(fresh_seed, None), report),
        following=lambda: quick_source(progress),
        origin=stage_origin(stage),
    )


def preset_source(preset: Preset) -> MazeSource:
    return MazeSource(
        lambda _: preset.find_maze(iter(fresh_seed, None)),
        first_sight=True,
        following=lambda: preset_source(preset),
        origin=Origin(OriginKind.PRESET, preset.id),
    )


def daily_source(day: str) -> MazeSource:
    return MazeSource(
        lambda _: daily_maze(day),
        first_sight=True,
        origin=Origin(OriginKind.DAILY, day),
        by_seed=True,
    )


def round_source(handout: Handout, fingerprint: str, friend: Replay | None = None) -> MazeSource:
    return MazeSource(partial(handout.maze, fingerprint), friend=friend)
