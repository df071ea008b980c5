"""How a pupil gets into a round."""

from functools import partial

from game.language import tr
from game.player.maze_source import round_source
from game.player.names import local_names
from game.player.referee import Access
from game.room.facts import RoundFile
from game.room.seat import Naming
from game.rules.replay import Replay
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.scenes.common.dialog import Choice, Dialog, ask_if_ready
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.common.players import PlayersScene
from game.ui.scenes.race import advice
from game.ui.scenes.race.launching import launch
from game.ui.toolkit.scene import Scene


def rules_of(access: Access) -> str:
    return {
        Access.NO_ROUND: tr("Play what you like meanwhile. You will be told when it starts."),
        Access.ONE_TRY: tr("You have one try. The maze appears after a countdown."),
        Access.ANY_TRIES: tr("Try as often as you like. Your best time counts."),
        Access.TRIED: tr("You have had your try."),
        Access.OUT_OF_SIGHT: advice.out_of_sight(),
        Access.NAME_IN_DOUBT: tr("Say who you are before you race."),
        Access.OVER: tr("This round is over."),
    }[access]


def race(app: App) -> None:
    """Play the latest round as it is now, which may not be as it was offered."""
    access = app.referee.access()
    unasked = app.classroom.pupil and app.classroom.pupil.naming is Naming.UNASKED
    stranger = unasked and app.player not in local_names(app.settings, app.classroom)
    if not app.player or stranger or app.classroom.name_in_doubt:
        change_player_and_race(app)
    elif access is Access.OUT_OF_SIGHT:
        choices = (
            Choice(tr("Wait"), shortcut=Action.BACK),
            Choice(tr("Practise"), partial(_start, app)),
        )
        app.push(Dialog(app, tr("The room is out of reach"), rules_of(access), choices))
    else:
        _start(app)


def change_player_and_race(app: App) -> None:
    def chosen() -> None:
        if app.referee.access() is Access.ONE_TRY:
            ask_if_ready(app, partial(race, app))
        else:
            race(app)

    app.push(PlayersScene(app, then=chosen))


def _start(app: App) -> None:
    # The lobby leads here, and the race leads back to it.
    from game.ui.scenes.room.lobby import LobbyScene

    pupil, round = app.classroom.pupil, app.classroom.round
    if pupil and round and pupil.news.round_file:
        app.choose_player(app.player)
        app.referee.note_offer()
        app.pop_to(app.scenes[0], then=LobbyScene(app))
        launch(app, round_source(pupil.news.round_file))
        if not app.referee.access().open:
            app.tell(
                tr("This is practice: it does not count for round {number}", number=round.number)
            )


def race_leader(app: App, replacing: Scene[App] | None = None) -> None:
    if (pupil := app.classroom.pupil) and app.classroom.ranks:

        def race_it(found: tuple[RoundFile, Replay]) -> None:
            launch(app, round_source(*found), replacing)

        wait_for(app, tr("Reading the run"), lambda _: pupil.fetch_leader(), race_it)
