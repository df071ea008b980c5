"""Opening replay files, which are never trusted."""

from collections.abc import Callable
from pathlib import Path

from game.errors import MazerunError
from game.formats.level.codes import title_of
from game.formats.pack_run_file import read_any_run, write_any_run
from game.formats.text.clean import slug
from game.formats.versioned_json import NewerVersionError
from game.language import tr
from game.maze.generate.build import build
from game.maze.level import Level
from game.maze.maze import Maze
from game.rules.pack_replay import PackReplay
from game.rules.replay import Replay
from game.rules.time_text import show_figure
from game.rules.verify import Outcome, Verdict, judge, judge_pack
from game.store import paths
from game.store.files import read_file, write_new

Builder = Callable[[Level], Maze]


def verify_file(path: Path, builder: Builder = build) -> Verdict:
    try:
        run = read_any_run(read_file(path))
        return (
            judge(run, builder(run.level)) if isinstance(run, Replay) else judge_pack(run, builder)
        )
    except MazerunError as error:
        return refusal(error)


def refusal(error: MazerunError) -> Verdict:
    outcome = Outcome.NEWER_VERSION if isinstance(error, NewerVersionError) else Outcome.UNREADABLE
    return Verdict(outcome, str(error).partition("\n")[0])


def open_run(path: Path, builder: Builder = build) -> Verdict:
    """Opens a valid replay, or a valid pack run."""
    verdict = verify_file(path, builder)
    if not verdict.valid:
        raise MazerunError(f"{path.name}: {verdict.error}")
    return verdict


def open_replay(path: Path, builder: Builder = build) -> tuple[Replay, Maze]:
    if proof := open_run(path, builder).proof:
        return proof
    raise MazerunError(tr("{name} is a pack run; open it by itself", name=path.name))


def open_replays(files: list[Path], builder: Builder = build) -> tuple[Maze, list[Replay]]:
    """Opens replays, which must all be of one maze."""
    first, maze = open_replay(files[0], builder)
    replays, roomiest = [first], maze
    for path in files[1:]:
        replay, other = open_replay(
            path, lambda level: maze if level == first.level else builder(level)
        )
        if other.fingerprint != maze.fingerprint:
            raise MazerunError(
                tr(
                    "{name} and {name2} are runs of different mazes",
                    name=path.name,
                    name2=files[0].name,
                )
            )
        # Their time limits may differ, and the slowest run's leaves room for all.
        if all(replay.ticks > one.ticks for one in replays):
            roomiest = other
        replays.append(replay)
    return maze if roomiest.level.time_limit == maze.level.time_limit else roomiest, replays


def share_replay(replay: Replay | PackReplay) -> Path:
    """Save a copy under a name that says whose run it is, where, and how quick."""
    time = show_figure(replay.ticks, replay.by_turns).replace(":", "m").replace(".", "s")
    time += "-steps" if replay.by_turns else ""
    title = title_of(replay.level) if isinstance(replay, Replay) else replay.pack
    stem = "_".join([slug(title), slug(replay.player, "run"), time])
    return write_new(paths.exports(), stem, ".json", write_any_run(replay))
