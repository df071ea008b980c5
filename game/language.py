"""Text for people, in their language. It is English until the window installs another.

A message is one whole sentence or label, written out where it is used, with named placeholders.
"""

from gettext import NullTranslations

_translations = NullTranslations()


def install(translations: NullTranslations) -> None:
    global _translations
    _translations = translations


def installed() -> NullTranslations:
    """For whoever keeps translated text, to see whether it is still in the right language."""
    return _translations


def tr(message: str, /, **values: object) -> str:
    return _translations.gettext(message).format_map(values)


def trn(one: str, several: str, count: int, /, **values: object) -> str:
    """The form that suits the count, which fills the placeholder {count}."""
    return _translations.ngettext(one, several, count).format(count=grouped(count), **values)


def trc(context: str, message: str, /, **values: object) -> str:
    """For words that English uses in more than one sense."""
    return _translations.pgettext(context, message).format_map(values)


def look_up(context: str, text: str) -> str:
    """For words that come from a shipped file, such as a level's name."""
    return _translations.pgettext(context, text)


def grouped(number: int) -> str:
    """12,345."""
    return f"{number:,}".replace(",", trc("between thousands", ","))
