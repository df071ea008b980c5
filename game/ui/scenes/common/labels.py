"""The words for the game's values. The values themselves are stored and compared, never these."""

from game.language import tr, trc, trn
from game.rules.inputs import Category, Style
from game.rules.medals import Medal
from game.rules.origin import Origin, OriginKind
from game.rules.perfect import perfect_ticks
from game.rules.presets import CHEESE_HUNT, LARGE, MEDIUM, SMALL
from game.rules.replay import Replay
from game.rules.time_text import show_time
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


def category(category: Category) -> str:
    return tr("First sight") if category is Category.FIRST_SIGHT else tr("Set seed")


def kind_of_run(replay: Replay) -> str:
    parts = [category(replay.category), style(replay.style)]
    return joined(*parts, medal(None) if replay.assisted else "")


def ghost(choice: GhostChoice) -> str:
    return {
        "best": tr("Ghost: best"),
        "last": tr("Ghost: last"),
        "friend": tr("Ghost: friend"),
        "perfect": tr("Ghost: perfect"),
        "none": tr("Ghost: none"),
    }[choice]


def preset(preset_id: str) -> str:
    names = {
        SMALL.id: tr("Small"),
        MEDIUM.id: tr("Medium"),
        LARGE.id: tr("Large"),
        CHEESE_HUNT.id: tr("Cheese hunt"),
    }
    return names.get(preset_id, preset_id)


def title(name: str, origin: Origin | None) -> str:
    """The names that the game gives are stored in English."""
    match origin:
        case Origin(OriginKind.QUICK_PLAY, stage):
            return tr("Quick play {stage}", stage=stage)
        case Origin(OriginKind.DAILY, day):
            return tr("Daily {day}", day=day)
    return name


def ordinal(number: int) -> str:
    """A language with one ending gives all four the same."""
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
    """2:05."""
    return "{}:{:02}".format(*divmod(int(seconds), 60))


def route_facts(steps: int) -> str:
    length = trn("Shortest route {count} step", "Shortest route {count} steps", steps)
    return joined(length, tr("Perfect time {time}", time=show_time(perfect_ticks(steps))))


def joined(*parts: str | None) -> str:
    """Facts side by side, without those that are empty."""
    return "  ·  ".join(filter(None, parts))
