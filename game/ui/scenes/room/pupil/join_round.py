"""How a pupil gets into a round."""

from functools import partial

from game.language import tr
from game.player.classroom.names import local_names
from game.player.classroom.referee import Access
from game.player.playing.maze_source import round_source
from game.room.pupil.identity import Naming
from game.rules.replay import Replay
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.scenes.common.dialog import Choice, Dialog, ask_if_ready
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.common.players import PlayersScene
from game.ui.scenes.race.play.launching import launch
from game.ui.scenes.room.pupil.lobby import LobbyScene, rules_of
from game.ui.toolkit.scene import Scene


def race(app: App) -> None:
    """Play the latest round as it is now, which may not be as it was offered."""
    access = app.referee.access()
    unasked = app.classroom.pupil and app.classroom.pupil.naming is Naming.UNASKED
    stranger = unasked and app.player not in local_names(app.settings, app.classroom)
    if not app.player or stranger or app.classroom.name_in_doubt:
        change_player_and_race(app)
    elif access is Access.JOINING:
        app.choose_player(app.player)
        app.push(JoiningDialog(app))
    elif access is Access.OUT_OF_SIGHT:
        choices = (
            Choice(tr("Wait"), shortcut=Action.BACK),
            Choice(tr("Practise"), partial(_start, app)),
        )
        app.push(Dialog(app, tr("The room is out of reach"), rules_of(access), choices))
    else:
        _start(app)


class JoiningDialog(Dialog):
    """It goes on to the race as soon as the host has answered."""

    def __init__(self, app: App) -> None:
        super().__init__(app, tr("One moment"), rules_of(Access.JOINING))

    @property
    def busy(self) -> bool:
        return True

    def update(self, now: float) -> None:
        if (access := self.app.referee.access()) is not Access.JOINING:
            self.app.pop()
            if access.open:
                _start(self.app)


def change_player_and_race(app: App) -> None:
    def chosen() -> None:
        round = app.classroom.round
        if round and round.open and round.one_try:
            ask_if_ready(app, partial(race, app))
        else:
            race(app)

    app.push(PlayersScene(app, then=chosen))


def _start(app: App) -> None:
    pupil, round = app.classroom.pupil, app.classroom.round
    if pupil and round and pupil.news.round_level:
        app.choose_player(app.player)
        app.referee.note_offer()
        app.pop_to(app.scenes[0], then=LobbyScene(app))
        launch(app, round_source(pupil.news.round_level, round.fingerprint))
        if not app.referee.access().open:
            app.tell(
                tr("This is practice: it does not count for round {number}", number=round.number)
            )


def race_leader(app: App, replacing: Scene[App] | None = None) -> None:
    pupil, round = app.classroom.pupil, app.classroom.round
    if pupil and round and (level := pupil.news.round_level) and app.classroom.has_leader_run:

        def race_it(leader: Replay) -> None:
            launch(app, round_source(level, round.fingerprint, leader), replacing)

        wait_for(app, tr("Reading the run"), lambda _: pupil.fetch_leader(), race_it)
