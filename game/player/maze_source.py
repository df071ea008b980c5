"""What a player chose to play: how to build it, and what comes after it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count

from game.errors import MazerunError
from game.formats.level.codes import fresh_seed, with_seed
from game.formats.level.strict import from_strict
from game.maze.generate.build import Report, build
from game.maze.level import Level
from game.maze.maze import Maze
from game.player.profile import Profile
from game.room.folder import Round, check_fits
from game.rules.inputs import Style
from game.rules.presets import Preset, daily_maze
from game.rules.replay import Replay
from game.store.levels import Listing, build_file


@dataclass(frozen=True)
class MazeSource:
    make: Callable[[Report], Maze]
    first_sight: bool = False
    following: Callable[[], MazeSource] | None = None
    following_label: str = "New maze"
    listing: Listing | None = None
    """The file to watch for changes."""
    friend: Replay | None = None
    style: Style | None = None
    """Overrides the setting."""


def level_source(level: Level, first_sight: bool = False) -> MazeSource:
    return MazeSource(
        lambda report: build(with_seed(level), report), first_sight, _like(level, first_sight)
    )


def maze_source(maze: Maze, friend: Replay | None = None) -> MazeSource:
    return MazeSource(lambda _: maze, following=_like(maze.level, False), friend=friend)


def _like(level: Level, first_sight: bool) -> Callable[[], MazeSource] | None:
    """Another maze of the same kind, if a new seed makes one."""
    fresh = replace(level, name="", description="", seed=None)
    return (lambda: level_source(fresh, first_sight)) if level.needs_seed else None


def file_source(listing: Listing, later: Sequence[Listing] = ()) -> MazeSource:
    source = MazeSource(lambda report: build_file(listing.open(), report), listing=listing)
    if not later:
        return source
    following = lambda: file_source(later[0], later[1:])  # noqa: E731
    return replace(source, following=following, following_label="Next level")


def after(source: MazeSource, maze: Maze) -> MazeSource | None:
    following = source.following or _like(maze.level, False)
    return following() if following else None


def quick_stage(profile: Profile) -> int:
    return next(
        stage for stage in count(1) if f"Quick play {stage}" not in profile.records.finished
    )


def quick_source(profile: Profile) -> MazeSource:
    """Starts small, and grows and gains extras with each win."""
    stage = quick_stage(profile)
    width = min(4 + 2 * stage, 100)
    level = Level(
        name=f"Quick play {stage}",
        width=width,
        height=width * 3 // 5 + 1,
        remove_walls=width // 4 if stage >= 4 and stage % 2 == 0 else 0,
        teleports=min(stage // 3, 8),
    )
    return replace(level_source(level), following=lambda: quick_source(profile))


def preset_source(preset: Preset) -> MazeSource:
    return MazeSource(
        lambda _: preset.draw(iter(fresh_seed, None)), True, lambda: preset_source(preset)
    )


def daily_source(day: str) -> MazeSource:
    return MazeSource(lambda _: daily_maze(day), True)


def round_maze(round: Round, report: Report = lambda _: None) -> Maze:
    level = from_strict(round.level)
    check_fits(level)
    maze = build(level, report)
    if maze.fingerprint != round.fingerprint:
        raise MazerunError("this round's maze has been altered; ask for a new round")
    return maze


def round_source(round: Round, friend: Replay | None = None) -> MazeSource:
    return MazeSource(lambda report: round_maze(round, report), friend=friend)
