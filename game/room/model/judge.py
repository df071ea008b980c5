"""The judge replays what pupils hand in. Only a run that proves its time becomes a result."""

from functools import lru_cache
from typing import NamedTuple

from game.errors import MazerunError
from game.formats.level.codes import title_of, write_code
from game.formats.text.clean import digest, printable
from game.maze.generate.build import build
from game.room.model.facts import Pupil, Result
from game.room.model.handouts import check_fits
from game.rules.replay import Replay
from game.rules.verify import judge

_SLACK = 20_000


class ProvedRun(NamedTuple):
    replay: Replay
    fingerprint: str
    data: bytes

    def result(self, pupil: Pupil, lesson: str, sent_as: str = "") -> Result:
        """Every copy of one run gives the same id, even if its pupil has been merged since."""
        replay = self.replay
        return Result(
            id=digest((sent_as or pupil.id) + self.data.decode("latin-1")),
            class_id=pupil.class_id,
            lesson=lesson,
            pupil=pupil.id,
            fingerprint=self.fingerprint,
            maze=printable(write_code(replay.level) or title_of(replay.level), 100),
            category=replay.category,
            ticks=replay.ticks,
            turns=replay.level.by_turns,
            assisted=replay.assisted,
            round=replay.round,
        )


class Judge:
    def __init__(self) -> None:
        self._build = lru_cache(maxsize=32)(build)

    def prove(self, replay: Replay, data: bytes) -> ProvedRun:
        """Raises MazerunError, with the reason, if the replay proves nothing."""
        check_fits(replay.level)
        maze = self._build(replay.level)
        # Inputs that never finish could keep a runner going for a day of ticks.
        if error := judge(replay, maze, give_up=2 * replay.ticks + _SLACK).error:
            raise MazerunError(error)
        return ProvedRun(replay, maze.fingerprint, data)
