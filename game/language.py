"""Text for people, in their language. It is English until the window installs another.

A message is one whole sentence or label, written out where it is used, with named placeholders.
"""

import re
from gettext import NullTranslations

OPEN_ISOLATE, CLOSE_ISOLATE = "\u2068", "\u2069"
"""Invisible marks. The text between them has its own direction, and leaves the rest alone."""
_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)

_translations = NullTranslations()
_isolating = False


def install(translations: NullTranslations) -> None:
    global _translations
    _translations = translations


def isolate_values(wanted: bool) -> None:
    """Set whether a message's values are `isolated`. A terminal might show the marks."""
    global _isolating
    _isolating = wanted


def installed() -> NullTranslations:
    """For whoever keeps translated text, to see whether it is still in the right language."""
    return _translations


def tr(message: str, /, **values: object) -> str:
    return _filled(_translations.gettext(message), values)


def trn(one: str, several: str, count: int, /, **values: object) -> str:
    """The form that suits the count, which fills the placeholder {count}."""
    return _filled(_translations.ngettext(one, several, count), values | {"count": grouped(count)})


def trc(context: str, message: str, /, **values: object) -> str:
    """For words that English uses in more than one sense."""
    return _filled(_translations.pgettext(context, message), values)


def _filled(message: str, values: dict[str, object]) -> str:
    if _isolating and values:
        values = {name: isolated(str(value), message) for name, value in values.items()}
    return message.format_map(values)


def has_right_to_left(text: str) -> bool:
    return bool(_RIGHT_TO_LEFT.search(text))


def isolated(name: str, sentence: str = "") -> str:
    """A name that keeps its digits and punctuation where text of the other direction is near."""
    needed = has_right_to_left(name + sentence) and any(map(str.isalpha, name))
    return OPEN_ISOLATE + name + CLOSE_ISOLATE if needed else name


def look_up(context: str, text: str) -> str:
    """For words that come from a shipped file, such as a level's name."""
    return _translations.pgettext(context, text)


def grouped(number: int) -> str:
    """12,345."""
    return f"{number:,}".replace(",", trc("between thousands", ","))
