"""What the room has to say to a pupil, on whatever screen they are."""

from functools import partial

from game.formats.text.clean import name_key
from game.language import tr
from game.player.classroom.earlier_work import hand_in_earlier_runs
from game.player.classroom.referee import Meaning
from game.room.model.facts import Round
from game.room.pupil.identity import Naming
from game.room.pupil.pupil_game import PupilGame
from game.store.assets.shipped_words import pack_title
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.scenes.common.dialog import Choice, Dialog
from game.ui.scenes.common.loading import LoadingScene
from game.ui.scenes.common.naming import add_an_initial, ask_if_same_pupil
from game.ui.scenes.common.players import PlayersScene
from game.ui.scenes.race.play.scene import RunScene
from game.ui.scenes.room.eyes_up import EyesUpScene
from game.ui.scenes.room.pupil.by_address import ask_for_code
from game.ui.scenes.room.pupil.join_round import change_player_and_race, race
from game.ui.scenes.room.pupil.lobby import LobbyScene, rules_of


def follow_room(app: App) -> None:
    """Called on every frame. Nothing but the teacher's call cuts into a run."""
    pupil = app.classroom.pupil
    if not pupil or isinstance(app.top, EyesUpScene):
        return
    play = next((scene for scene in app.scenes[::-1] if isinstance(scene, RunScene)), None)
    # To cover a screen that waits would cancel its work, such as sending a level.
    if app.classroom.eyes_up and not isinstance(app.top, LoadingScene):
        if play:
            play.hold()
        app.push(EyesUpScene(app))
        return
    if app.referee.has_just_ended():
        _tell_of_the_end(app, play)
    free = not any(scene.busy for scene in app.scenes)
    if address := app.classroom.needs_code:
        # Whoever has backed out of the question finds it again in the lobby.
        if (free or isinstance(app.top, PlayersScene)) and app.notices.is_new(pupil):
            ask_for_code(app, address)
        return
    if pupil.naming.in_doubt:
        if free:
            _ask_who(app, pupil)
        return
    if pupil.naming is Naming.JOINED:
        _settle_in(app, pupil)
    if app.referee.offer_is_due() and (round := app.classroom.round):
        _offer(app, round, free)


def _tell_of_the_end(app: App, play: RunScene | None) -> None:
    if play and play.busy and play.series.meaning is Meaning.COUNTS:
        app.tell(tr("The round is over, but this run still counts. Keep going!"))
    else:
        app.tell(tr("The round is over"))


def _ask_who(app: App, pupil: PupilGame) -> None:
    naming, bulletin = pupil.naming, pupil.news.bulletin
    if not app.notices.is_new(
        (naming, pupil.identity.name_count, bulletin.lesson, app.classroom.place)
    ):
        return
    if naming is Naming.TAKEN:
        note = pupil.news.note
        ask_if_same_pupil(app, app.player, lambda: None, note.name if note else "")
    elif naming is Naming.IN_USE:
        text = tr("If that is you, close the game on the other computer, and wait a moment.")
        another = Choice(tr("I am another"), partial(add_an_initial, app, app.player, lambda: None))
        heading = tr("{name} is playing on another computer", name=app.player)
        app.push(Dialog(app, heading, text, (another, Choice(tr("Wait"), shortcut=Action.BACK))))
    elif naming is Naming.WHICH_CLASS:
        text = tr("If you are in another class, wait until your teacher has started your lesson.")
        choices = (
            Choice(tr("Yes"), partial(pupil.say_if_in_class, True)),
            Choice(tr("No"), partial(pupil.say_if_in_class, False), Action.BACK),
        )
        app.push(Dialog(app, tr("Are you in {name}?", name=bulletin.class_name), text, choices))
    else:
        app.tell(tr("That name is not in this class. Choose your name again."))
        app.pop_to(app.scenes[0], then=LobbyScene(app))
        app.push(PlayersScene(app))


def _settle_in(app: App, pupil: PupilGame) -> None:
    bulletin, memory = pupil.news.bulletin, app.classroom.memory
    topic = name_key(app.player), bulletin.lesson, bulletin.work, app.progress.nameless_mazes
    if not (memory and app.notices.is_new(topic)):
        return
    app.preferences.change(classes=memory.after_joining(app.player))
    if not memory.has_been_elsewhere(app.player):
        hand_in_earlier_runs(bulletin.set_levels, app.progress.records, app.classroom, app.jobs)
    if bulletin.work and not isinstance(app.top, LobbyScene):
        pack = pack_title(bulletin.work_name)
        app.tell(tr("Your teacher has set {pack}. It is first under Levels.", pack=pack))


def _offer(app: App, round: Round, free: bool) -> None:
    top = app.top
    series = top.series if isinstance(top, RunScene) else None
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
    lines = [rules_of(app.referee.access(), round)]
    if app.player:
        lines.append(tr("You are racing as {player}.", player=app.player))
    heading = tr("Round {number} has started", number=round.number)
    app.push(Dialog(app, heading, "\n".join(lines), choices))
