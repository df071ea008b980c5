"""Playing sounds, or nothing at all where there is no sound device."""

import os
import sys
from collections.abc import Iterable

import pygame

from game.jobs import Jobs
from game.player.preferences import Preferences
from game.rules.events import (
    Bumped,
    Caught,
    Event,
    Finished,
    FoundCheese,
    FoundKey,
    Locked,
    PassedGate,
    Scraped,
    Stepped,
    Teleported,
    TimedOut,
)

_CUES = {
    Bumped: "bump",
    Caught: "caught",
    Scraped: "scrape",
    Teleported: "teleport",
    Finished: "finish",
    TimedOut: "time up",
    Locked: "locked",
    FoundKey: "key",
    PassedGate: "gate",
}


def _cue(event: Event) -> str:
    if isinstance(event, Stepped):
        return f"step {event.ticks}"
    if isinstance(event, FoundCheese):
        return f"cheese {event.left}"
    return _CUES[type(event)]


class Speaker:
    def __init__(self, preferences: Preferences, jobs: Jobs) -> None:
        self._preferences, self._jobs = preferences, jobs
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        self._started = False
        self._unopened: dict[str, bytes] = {}
        self.hushed = False
        """A room has muted the game. Unlike the setting, this is not remembered."""

    @property
    def muted(self) -> bool:
        return self.hushed or self._preferences.settings.muted

    def toggle_mute(self) -> None:
        self._preferences.change(muted=not self.muted)
        self.hushed = False
        self.start()

    def start(self) -> None:
        """Make the sounds in the background, once, and not while muted."""
        if not (self._started or self.muted):
            self._started = True
            self._jobs.start(lambda _: _make_cues(), self._unopened.update)

    @property
    def is_open(self) -> bool:
        return bool(self._sounds)

    def open_if_ready(self) -> None:
        """Open the mixer. That can hold up every thread for seconds, so never do it in a run."""
        if self._unopened and not self.muted:
            self._sounds = _open_mixer(self._unopened)
            self._unopened.clear()

    def play(self, cue: str) -> None:
        if not self.muted and (sound := self._sounds.get(cue)):
            sound.set_volume((self._preferences.settings.volume / 10) ** 1.5)
            pygame.mixer.find_channel(True).play(sound)

    def follow(self, events: Iterable[Event]) -> None:
        for cue in dict.fromkeys(map(_cue, events)):
            self.play(cue)


def _has_no_device() -> bool:
    """Ask Windows itself, since SDL takes eight seconds and holds up every thread meanwhile."""
    if sys.platform == "win32":
        import ctypes

        return not ctypes.windll.winmm.waveOutGetNumDevs() and "SDL_AUDIODRIVER" not in os.environ
    return False


def _make_cues() -> dict[str, bytes]:
    if _has_no_device():
        return {}
    from game.ui.devices import synth

    return synth.make_cues()


def _open_mixer(cues: dict[str, bytes]) -> dict[str, pygame.mixer.Sound]:
    from game.ui.devices import synth

    try:
        # Left to itself the mixer may pick stereo, and would then misread mono samples.
        pygame.mixer.init(synth.RATE, -16, 1, 512, allowedchanges=0)
        return {name: pygame.mixer.Sound(buffer=data) for name, data in cues.items()}
    except (pygame.error, NotImplementedError):
        return {}
