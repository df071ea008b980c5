"""Preferences hold the settings and who is playing, and save changes in the background."""

from typing import Any

from msgspec import structs

from game.errors import MazerunError
from game.formats.text.clean import clean_name, name_key
from game.jobs import Jobs
from game.language import tr
from game.player.notices import Notices
from game.rules.looks import Look, read_look
from game.store.settings import Settings, load_settings, save_settings, with_names


class Preferences:
    def __init__(self, jobs: Jobs, notices: Notices) -> None:
        self._jobs, self._notices = jobs, notices
        self.settings, notice = load_settings()
        self._saved = self.settings
        if notice:
            notices.tell(notice)

    @property
    def player(self) -> str:
        return self.settings.player

    def change(self, **settings: Any) -> None:
        changed = structs.replace(self.settings, **settings)
        if changed != self.settings:
            self.settings = changed
            self._jobs.write(lambda: self._save(changed), failed=self._not_saved)

    def choose_player(self, name: str) -> None:
        name = clean_name(name)
        runners = dict(self.settings.runners)
        # Many a child picks an animal first, and a name later.
        if name and not self.player and "" in runners and name_key(name) not in runners:
            runners[name_key(name)] = runners.pop("")
        self.change(player=name, runners=runners)
        self.remember(name)

    def remember(self, name: str) -> None:
        self.change(players=with_names(self.settings.players, name))

    def wish_of(self, name: str) -> Look | None:
        return read_look(self.settings.runners.get(name_key(name)))

    def choose_look(self, name: str, look: Look) -> None:
        self.change(runners=self.settings.runners | {name_key(name): str(look)})

    def _save(self, settings: Settings) -> None:
        """A change that could not be saved goes with the next one."""
        save_settings(settings, since=self._saved)
        self._saved = settings

    def _not_saved(self, why: MazerunError) -> None:
        self._notices.tell_once(self, tr("Settings are not being saved: {why}", why=why))
