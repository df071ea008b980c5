"""What the room has to say to a pupil, on whatever screen they are."""

from functools import partial

from game.formats.text.clean import name_key
from game.language import tr
from game.player.earlier_work import hand_in_earlier_runs
from game.player.names import class_tag, is_from_another_class
from game.player.referee import Meaning
from game.room.facts import Round
from game.room.pupil import Pupil
from game.room.seat import Naming
from game.store.shipped_words import pack_title
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.scenes.common.dialog import Choice, Dialog
from game.ui.scenes.common.loading import LoadingScene
from game.ui.scenes.common.naming import ask_if_same_pupil
from game.ui.scenes.common.players import PlayersScene
from game.ui.scenes.race.play import PlayScene
from game.ui.scenes.room.eyes_up import EyesUpScene
from game.ui.scenes.room.join_round import change_player_and_race, race, rules_of
from game.ui.scenes.room.lobby import LobbyScene


def follow_room(app: App) -> None:
    """Called on every frame. Nothing but the teacher's call cuts into a run."""
    pupil = app.classroom.pupil
    if not pupil or isinstance(app.top, EyesUpScene):
        return
    play = next((scene for scene in app.scenes[::-1] if isinstance(scene, PlayScene)), None)
    # To cover a screen that waits would cancel its work, such as sending a level.
    if app.classroom.eyes_up and not isinstance(app.top, LoadingScene):
        if play:
            play.hold()
        app.push(EyesUpScene(app))
        return
    if app.referee.has_just_ended():
        _tell_of_the_end(app, play)
    free = not any(scene.busy for scene in app.scenes)
    if pupil.naming.in_doubt:
        if free:
            _ask_who(app, pupil)
        return
    if pupil.naming is Naming.JOINED:
        _settle_in(app, pupil)
    if app.referee.offer_is_due() and (round := app.classroom.round):
        _offer(app, round, free)


def _tell_of_the_end(app: App, play: PlayScene | None) -> None:
    if play and play.busy and play.series.meaning is Meaning.COUNTS:
        app.tell(tr("The round is over, but this run still counts. Keep going!"))
    else:
        app.tell(tr("The round is over"))


def _ask_who(app: App, pupil: Pupil) -> None:
    if app.notices.is_new((pupil.naming, app.player, pupil.news.bulletin.lesson)):
        if pupil.naming is Naming.TAKEN:
            ask_if_same_pupil(app, app.player, lambda: None)
        else:
            app.pop_to(app.scenes[0], then=LobbyScene(app))
            app.push(PlayersScene(app))


def _settle_in(app: App, pupil: Pupil) -> None:
    key, work = name_key(app.player), pupil.news.work
    if not app.notices.is_new(
        (key, pupil.news.bulletin.lesson, work and work.id, app.progress.nameless_mazes)
    ):
        return
    app.preferences.change(classes={key: class_tag(app.classroom)} | app.settings.classes)
    if work:
        # On a shared log-in, the records under this name may be those of a namesake.
        if not is_from_another_class(app.player, app.settings, app.classroom):
            hand_in_earlier_runs(work, app.progress.records, app.classroom, app.jobs)
        if not isinstance(app.top, LobbyScene):
            app.tell(
                tr(
                    "Your teacher has set {pack}. It is first under Levels.",
                    pack=pack_title(work.name),
                )
            )


def _offer(app: App, round: Round, free: bool) -> None:
    top = app.top
    series = top.series if isinstance(top, PlayScene) else None
    if series and app.referee.before(series.maze, series.attempt.blind) is Meaning.COUNTS:
        app.referee.note_offer()
    elif not free:
        if series:
            text = tr(
                "Round {number} has started. Finish this run, or press Esc to join.",
                number=round.number,
            )
            app.notices.tell_once(round.id, text)
    else:
        app.referee.note_offer()
        if isinstance(top, LobbyScene):
            top.focus = None
        else:
            _ask_to_race(app, round)


def _ask_to_race(app: App, round: Round) -> None:
    choices = (
        Choice(tr("Race"), partial(race, app)),
        Choice(tr("Change player"), partial(change_player_and_race, app), Action.PLAYER),
        Choice(tr("Later"), shortcut=Action.BACK),
    )
    lines = [rules_of(app.referee.access())]
    if app.player:
        lines.append(tr("You are racing as {player}.", player=app.player))
    heading = tr("Round {number} has started", number=round.number)
    app.push(Dialog(app, heading, "\n".join(lines), choices))
