"""Telling a pupil, on whatever screen, that a round has started."""

from functools import partial

from game.language import tr
from game.player.referee import Meaning
from game.room.folder import Round
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.scenes.common.dialog import Choice, Dialog
from game.ui.scenes.common.players import PlayersScene
from game.ui.scenes.race.play import PlayScene
from game.ui.scenes.room.host import HostScene
from game.ui.scenes.room.join_round import race, rules_of
from game.ui.scenes.room.lobby import LobbyScene


def follow_room(app: App) -> None:
    """Called on every frame. An offer never cuts into a run."""
    round, top = app.classroom.round, app.top
    if not (round and app.referee.offer_is_due()):
        return
    if any(isinstance(scene, HostScene) for scene in app.scenes):
        return
    series = top.series if isinstance(top, PlayScene) else None
    if series and app.referee.before(series.maze, series.attempt.blind) is Meaning.COUNTS:
        app.referee.note_offer()
    elif any(scene.busy for scene in app.scenes):
        if series:
            text = tr(
                "Round {number} has started. Finish this run, or press Esc to join.",
                number=round.number,
            )
            app.notices.tell_once(round.id, text)
    elif isinstance(top, LobbyScene):
        app.referee.note_offer()
        top.focus = None
    else:
        app.referee.note_offer()
        _ask(app, round)


def _ask(app: App, round: Round) -> None:
    other = PlayersScene(app, then=partial(race, app))
    choices = (
        Choice(tr("Race"), partial(race, app)),
        Choice(tr("Change player"), partial(app.push, other), Action.PLAYER),
        Choice(tr("Later"), shortcut=Action.BACK),
    )
    lines = [rules_of(app.referee.access())]
    if app.player:
        lines.append(tr("You are racing as {player}.", player=app.player))
    app.push(
        Dialog(
            app, tr("Round {number} has started", number=round.number), "\n".join(lines), choices
        )
    )
