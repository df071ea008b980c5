"""The room that this game has joined. Outside one, every answer is empty."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from game.formats.text.clean import name_key
from game.jobs import Jobs
from game.rules.replay import Replay

if TYPE_CHECKING:
    from game.room.connection import Connection
    from game.room.folder import Round
    from game.room.standings import Standing
    from game.store.packs import Listing


class Classroom:
    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._link: Connection | None = None

    def join(self, folder: Path) -> None:
        # Most starts join no room, and need not wait for its code to load.
        from game.room.connection import Connection

        self.leave()
        self._link = Connection(folder, self._jobs)

    def leave(self, patience: float = 0) -> None:
        """Results that are still waiting get so many seconds more, then stay for next time."""
        if self._link:
            self._link.close(0 if self.trouble else patience)
        self._link = None

    @property
    def folder(self) -> Path | None:
        return self._link.folder if self._link else None

    @property
    def state(self) -> object:
        """Differs whenever something that a screen may show has changed."""
        return self._link and (self._link, self._link.revision, self.trouble)

    @property
    def trouble(self) -> str:
        return self._link.trouble if self._link else ""

    @property
    def hosted(self) -> bool:
        return bool(self._link and self._link.view.room)

    @property
    def named(self) -> bool:
        """Whether somebody has said who they are since joining. Log-ins are often shared."""
        return bool(self._link and self._link.pupil.player)

    @property
    def round(self) -> Round | None:
        """The latest, open or not."""
        return self._link.view.room.latest if self._link and self._link.view.room else None

    @property
    def standings(self) -> tuple[Standing, ...]:
        return self._link.view.standings if self._link else ()

    @property
    def roster(self) -> tuple[str, ...]:
        return self._link.view.roster if self._link else ()

    @property
    def levels(self) -> tuple[Listing, ...]:
        return self._link.view.levels if self._link else ()

    @property
    def waiting(self) -> int:
        return self._link.view.waiting if self._link else 0

    def standing_of(self, player: str) -> Standing | None:
        return next(
            (one for one in self.standings if one.result.player_key == name_key(player)), None
        )

    def announce(self, player: str) -> None:
        if self._link:
            self._link.announce(player)

    def set_racing(self, racing: bool) -> None:
        if self._link:
            self._link.pupil.racing = racing

    def hand_in(self, replay: Replay) -> None:
        if self._link:
            self._link.hand_in(replay)
