"""The page gets just the translations that its scripts ask for."""

import json
import re
from collections.abc import Collection, Iterator
from functools import cache

from game.formats.language_file import Catalogue
from game.store.assets.languages import SHIPPED, load_language
from game.store.assets.shipped_words import ABOUT, LEVEL, shipped_levels

Key = tuple[str, str, str]
"""A key is a message's context, text and plural."""

_TEXT = r'\s*("(?:[^"\\\n]|\\.)*")\s*'
_CALL = re.compile(rf"(?<![\w.])(?<!function )tr([nc]?)\((?:{_TEXT}(?:,{_TEXT})?(?=[,)]))?")
_COUNTS = range(200)
"""Every plural rule treats a larger count as it does 100 plus the count's last two digits."""


def calls_in(script: str) -> Iterator[tuple[Key, int]]:
    """Finds each `tr`, `trn` and `trc`, and where its text ends. All must be written out."""
    for call in _CALL.finditer(script):
        texts = [json.loads(text) for text in call.groups()[1:] if text]
        if len(texts) != 1 + len(call[1]):
            raise ValueError(script[call.start() :].partition("\n")[0])
        first, last = texts[0], texts[-1]
        keys = {"": ("", first, ""), "n": ("", first, last), "c": (first, last, "")}
        yield keys[call[1]], call.end()


@cache
def _lines_about_keys() -> list[str]:
    """Finds the levels' lines that name keys, in whose place the page gives its own advice.

    The window rewords those, so they are the ones that the shipped languages do not hold.
    """
    known = load_language(SHIPPED).catalogue.messages
    return sorted(line for _, line in shipped_levels() if (ABOUT, line, "") not in known)


def level_words(catalogue: Catalogue) -> dict[str, str]:
    """Gives the shipped levels' names and lines, which a page loads only to show one."""
    return {f"{ABOUT}|{line}": "" for line in _lines_about_keys()} | {
        f"{context}|{text}": forms[0]
        for (context, text, _), (forms, _) in catalogue.messages.items()
        if context in (LEVEL, ABOUT) and forms
    }


def page_words(catalogue: Catalogue, wanted: Collection[Key]) -> dict[str, object]:
    """Makes a language's file for `common/words.js`. A plural starts with its rule's number."""
    rules: dict[str, int] = {}
    messages: dict[str, object] = {}
    for key in sorted(wanted):
        forms, choose = catalogue.messages.get(key, ((), None))
        if not (forms and choose):
            continue
        context, text, plural = key
        if plural:
            rule = "".join(str(choose(count)) for count in _COUNTS)
            messages[f"#|{text}"] = [rules.setdefault(rule, len(rules)), *forms]
        else:
            messages[f"{context}|{text}" if context else text] = forms[0]
    return {"rules": list(rules), "messages": messages}
