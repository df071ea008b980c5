"""The game's advice: a line before the first step, and one after the finish."""

from collections.abc import Mapping, Sequence

from game.language import tr
from game.maze.piece_kinds import CHEESE, KIND_OF, MINOTAUR, PIECE_KINDS
from game.player.classroom.membership import Classroom
from game.player.classroom.referee import Meaning
from game.player.playing.attempt import Phase
from game.player.playing.attempt_series import AttemptSeries, Finish
from game.rules.inputs import Style
from game.rules.losses import Cause
from game.rules.medals import Medal
from game.rules.splits import turning_point
from game.ui.devices.controls import Action
from game.ui.scenes.common import labels
from game.ui.scenes.common.level_lines import KeyName, level_line

_LONG_ROUTE = 300


def in_play(series: AttemptSeries, key: KeyName) -> str:
    attempt = series.attempt
    if attempt.run.caught:
        return tr("Got you! Press {key} to take that step back.", key=key(Action.UNDO))
    if attempt.trapped and series.maze.by_turns:
        return tr(
            "There is no way on from here. Press {key} to take a step back.", key=key(Action.UNDO)
        )
    if attempt.trapped:
        return tr(
            "There is no way on from here. Press {key} to start again.", key=key(Action.RESTART)
        )
    if attempt.phase is Phase.RUNNING and attempt.run.cell in series.maze.exits:
        return tr("Collect all the cheese first, and the flag will rise.")
    if series.meaning is Meaning.OUT_OF_SIGHT:
        return out_of_sight()
    if series.maze.minotaur is not None and attempt.undos:
        # He is left to show how he moves, until the player has had to take a step back.
        return KIND_OF[MINOTAUR].advice()
    at_the_start = not attempt.inputs if series.maze.by_turns else attempt.phase is Phase.READY
    return before_the_start(series, key) if at_the_start else ""


def on_the_rival(finish: Finish, splits: Sequence[int]) -> str:
    if not finish.rival:
        return ""
    choice, rival = finish.rival
    margin = finish.replay.ticks - rival.replay.ticks
    verdict, places = (
        labels.winner(labels.rival(choice, rival.replay), margin, finish.replay.level.by_turns),
        ("0", "¼", "½", "¾", tr("Exit")),
    )
    at = turning_point(splits, rival.splits)
    where = tr(
        "The biggest gap came between {start} and {end}.", start=places[at], end=places[at + 1]
    )
    return f"{verdict} {where}" if margin else verdict


def before_the_start(series: AttemptSeries, key_name: KeyName) -> str:
    key = key_name(Action.STYLE)
    if series.checkpoint:
        return tr(
            "Your first key carries on from here. {key} comes back.", key=key_name(Action.RESTART)
        )
    if series.attempt.assisted and series.maze.level.sight:
        return tr("You have seen more than the dark shows, so this run earns no medal.")
    if series.maze.level.description:
        return level_line(series.maze.level, series.style, key_name)
    if series.maze.minotaur is not None:
        return ""
    if series.maze.by_turns:
        return tr("There is no clock here. Finish in as few steps as you can.")
    # What the exit waits for is explained before anything else.
    for kind in filter(series.maze.pieces.of, (KIND_OF[CHEESE], *PIECE_KINDS)):
        return kind.advice()
    if series.style is Style.GLIDE:
        return tr(
            "Glide: one press follows the corridor. Press {key} for manual, which is faster.",
            key=key,
        )
    if series.maze.route_steps > _LONG_ROUTE:
        return tr("A long way! Press {key} for glide, which takes the bends for you.", key=key)
    letters = "".join(map(key_name, (Action.UP, Action.LEFT, Action.DOWN, Action.RIGHT)))
    return tr(
        "Run to the flag with the arrows or {letters}. Your first step starts the clock.",
        letters=letters,
    )


def out_of_sight() -> str:
    return tr("Your teacher's game cannot be heard, so a run that begins now is only practice.")


def before_giving_up(series: AttemptSeries, action: Action, key: KeyName) -> str:
    name = key(action)
    if action is Action.HINT and not series.round:
        return tr("A pack run with a hint sets no record. Press {key} again for one.", key=name)
    if action is Action.HINT:
        return tr(
            "A hint costs your rank. Finishing still earns points. Press {key} again for one.",
            key=name,
        )
    if series.round and series.secret and not series.maze.by_turns:
        return tr(
            "This is your only try, and its clock runs on. Press {key} again to give up this run.",
            key=name,
        )
    return tr("Press {key} again to give up this run.", key=name)


def on_the_round(series: AttemptSeries, finish: Finish, classroom: Classroom) -> str:
    """Returns a line about the room's round, or nothing if the run has no part in one."""
    if series.meaning is Meaning.PRACTICE:
        return tr("This run does not count in the round.")
    if series.meaning is not Meaning.COUNTS or not (classroom.round and classroom.bulletin):
        return ""
    if (rank := classroom.rank_of(series.player)) and not rank.rank:
        return tr("Round {number}: your finish counts.", number=classroom.round.number)
    if rank:
        place, total = labels.ordinal(rank.rank), classroom.bulletin.finishers
        return tr(
            "Round {number}: you are {place} of {total}.",
            number=classroom.round.number,
            place=place,
            total=total,
        )
    if classroom.trouble or not classroom.hosted:
        return tr("Your time will count once your teacher's game is back.")
    return tr("Handing in your time…")


def after_the_finish(finish: Finish, lost: Mapping[Cause, int], key: KeyName) -> str:
    if not finish.medal:
        return tr("A run with a hint finishes the level. Run it without one for a medal.")
    if finish.medal is Medal.PERFECT:
        return tr("Flawless. No run can beat this.")
    if finish.replay.level.by_turns:
        return tr("There is a shorter way. Can you find it?")
    if finish.replay.style is Style.GLIDE and finish.medal >= Medal.SILVER:
        return tr(
            "Glide has one speed. Press {key} for manual, which builds pace.", key=key(Action.STYLE)
        )
    tips = {
        Cause.WRONG_TURN: tr("Wrong turns cost the most. Trace the route before your first step."),
        Cause.STOP: tr("Stops cost the most. Press the next turn before you reach it."),
        Cause.SCRAPE: tr("Scrapes cost the most. Press each turn in the last cell before it."),
    }
    worst = max(lost, key=lost.__getitem__, default=None)
    return tips[worst] if worst and lost[worst] else ""
