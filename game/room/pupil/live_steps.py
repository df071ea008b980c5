"""The steps of a run are cut into lines as it goes on."""

import threading
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.room.model.messages import Line, Steps
from game.rules.inputs import Input, Style
from game.rules.run import Run

_INPUTS_A_LINE = 150


class _Progress(NamedTuple):
    pupil: str
    round: str
    style: Style
    inputs: Sequence[Input]
    given: int
    """This many of the inputs had been given by the tick."""
    tick: int


class LiveSteps:
    """The frame loop calls `show`, and a background thread `take`."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._unsent: dict[str, _Progress] = {}
        self._last: dict[str, _Progress] = {}
        self._sent: dict[str, int] = {}
        self._turns: tuple[Input, ...] = ()
        self._undos = 0

    def show(self, attempt: str, pupil: str, round_id: str, run: Run) -> None:
        inputs = run.inputs
        if run.maze.by_turns:
            # A line never takes a step back, so what follows an undo is a new attempt.
            inputs, before = tuple(inputs), self._turns
            self._turns, self._undos = inputs, self._undos + (inputs[: len(before)] != before)
            attempt = f"{attempt} {self._undos}"
        progress = _Progress(pupil, round_id, run.style, inputs, len(inputs), run.tick)
        with self._lock:
            self._unsent[attempt], self._last = progress, {attempt: progress}

    def start_again(self) -> None:
        """The host has missed the start of the latest run, so all of it is sent afresh."""
        with self._lock:
            self._sent, self._unsent = {}, self._last | self._unsent

    def take(self) -> list[Steps]:
        with self._lock:
            unsent, self._unsent = self._unsent, {}
        steps = [
            Steps(pupil=one.pupil, line=line)
            for attempt, one in unsent.items()
            for line in self._lines(attempt, one)
        ]
        self._sent |= {attempt: one.given for attempt, one in unsent.items()}
        return steps

    def _lines(self, attempt: str, run: _Progress) -> Iterator[Line]:
        sent = self._sent.get(attempt, 0)
        for first in range(sent, run.given, _INPUTS_A_LINE) or [sent]:
            end = min(first + _INPUTS_A_LINE, run.given)
            tick = min(run.inputs[end][0], run.tick) if end < run.given else run.tick
            yield Line("", run.round, attempt, run.style, first, tick, tuple(run.inputs[first:end]))
