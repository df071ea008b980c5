"""Seeds, and the random bytes that follow from them."""

import hashlib
import unicodedata

from game.errors import MazerunError
from game.language import tr

MAX_SEED = 64


def _fold(text: str) -> str:
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold()).strip()


def clean_seed(text: str) -> str:
    """Returns the form in which seeds are compared and hashed."""
    seed = _fold(text) if len(text) <= 16 * MAX_SEED else text
    if not seed:
        raise MazerunError(
            tr("the seed is empty; write a word such as apple, or leave the seed out")
        )
    if len(seed) > MAX_SEED:
        raise MazerunError(
            tr("the seed is too long; shorten it to {most} characters", most=MAX_SEED)
        )
    for char in seed:
        # A later Unicode may fold an unassigned character, which would change the maze.
        if unicodedata.category(char) in ("Cc", "Cs", "Cn"):
            raise MazerunError(
                tr(
                    "the seed holds the unprintable character U+{char}; retype it",
                    char=format(ord(char), "04X"),
                )
            )
    if _fold(seed) != seed:
        raise MazerunError(
            tr("the seed has accents that can be read in two ways; use plainer letters")
        )
    return seed


def stream(seed: str, stage: str, length: int) -> bytes:
    """Returns the first bytes of one stage's randomness."""
    return hashlib.shake_256(f"{stage}:{seed}".encode()).digest(length)
