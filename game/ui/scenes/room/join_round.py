"""How a pupil gets into a round."""

from functools import partial

from game.language import tr
from game.player.maze_source import round_source
from game.player.referee import Access
from game.ui.app import App
from game.ui.scenes.common.players import PlayersScene
from game.ui.scenes.race.play import launch
from game.ui.toolkit.scene import Scene


def rules_of(access: Access) -> str:
    return {
        Access.NO_ROUND: tr("Play what you like meanwhile. You will be told when it starts."),
        Access.ONE_TRY: tr("You have one try. The maze appears after a countdown."),
        Access.ANY_TRIES: tr("Try as often as you like. Your best time counts."),
        Access.TRIED: tr("You have had your try."),
        Access.OVER: tr("This round is over."),
    }[access]


def race(app: App) -> None:
    """Play the latest round as it is now, which may not be as it was offered."""
    # The lobby leads here, and the race leads back to it.
    from game.ui.scenes.room.lobby import LobbyScene

    if not app.player:
        app.push(PlayersScene(app, then=partial(race, app)))
    elif round := app.classroom.round:
        app.choose_player(app.player)
        app.referee.note_offer()
        app.pop_to(app.scenes[0], then=LobbyScene(app))
        launch(app, round_source(round))
        if not app.referee.access().open:
            app.tell(
                tr("This is practice: it does not count for round {number}", number=round.number)
            )


def race_leader(app: App, replacing: Scene[App] | None = None) -> None:
    if (round := app.classroom.round) and (standings := app.classroom.standings):
        launch(app, round_source(round, standings[0].result.replay()), replacing)
