"""Names in every script are drawn whole, joined and in the order in which they are read."""

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.language import OPEN_ISOLATE, tr, trn
from game.ui.draw import fonts, system_fonts
from game.ui.draw.directions import is_combining
from game.ui.scenes.common import labels
from tests.driver import Driver

INDIC = [
    *("प्रिया", "শ্রেয়া", "ਹਰਪ੍ਰੀਤ", "કૃષ્ણ", "ଶ୍ରୀୟା"),
    *("கார்த்திக்", "లక్ష్మీ", "ಲಕ್ಷ್ಮೀ", "ശ്രീലക്ഷ്മി", "ශ්\u200dරියානි"),
]
NEIGHBOURS = ["ស្រីពៅ", "ကျော်စွာ", "བསྟན", "ޢާއިޝާ"]


@pytest.fixture
def noto(game):
    if not pygame.font.match_font("notosanstelugu"):
        pytest.skip("this system lacks Noto's fonts")


def pieces(text):
    """What is drawn, from the left. Each piece is in the order of reading."""
    return [part.strip() for _, part in fonts._runs(text, 20, False) if part.strip()]


@pytest.mark.parametrize(
    ("name", "seen"),
    [
        ("שרה כ.", [".", "שרה כ"]),
        ("דוד לוי 12", ["12", "דוד לוי"]),
        ("נועה (ב) כהן", ["כהן", "(", "ב", ")", "נועה"]),
        ("محمد ع. الحسن", ["الحسن", ".", "محمد ع"]),
        ("علي ١٢", ["١٢", "علي"]),
        ("عبد-الله 3B", ["3B", "الله", "-", "عبد"]),
        ("مُحَمَّد علی\u200cرضا", ["مُحَمَّد علی\u200cرضا"]),
    ],
    ids=ascii,
)
def test_a_right_to_left_name_is_the_same_alone_and_in_a_sentence(noto, name, seen):
    assert pieces(name) == seen
    alone = "".join(seen)
    for sentence, wanted in (
        (tr("By {author}", author=name), f"By{alone}"),
        (tr("{name}: 3 of 4.", name=name), f"{alone}:3of4."),
        (trn("{who} {count}", "{who} {count}", 7, who=name), f"{alone}7"),
        (labels.joined(name, "12x9", name), f"{alone}·12x9·{alone}"),
    ):
        assert "".join(pieces(sentence)).replace(" ", "") == wanted.replace(" ", "")


def test_a_latin_name_is_whole_in_a_right_to_left_sentence(noto):
    assert pieces(tr("מאת {author}", author="Sam L.")) == ["Sam L.", "מאת"]


def test_a_shortened_name_keeps_its_beginning_and_ends_in_dots_on_the_left(noto):
    sentence = tr("By {author}", author="שרה " + "כהן" * 20)
    by, name = pieces(fonts.shorten(sentence, 20, False, 150))
    assert by == "By …" and name.startswith("שרה כהן")


def test_a_name_that_is_wrapped_does_not_turn_the_next_line_round(noto):
    sentence = tr("The winner is {name} today", name="אברהם בן דוד.")
    width = fonts.measure("The winner is אברהם …", 20)
    assert [pieces(line) for line in fonts.wrap(sentence, 20, False, width)] == [
        ["The winner is", "אברהם"],
        [".", "בן דוד", "today"],
    ]


def test_outside_the_window_a_message_has_no_invisible_marks():
    game = Driver()
    assert OPEN_ISOLATE in tr("By {author}", author="שרה")
    game.close()
    assert tr("By {author}", author="שרה") == "By שרה"


def test_no_mixture_of_directions_loses_a_letter_or_overflows(noto):
    @settings(max_examples=150, derandomize=True, deadline=None)
    @given(st.text("אבعل١2a .-\u05b8\u200c\u2068\u2069\u202e", max_size=30))
    def check(text):
        assert sorted(filter(str.isalnum, "".join(pieces(text)))) == sorted(
            filter(str.isalnum, text)
        )
        assert fonts.render(text, 20, False, (0, 0, 0), 80).width <= 80
        assert all(fonts.measure(line, 20) <= 80 for line in fonts.wrap(text, 20, False, 80))

    check()


@pytest.mark.parametrize("name", INDIC + NEIGHBOURS, ids=ascii)
def test_a_name_from_southern_asia_has_one_font_and_loses_no_ink(noto, name):
    assert all(map(fonts.can_show, name.replace("\u200d", "")))
    ((font, _),) = fonts._runs(name, 30, False)
    drawn, whole = fonts.render(name, 30, False, (0, 0, 0)), font.render(name, True, (0, 0, 0))
    assert drawn.get_bounding_rect().size == whole.get_bounding_rect().size


@pytest.mark.parametrize("joined", ["क्ष", "ক্ষ", "ક્ષ", "କ୍ଷ", "క్ష", "ಕ್ಷ", "ക്ക"], ids=ascii)
def test_indic_consonants_are_joined(noto, joined):
    apart = fonts.measure(joined[0], 40) + fonts.measure(joined[2], 40)
    assert fonts.measure(joined, 40) < 0.9 * apart


def test_no_letter_is_cut_from_its_vowel_sign(noto):
    name = "கார்த்திகேயா" * 3
    for width in range(60, 200, 5):
        assert not is_combining(name[len(fonts.shorten(name, 20, False, width)) - 1])
        assert not any(is_combining(line[0]) for line in fonts.wrap(name, 20, False, width))


MACOS = """kohinoor kohinoorbangla muktamahee kohinoorgujarati notosansoriya tamilsangammn
kohinoortelugu notosanskannada malayalamsangammn sinhalasangammn"""


@pytest.mark.parametrize("best", [["nirmalaui"] * 10, MACOS.split()], ids=["Windows", "macOS"])
def test_other_systems_indic_fonts_come_before_their_general_ones(monkeypatch, best):
    installed = {*best, "segoeui", "arialunicode", "arial"}
    monkeypatch.setattr(
        pygame.font, "match_font", lambda names, bold: names[0] if names[0] in installed else None
    )
    monkeypatch.setattr(system_fonts, "_family", system_fonts._family.__wrapped__)
    assert [system_fonts.families(name[0])[0].regular for name in INDIC] == best
