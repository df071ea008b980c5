"""The game's advice: a line before the first step, and one after the finish."""

from collections.abc import Callable, Mapping

from game.player.series import Finish, Series
from game.rules.inputs import Style
from game.rules.losses import Cause
from game.rules.medals import Medal
from game.ui.devices.controls import Action
from game.ui.scenes.room.tables import ordinal

KeyName = Callable[[Action], str]
_LONG_ROUTE = 300
_TIPS = {
    Cause.WRONG_TURN: "Wrong turns cost the most. Trace the route before your first step.",
    Cause.STOP: "Stops cost the most. Press the next turn before you reach it.",
    Cause.SCRAPE: "Scrapes cost the most. Press each turn in the last cell before it.",
}


def before_the_start(series: Series, key: KeyName) -> str:
    style = key(Action.STYLE)
    if series.maze.level.description:
        return series.maze.level.description
    if series.style is Style.GLIDE:
        return f"Glide: one press follows the corridor. Press {style} for manual, which is faster."
    if series.maze.route_steps > _LONG_ROUTE:
        return f"A long way! Press {style} for glide, which takes the bends for you."
    letters = "".join(map(key, (Action.UP, Action.LEFT, Action.DOWN, Action.RIGHT)))
    return f"Run to the flag with the arrows or {letters}. Your first step starts the clock."


def before_giving_up(series: Series, action: Action, key: KeyName) -> str:
    if action is Action.HINT:
        return f"A run with a hint does not count in the round. Press {key(action)} again for one."
    only_try = "This is your only try, and you will get no time. " * bool(
        series.round and series.secret
    )
    return f"{only_try}Press {key(action)} again to give up this run."


def after_the_finish(
    series: Series, finish: Finish, lost: Mapping[Cause, int], key: KeyName
) -> str:
    link = series.profile.link
    if series.round_note == "Practice" or (finish.replay.round and not finish.medal):
        return "This run does not count in the round."
    if not finish.medal:
        return "A run with a hint finishes the level. Run it without one for a medal."
    if link and link.latest_round and link.latest_round.id == finish.replay.round:
        if standing := link.standing_of(series.profile.player):
            place = f"{ordinal(standing.rank)} of {len(link.view.standings)}"
            return f"Round {link.latest_round.number}: you are {place}."
        if link.trouble:
            return "Your time will reach the room when its folder is back."
        return "Handing in your time…"
    if finish.medal is Medal.PERFECT:
        return "Flawless. No run can beat this."
    if finish.replay.style is Style.GLIDE and finish.medal >= Medal.SILVER:
        return f"Glide has one speed. Press {key(Action.STYLE)} for manual, which builds pace."
    worst = max(lost, key=lost.__getitem__)
    return _TIPS[worst] if lost[worst] else ""
