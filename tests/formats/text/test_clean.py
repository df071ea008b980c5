import unicodedata

import pytest

from game.formats.text.clean import clean_name, name_key, printable, renewed_key, slug
from game.formats.text.unicode_14 import is_newer


def test_printable_text_is_one_short_line():
    assert printable("a\nb\0\x1b\ud800\u202ec") == "a bc"
    assert printable("abcdef", 4) == "abc…"


def test_a_name_keeps_its_joiners_but_not_its_spacing():
    assert clean_name("  Zoe\u0308 \t B ") == "Zoë B"
    assert clean_name("علی\u200cرضا") == "علی\u200cرضا"
    assert name_key("ＡＮＡ ") == name_key("ana")


@pytest.mark.parametrize(
    ("text", "stem"),
    [("Back door!", "back-door"), ("../..\\x", "x"), ("CON", "con-maze"), ("?", "maze")],
)
def test_a_slug_is_a_legal_file_name_everywhere(text, stem):
    assert slug(text) == stem


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("Mia 🩷", "mia"),
        ("Mia 🩷 B", "mia b"),
        ("Mia 😀", "mia 😀"),
        ("🩷", "🩷"),
        # Later Pythons would fold the first, compose the second and drop the third.
        ("\ua7cb\U0001ccd6", "\ua7cb\U0001ccd6"),
        ("\U00011382\U000113c9", "\U00011382\U000113c9"),
        ("A\U00013439", "a"),
        ("A\U00050000", "a"),
    ],
)
def test_a_name_and_its_key_are_the_same_on_every_python(name, key):
    assert (clean_name(name), name_key(name), renewed_key(key)) == (name, key, key)


def test_what_can_never_be_seen_is_dropped():
    assert printable("a\u2065\ufdd0\uffff\U0001fffe\U000e0002\ue000") == "a"


def test_the_table_agrees_with_this_python():
    chars = [chr(code) for code in range(0x110000)]
    newer = set(filter(is_newer, chars))
    unknown = {char for char in chars if unicodedata.category(char) == "Cn"}
    assert len(newer) == 829_834
    assert unknown <= newer
