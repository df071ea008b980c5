"""Maze codes, such as 20x15r10a4t2s5:apple."""

import random
import re
import unicodedata
from contextlib import suppress
from dataclasses import replace
from typing import Any

from game.errors import MazerunError
from game.formats.level.keys import CODE_KEYS
from game.formats.text.look_alikes import plain_spaces
from game.language import tr
from game.maze.checks import find_problems
from game.maze.generate.build import Report, build
from game.maze.level import Level
from game.maze.maze import Maze
from game.maze.proof import NoRouteError
from game.maze.seeds import clean_seed

_NUMBER = "([0-9]{1,9})"
_EXTRA = re.compile(f"([{''.join(CODE_KEYS)}]){_NUMBER}")
_HEAD = re.compile(f"{_NUMBER}x{_NUMBER}((?:{_EXTRA.pattern})*)")
_CODE_LIKE = re.compile(r"\s*-?\d+\s*[x×*х]|\s*\d+\s*:", re.IGNORECASE)
_MOST_REDRAWS, _STATES_TO_REDRAW = 200, 12_000_000

# No two of these sound alike, and none has two common spellings.
_KINDS = """
    amber bold brave brisk calm clever cool crisp eager early fancy fast fluffy fresh funny gentle
    giant glad golden grand green happy jolly kind little lively lucky magic merry mighty misty
    noble orange pink polite proud purple quick quiet rapid royal rusty shiny silver simple sleepy
    smart snowy soft spicy sunny super swift tall tidy tiny velvet warm wild windy wise yellow
"""
_THINGS = """
    acorn apple badger banana bridge cactus camel candle castle cherry cloud comet dolphin dragon
    drum eagle falcon forest fox frog garden goat hill island jungle kitten koala lemon lion llama
    mango maple melon moon mouse ocean olive otter owl panda parrot peach pebble penguin piano
    planet puffin rabbit river robin robot rocket seal shark star tiger tulip turtle walrus zebra
"""


def example() -> str:
    return tr("A good code looks like 20x15:apple or 20x15r10a4t2s5:apple.")


def fresh_seed() -> str:
    """Returns a new seed that is easy to read aloud."""
    pick = random.SystemRandom()
    return f"{pick.choice(_KINDS.split())}-{pick.choice(_THINGS.split())}-{pick.randint(10, 999)}"


def is_fresh_seed(seed: str) -> bool:
    """Says whether `fresh_seed` could have given it."""
    found = re.fullmatch("([a-z]+)-([a-z]+)-[1-9][0-9]{1,2}", seed)
    return bool(found and found[1] in _KINDS.split() and found[2] in _THINGS.split())


def with_seed(level: Level) -> Level:
    return replace(level, seed=fresh_seed()) if level.seed is None and level.needs_seed else level


def build_with_seed(level: Level, report: Report = lambda _: None) -> Maze:
    """Builds a level. A fresh seed with which the Minotaur cannot be escaped is drawn again."""
    if level.minotaur and level.seed is None and level.needs_seed:
        for _ in range(min(_MOST_REDRAWS, _STATES_TO_REDRAW // level.states)):
            with suppress(NoRouteError):
                return build(with_seed(level), report)
    return build(with_seed(level), report)


def looks_like_code(text: str) -> bool:
    return bool(_CODE_LIKE.match(unicodedata.normalize("NFKC", text[:100])))


def is_code(text: str) -> bool:
    try:
        _read_code(text)
    except MazerunError:
        return False
    return True


def read_code(text: str) -> Level:
    try:
        return _read_code(text)
    except MazerunError as error:
        raise MazerunError(
            tr(
                "{text} is not a maze code: {why}. {example}",
                text=repr(text[:100]),
                why=error,
                example=example(),
            )
        ) from None


def _read_code(text: str) -> Level:
    head, *seed = re.split("[:：]", text, maxsplit=1)
    head = unicodedata.normalize("NFKC", head if len(head) < 200 else "").lower()
    head = re.sub("[×*х]", "x", plain_spaces(head))  # The last is Cyrillic.
    match = _HEAD.fullmatch(re.sub(r"\s*([a-z])\s*", r"\1", head.strip()))
    if not match:
        raise MazerunError(
            tr("it needs width x height, then any of r, a, t, s, k, c, g and m, each with a number")
        )
    width, height, rest = match.groups()[:3]
    extras: dict[str, Any] = {}
    for letter, number in _EXTRA.findall(rest):
        if CODE_KEYS[letter].field in extras:
            raise MazerunError(tr("it has {letter} twice", letter=letter))
        extras[CODE_KEYS[letter].field] = int(number)
    level = Level(
        width=int(width), height=int(height), seed=clean_seed(seed[0]) if seed else None, **extras
    )
    if problems := find_problems(level):
        raise MazerunError("; ".join(problem.message for problem in problems))
    return level


def write_code(level: Level) -> str | None:
    """Returns the level's code, if a code can give the same maze."""
    counts = [getattr(level, key.field) for key in CODE_KEYS.values()]
    usual_ends = (0, 0), ((level.width - 1, level.height - 1),)
    if level.turns and not level.minotaur:
        return None
    if level.layout or level.portals or any(isinstance(count, tuple) for count in counts):
        return None
    if (level.start_point(), level.exit_points()) != usual_ends or any(level.carving_point()):
        return None
    extras = "".join(
        f"{mark}{count}" for mark, count in zip(CODE_KEYS, counts, strict=True) if count
    )
    return f"{level.width}x{level.height}{extras}" + (f":{level.seed}" if level.seed else "")


def title_of(level: Level) -> str:
    return level.name or write_code(level) or f"{level.width}x{level.height}"
