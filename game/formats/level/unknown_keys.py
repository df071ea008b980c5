"""What to say about a key that a level does not have."""

import unicodedata
from collections.abc import Iterator

from game.errors import Kind, Problem
from game.formats.level.keys import ALL_NAMES
from game.formats.level.scanner import Entry
from game.language import tr
from game.maze.piece_kinds import PIECE_KINDS

BY_LETTERS = {key.replace("_", ""): key for key in ALL_NAMES}
OTHER_WORDS = {
    "format": "version formatversion",
    "name": "title label level levelname caption",
    "author": "by creator maker designer madeby createdby owner credit",
    "description": "about info intro text story note notes comment summary message hint desc",
    "width": "size columns cols w wide across length dimensions",
    "height": "rows h high tall lines depth",
    "seed": "random rng randomseed code",
    "remove_walls": "loops braid braiding shortcuts openings holes cycles openwalls fewerwalls",
    "add_walls": "walls blocks obstacles barriers extrawalls morewalls closewalls",
    "teleports": "teleporters warps jumps wormholes",
    "portals": "pads pad links pairs",
    "start": "begin beginning entrance entry spawn origin from player startpos startposition",
    "carve_from": "carve carving carvestart carveat",
    "exit": "end goal goals finish target destination to endpos",
    "sight": "darkness dark fog fogofwar vision visibility view light torch radius night blind",
    **{kind.key: kind.other_words for kind in PIECE_KINDS},
    "turns": "turn byturns turnbased moves steps puzzle",
    "time_limit": "time timer timeout limit seconds countdown clock duration deadline maxtime",
    "theme": "style skin look colour colours color colors palette background",
    "drawing": "maze map grid layout board picture ascii",
    "shape": "mask outline form silhouette stencil islands",
}
_MEANT = {word: key for key, words in OTHER_WORDS.items() for word in words.split()}


def letters_of(key: str) -> str:
    plain = unicodedata.normalize("NFKC", key).lower()
    return "".join(plain.replace("-", "").replace("_", "").split())


def meant_key(key: str) -> str | None:
    from difflib import get_close_matches

    letters = letters_of(key)
    if exact := BY_LETTERS.get(letters) or _MEANT.get(letters):
        return exact
    # A slip in another word is believed only if it is very close.
    for words, cutoff in ((_MEANT, 0.85), (BY_LETTERS, 0.6)):
        for close in get_close_matches(letters, words, 1, cutoff):
            return words[close]
    return None


def unknown_keys(entries: list[Entry]) -> Iterator[Problem]:
    """The list of all keys is long, so it is given once."""
    listed = False
    for entry in entries:
        key = repr(entry.key)
        if "." in entry.key:
            message = tr(
                "{key} is a dotted key, which a level cannot have; write a plain one such as width",
                key=key,
            )
        elif meant := meant_key(entry.key):
            message = tr("unknown key {key}; did you mean {meant}?", key=key, meant=meant)
        elif listed:
            message = tr("unknown key {key}", key=key)
        else:
            listed = True
            message = tr(
                "unknown key {key}; the keys are {keys}", key=key, keys=", ".join(ALL_NAMES)
            )
        yield Problem(Kind.UNKNOWN_KEY, message, line=entry.line)
