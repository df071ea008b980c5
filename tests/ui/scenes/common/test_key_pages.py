"""Whoever has only a mouse or a gamepad can write in every shipped language."""

import unicodedata

import pytest

from game.store.assets.languages import SHIPPED, load_language
from game.ui.draw import fonts
from game.ui.scenes.common.key_pages import ACCENTS, KANA, LATIN, after_key
from game.ui.scenes.common.text_entry import TextEntryScene

ALPHABETS = {
    "de": "äöüßÄÖÜ",
    "es": "áéíóúüñÁÉÍÓÚÜÑ",
    "fr": "àâæçéèêëîïôœùûüÿÀÂÆÇÉÈÊËÎÏÔŒÙÛÜŸ",
    "ja": "".join(map(chr, (*range(0x3041, 0x3090), *range(0x30A1, 0x30F0)))) + "をんヲンヴー",
    "nl": "áéíóúàèëïöüÉËÏ",
}


@pytest.fixture
def entry(game):
    game.app.push(TextEntryScene(game.app, "Name", "", {"OK": lambda _: lambda: None}))
    game.settle()
    return game.scene


def press(game, *labels):
    for label in labels:
        button = next(one for one in game.scene.buttons if one.text == label)
        game.click_at(game.scene.canvas.pixels(button.box).center)


@pytest.mark.parametrize("code", SHIPPED)
def test_every_letter_but_kanji_takes_at_most_two_keys(code):
    pages = LATIN, ACCENTS, KANA
    keys = {key for page in pages for shifted in (False, True) for key in page.shown(shifted)}
    typed = {after_key(after_key("", a), b) for a in keys for b in ("", *keys)}
    used = "".join(
        form for forms, _ in load_language([code]).catalogue.messages.values() for form in forms
    )
    letters = {char for char in used if unicodedata.category(char) in ("Ll", "Lu")}
    assert (letters | set(ALPHABETS[code])) - typed == set()


def test_a_name_is_clicked_together_from_two_pages(game, entry):
    press(game, "Capitals", "Z", "Capitals", "o", "à ë ß", "ë", "Space", "Capitals", "Œ", "ß")
    assert entry.text == "Zoë Œß"


def test_kana_are_voiced_and_made_small_by_the_next_key(game, entry, monkeypatch):
    monkeypatch.setattr(fonts, "can_show", lambda char: True)
    press(game, "à ë ß", "あいう")
    assert entry.focused.text == "abc"
    press(game, "゛", "し", "゛", "ゆ", "小", "ん", "゜", "カタカナ", "ホ", "゜")
    assert entry.text == "じゅんポ"


def test_with_no_font_for_kana_their_page_is_left_out(game, entry, monkeypatch):
    monkeypatch.setattr(fonts, "can_show", lambda char: ord(char) < 0x3000)
    press(game, "à ë ß", "abc", "q")
    assert entry.text == "q"
