import pytest

from game.formats.text.clean import clean_name, name_key, printable, slug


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
