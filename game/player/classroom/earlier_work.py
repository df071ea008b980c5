"""A set level that the player had finished before it was set, or outside a lesson, counts too."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.formats.replay_file import read_replay
from game.jobs import Jobs
from game.player.classroom.membership import Classroom
from game.rules.replay import Replay
from game.store.files import read_file
from game.store.progress.records import PlayerRecords


def hand_in_earlier_runs(
    fingerprints: Iterable[str], records: PlayerRecords, classroom: Classroom, jobs: Jobs
) -> None:
    for fingerprint in fingerprints:
        if (history := records.on_maze(fingerprint)).runs:
            path = (history.best or history.runs[-1]).path
            jobs.write(partial(_read, path), classroom.hand_in)


def _read(path: Path) -> Replay:
    """Reads a replay without its round, so that the room does not take it for a second try."""
    return replace(read_replay(read_file(path)), round="")
