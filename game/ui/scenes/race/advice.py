"""The game's advice: a line before the first step, and one after the finish."""

from collections.abc import Callable, Mapping, Sequence

from game.language import tr
from game.player.attempt import Phase
from game.player.classroom import Classroom
from game.player.referee import Meaning
from game.player.series import Finish, Series
from game.rules.inputs import Style
from game.rules.losses import Cause
from game.rules.medals import Medal
from game.rules.splits import turning_point
from game.store.shipped_words import level_description
from game.ui.devices.controls import Action
from game.ui.scenes.common import labels

KeyName = Callable[[Action], str]
_LONG_ROUTE = 300


def in_play(series: Series, key: KeyName) -> str:
    attempt = series.attempt
    if attempt.trapped:
        return tr(
            "There is no way on from here. Press {key} to start again.", key=key(Action.RESTART)
        )
    if attempt.phase is Phase.RUNNING and attempt.run.cell in series.maze.exits:
        return tr("Collect all the cheese first, and the flag will rise.")
    if series.meaning is Meaning.OUT_OF_SIGHT:
        return out_of_sight()
    return before_the_start(series, key) if attempt.phase is Phase.READY else ""


def on_the_rival(finish: Finish, splits: Sequence[int]) -> str:
    if not finish.rival:
        return ""
    choice, rival = finish.rival
    margin = finish.replay.ticks - rival.replay.ticks
    verdict, marks = (
        labels.winner(labels.rival(choice, rival.replay), margin),
        ("0", "¼", "½", "¾", tr("Exit")),
    )
    at = turning_point(splits, rival.splits)
    where = tr(
        "The biggest gap came between {start} and {end}.", start=marks[at], end=marks[at + 1]
    )
    return f"{verdict} {where}" if margin else verdict


def before_the_start(series: Series, key_name: KeyName) -> str:
    key = key_name(Action.STYLE)
    if series.checkpoint:
        return tr(
            "Your first key carries on from here. {key} comes back.", key=key_name(Action.RESTART)
        )
    if series.attempt.assisted and series.maze.level.sight:
        return tr("You have seen more than the dark shows, so this run earns no medal.")
    if series.maze.level.description:
        return level_description(series.maze.level)
    if series.maze.pieces.cheese:
        return tr("Collect all the cheese, in any order. Then run to the flag.")
    if series.maze.pieces.keys:
        return tr("A door opens once you have the key of its colour and shape.")
    if series.maze.pieces.gates:
        return tr("A gate lets you through only the way that its arrows point.")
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
    return tr("The room cannot be reached, so a run that begins now is only practice.")


def before_giving_up(series: Series, action: Action, key: KeyName) -> str:
    name = key(action)
    if action is Action.HINT and not series.round:
        return tr("A pack run with a hint sets no record. Press {key} again for one.", key=name)
    if action is Action.HINT:
        return tr(
            "A run with a hint does not count in the round. Press {key} again for one.", key=name
        )
    if series.round and series.secret:
        return tr(
            "This is your only try, and you will get no time. "
            "Press {key} again to give up this run.",
            key=name,
        )
    return tr("Press {key} again to give up this run.", key=name)


def on_the_round(series: Series, finish: Finish, classroom: Classroom) -> str:
    """Empty if the run has nothing to do with one."""
    if series.meaning is Meaning.PRACTICE or (finish.replay.round and not finish.medal):
        return tr("This run does not count in the round.")
    if series.meaning is not Meaning.COUNTS or not classroom.round:
        return ""
    if rank := classroom.rank_of(series.player):
        place, total = labels.ordinal(rank.rank), len(classroom.ranks)
        return tr(
            "Round {number}: you are {place} of {total}.",
            number=classroom.round.number,
            place=place,
            total=total,
        )
    if classroom.trouble:
        return tr("Your time will reach the room when its folder is back.")
    return tr("Handing in your time…")


def after_the_finish(finish: Finish, lost: Mapping[Cause, int], key: KeyName) -> str:
    if not finish.medal:
        return tr("A run with a hint finishes the level. Run it without one for a medal.")
    if finish.medal is Medal.PERFECT:
        return tr("Flawless. No run can beat this.")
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
