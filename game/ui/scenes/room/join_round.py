"""How a pupil gets into a round."""

from functools import partial

from game.maze.maze import Maze
from game.player.maze_source import round_source
from game.room.folder import Round, RoundKind
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.scenes.common.dialog import Choice, Dialog
from game.ui.scenes.common.loading import launch
from game.ui.scenes.common.players import PlayersScene
from game.ui.toolkit.scene import Scene

RULES = {
    RoundKind.FIRST_SIGHT: "You have one try. The maze appears after a countdown.",
    RoundKind.BEST_TIME: "Try as often as you like. Your best time counts.",
}


def round_of(app: App, maze: Maze) -> Round | None:
    """The room's latest round, if it is on this maze and somebody has finished it."""
    link = app.profile.link
    round = link.latest_round if link and link.view.standings else None
    return round if round and round.fingerprint == maze.fingerprint else None


def race(app: App) -> None:
    """Play the latest round as it is now, which may not be as it was offered."""
    from game.ui.scenes.room.lobby import LobbyScene

    profile = app.profile
    if not profile.player:
        app.push(PlayersScene(app, then=partial(race, app)))
    elif round := profile.latest_round:
        profile.choose_player(profile.player)
        app.offered_round = round.id
        app.pop_to(app.scenes[0], then=LobbyScene(app))
        launch(app, round_source(round))
        if not round.open or profile.has_had_try(round):
            app.tell(f"This is practice: it does not count for round {round.number}")


def race_leader(app: App, round: Round, replacing: Scene | None = None) -> None:
    if app.profile.link and (standings := app.profile.link.view.standings):
        launch(app, round_source(round, standings[0].result.replay()), replacing)


def offer_round(app: App, round: Round) -> None:
    """Called on every frame until the round has been offered. It never cuts into a run."""
    from game.ui.scenes.race.play import PlayScene
    from game.ui.scenes.room.host import HostScene
    from game.ui.scenes.room.lobby import LobbyScene

    top, player = app.top, app.profile.player
    playing = top.series if isinstance(top, PlayScene) else None
    if any(isinstance(scene, HostScene) for scene in app.scenes):
        return
    there = playing and playing.maze.fingerprint == round.fingerprint
    if playing and there and (playing.attempt.blind or not round.one_try):
        app.offered_round = round.id
    elif any(scene.busy for scene in app.scenes):
        if playing and app.announced_round != round.id:
            app.announced_round = round.id
            app.tell(f"Round {round.number} has started. Finish this run, or press Esc to join.")
    elif isinstance(top, LobbyScene) or app.profile.has_had_try(round):
        app.offered_round, top.focus = round.id, None
    else:
        app.offered_round = round.id
        other = PlayersScene(app, then=partial(race, app))
        choices = (
            Choice("Race", partial(race, app)),
            Choice("Change player", partial(app.push, other), Action.PLAYER),
            Choice("Later", shortcut=Action.BACK),
        )
        text = RULES[round.kind] + (f"\nYou are racing as {player}." if player else "")
        app.push(Dialog(app, f"Round {round.number} has started", text, choices))
