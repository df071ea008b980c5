"""The language that the window speaks: the player's choice, or else the system's."""

from gettext import NullTranslations
from itertools import chain, islice

import pygame

from game import language
from game.language import tr
from game.store.assets.languages import Language
from game.ui.draw import fonts

_SAMPLE = 30
"""This many of a language's letters are tried in the fonts."""


def wishes(choice: str) -> list[str]:
    """Returns the languages to try: the choice, then the system's in case its file has gone."""
    system = (
        "_".join(filter(None, (one["language"], one["country"])))
        for one in pygame.system.get_pref_locales()
    )
    return [*filter(None, [choice]), *system]


def has_font(one: Language) -> bool:
    words = (form for forms, _ in one.catalogue.messages.values() for form in forms)
    letters = filter(str.isalpha, chain(one.name, chain.from_iterable(words)))
    return all(map(fonts.can_show, islice(letters, _SAMPLE)))


def speak(one: Language) -> list[str]:
    """Switch to a language if a font has its letters. Returns what the player should be told."""
    language.isolate_values(True)
    if has_font(one):
        language.install(one.catalogue)
        return list(one.problems)
    language.install(NullTranslations())
    return [
        tr(
            "This computer has no font for {language}, so the game is in English.",
            language=one.english_name,
        )
    ]


def speak_english() -> None:
    language.isolate_values(False)
    language.install(NullTranslations())
