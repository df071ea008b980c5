"""A set level that the player had finished before it was set counts too."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from game.formats.replay_file import read_replay
from game.jobs import Jobs
from game.player.classroom import Classroom
from game.room.set_work import Work
from game.rules.replay import Replay
from game.store.files import read_file
from game.store.records import PlayerRecords


def hand_in_earlier_runs(
    work: Work, records: PlayerRecords, classroom: Classroom, jobs: Jobs
) -> None:
    for level in work.levels:
        if (history := records.on_maze(level.fingerprint)).runs:
            path = (history.best or history.runs[-1]).path
            jobs.write(partial(_read, path), classroom.hand_in)


def _read(path: Path) -> Replay:
    """One that was run in a round is in the room already, and must not seem a second try."""
    return replace(read_replay(read_file(path)), round="")
