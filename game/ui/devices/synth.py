"""The game's sounds, computed from a few notes each."""

import numpy as np
from numpy.typing import NDArray

from game.maze.piece_kinds import CHEESE, KIND_OF
from game.rules.run import FASTEST, SLOWEST

RATE = 44100
Wave = NDArray[np.float64]
_PENTATONIC = (0, 2, 4, 7, 9, 12, 14, 16, 19, 21, 24)


def _note(semitones: float, seconds: float, volume: float, slide: float = 0) -> Wave:
    """Returns a plucked tone, counted from middle C, that may slide by some semitones."""
    share = np.linspace(0, 1, int(RATE * seconds))
    phase = np.cumsum(261.63 * 2 ** ((semitones + slide * share) / 12)) * (2 * np.pi / RATE)
    # It starts and ends at silence, or it would click.
    envelope = np.minimum(1, share * seconds / 0.004) * (1 - share) ** 2
    return np.asarray(volume * envelope * (np.sin(phase) + 0.25 * np.sin(2 * phase)) / 1.25)


def _tune(notes: tuple[int, ...], apart: float, volume: float) -> Wave:
    ring = 3 * apart
    wave = np.zeros(int(RATE * (apart * len(notes) + ring)))
    for number, semitones in enumerate(notes):
        note, at = _note(semitones, ring, volume), int(RATE * apart * number)
        wave[at : at + len(note)] += note
    return wave


def _hiss(seconds: float, volume: float) -> Wave:
    count = int(RATE * seconds)
    swell = np.sin(np.linspace(0, np.pi, count))
    return np.asarray(volume * swell * np.random.default_rng(1).uniform(-1, 1, count))


def make_cues() -> dict[str, bytes]:
    waves = {
        f"step {pace}": _note(_PENTATONIC[SLOWEST - pace], 0.055, 0.16)
        for pace in range(FASTEST, SLOWEST + 1)
    }
    # Each cheese sounds higher than the last, and the last of all raises the flag.
    waves |= {
        f"cheese {left}": _note(_PENTATONIC[-left], 0.12, 0.35, slide=7)
        for left in range(1, KIND_OF[CHEESE].most or 0)
    }
    waves |= {
        "cheese 0": _tune((19, 24, 28, 31), 0.05, 0.3),
        "key": np.concatenate([_tune((28, 35), 0.04, 0.28), _note(-8, 0.25, 0.2, slide=7)]),
        "locked": _tune((-5, -5), 0.06, 0.35),
        "gate": _note(16, 0.09, 0.22, slide=-9),
        "caught": np.concatenate([_note(-10, 0.3, 0.4, slide=24), _tune((16, 12, 16), 0.07, 0.25)]),
        "undo": _note(12, 0.09, 0.2, slide=-12),
        "bump": _note(-14, 0.11, 0.45, slide=-7),
        "scrape": _hiss(0.05, 0.09),
        "teleport": _note(2, 0.24, 0.35, slide=26),
        "ahead": _tune((19, 26), 0.06, 0.28),
        "behind": _tune((14, 9), 0.07, 0.28),
        "count": _note(7, 0.14, 0.35),
        "go": _note(19, 0.3, 0.4),
        "finish": _tune((12, 16, 19, 24), 0.08, 0.3),
        "medal": _tune((24, 31), 0.1, 0.28),
        "time up": _tune((7, 3, -2), 0.13, 0.3),
        "click": _note(14, 0.035, 0.12),
    }
    return {name: (wave * 32767).astype(np.int16).tobytes() for name, wave in waves.items()}
