"""The words for the game's values. The values themselves are stored and compared, never these."""

import re

from game.language import isolated, tr, trc, trn
from game.maze.maze import Maze
from game.rules.inputs import Category, Style
from game.rules.looks import Animal, Hat
from game.rules.medals import Medal
from game.rules.origin import Origin, OriginKind
from game.rules.pack_replay import PackReplay
from game.rules.perfect import ticks_for
from game.rules.presets import CHEESE_HUNT, LARGE, MEDIUM, SMALL
from game.rules.replay import Replay
from game.rules.time_text import fewest_steps, show_score, show_time
from game.store.settings import GhostChoice


def medal(medal: Medal | None) -> str:
    return {
        None: tr("Assisted"),
        Medal.FINISH: trc("medal", "Finish"),
        Medal.BRONZE: tr("Bronze"),
        Medal.SILVER: tr("Silver"),
        Medal.GOLD: tr("Gold"),
        Medal.MASTER: tr("Master"),
        Medal.PERFECT: tr("Perfect"),
    }[medal]


def style(style: Style) -> str:
    return tr("Glide") if style is Style.GLIDE else tr("Manual")


def animal(kind: Animal) -> str:
    return {
        Animal.MOUSE: trc("animal", "Mouse"),
        Animal.CAT: trc("animal", "Cat"),
        Animal.RABBIT: trc("animal", "Rabbit"),
        Animal.FOX: trc("animal", "Fox"),
        Animal.FROG: trc("animal", "Frog"),
        Animal.TURTLE: trc("animal", "Turtle"),
        Animal.LADYBIRD: trc("animal", "Ladybird"),
        Animal.HEDGEHOG: trc("animal", "Hedgehog"),
    }[kind]


def hat(kind: Hat) -> str:
    return {
        Hat.NONE: tr("No hat"),
        Hat.FLOWER: trc("hat", "Daisy"),
        Hat.PARTY: trc("hat", "Party hat"),
        Hat.CAP: trc("hat", "Cap"),
        Hat.BOW: trc("hat", "Bow"),
        Hat.TOP: trc("hat", "Top hat"),
        Hat.HORNS: trc("hat", "Horned helmet"),
        Hat.WIZARD: trc("hat", "Wizard's hat"),
        Hat.HALO: trc("hat", "Halo"),
        Hat.CROWN: trc("hat", "Crown"),
    }[kind]


def category(category: Category) -> str:
    return tr("First sight") if category is Category.FIRST_SIGHT else tr("Set seed")


def kind_of_run(replay: Replay) -> str:
    parts = [category(replay.category), "" if replay.level.by_turns else style(replay.style)]
    return joined(*parts, medal(None) if replay.assisted else "")


def ghost(choice: GhostChoice) -> str:
    return {
        "best": tr("Ghost: best"),
        "last": tr("Ghost: last"),
        "friend": tr("Ghost: friend"),
        "perfect": tr("Ghost: perfect"),
        "none": tr("Ghost: none"),
    }[choice]


def rival(choice: GhostChoice, replay: Replay | PackReplay) -> str:
    return (
        {
            "best": tr("Your record"),
            "last": tr("Your last run"),
            "perfect": tr("The perfect run"),
        }.get(choice)
        or replay.player
        or tr("Your friend")
    )


def winner(rival: str, margin: int, by_turns: bool) -> str:
    """`margin` is the player's time less the rival's."""
    time = show_score(abs(margin), by_turns)
    if margin < 0 and by_turns:
        return tr("{rival}: you saved {steps}!", rival=rival, steps=time)
    if margin < 0:
        return tr("{rival}: you were {time} faster!", rival=rival, time=time)
    return (
        tr("{rival} won by {time}.", rival=rival, time=time)
        if margin
        else tr("{rival}: a dead heat!", rival=rival)
    )


def best_total(ticks: int | None, by_turns: bool) -> str:
    """Writes the sum of a pack's best results, once there is one."""
    if ticks and by_turns:
        return tr("In all: {steps}", steps=show_score(ticks, by_turns))
    return tr("Best times: {time}", time=show_time(ticks)) if ticks else ""


def daily_line(iso: str, ticks: int, earned: Medal | None, days: int) -> str:
    """Returns a result to send to friends, which gives nothing of the maze away."""
    result = tr("Mazerun daily {day}: {time}", day=day(iso), time=show_time(ticks))
    return " | ".join([result, medal(earned), *([streak(days)] if days > 1 else [])])


def streak(days: int) -> str:
    return trn("{count} day in a row", "{count} days in a row", days)


def preset(preset_id: str) -> str:
    names = {
        SMALL.id: tr("Small"),
        MEDIUM.id: tr("Medium"),
        LARGE.id: tr("Large"),
        CHEESE_HUNT.id: tr("Cheese hunt"),
    }
    return names.get(preset_id, preset_id)


def title(name: str, origin: Origin | None) -> str:
    """Returns a maze's title, translating the names that the game stores in English."""
    match origin:
        case Origin(OriginKind.QUICK_PLAY, stage):
            return tr("Quick play {stage}", stage=stage)
        case Origin(OriginKind.DAILY, iso):
            return tr("Daily {day}", day=day(iso))
    return name


def day(iso: str) -> str:
    """Writes a date that is stored as 2026-01-31 in the order that the language uses."""
    if not (found := re.fullmatch("([0-9]{4})-([0-9]{2})-([0-9]{2})", iso)):
        return iso
    return trc("date", "{year}-{month}-{day}", year=found[1], month=found[2], day=found[3])


def ordinal(number: int) -> str:
    """Writes a place, such as 2nd. A language may have one ending, or like French two."""
    if number == 1:
        return trc("place", "1st")
    endings = {
        1: trc("place", "{number}st", number=number),
        2: trc("place", "{number}nd", number=number),
        3: trc("place", "{number}rd", number=number),
    }
    usual = trc("place", "{number}th", number=number)
    return usual if number % 100 in (11, 12, 13) else endings.get(number % 10, usual)


def points(count: int) -> str:
    return trn("{count} point", "{count} points", count)


def minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(seconds), 60))


def route_facts(maze: Maze) -> str:
    steps = maze.route_steps
    if maze.by_turns:
        return fewest_steps(steps)
    length = trn("Shortest route {count} step", "Shortest route {count} steps", steps)
    return joined(length, tr("Perfect time {time}", time=show_time(ticks_for(steps))))


def joined(*parts: str | None) -> str:
    return "  ·  ".join(map(isolated, filter(None, parts)))


def on_off(on: bool) -> str:
    return tr("On") if on else tr("Off")
