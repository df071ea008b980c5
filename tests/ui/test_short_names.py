from hypothesis import given
from hypothesis import strategies as st
from pygame import FRect

from game.ui.draw import fonts
from game.ui.draw.canvas import Canvas
from game.ui.draw.short_names import short_names

WORDS = st.sampled_from(["Maximiliana", "Maximiliane", "Wolfeschlegel", "Lee", "(2)", "山田", "A"])
NAMES = st.lists(st.lists(WORDS, min_size=1, max_size=3).map(" ".join), unique=True, max_size=12)


@given(NAMES, st.integers(30, 200))
def test_no_two_names_get_one_label_and_each_fits(game, names, width):
    labels = short_names(tuple(names), 16, True, width)
    assert len(set(labels.values())) == len(names)
    assert all(fonts.measure(label, 16, True) <= width for label in labels.values())


def test_a_label_keeps_what_tells_its_name_from_the_others(game):
    names = "Alexandra Constantinou", "Alexandra Constantinescu", "Alexandra Petrova", "Bo"
    first, second, third, short = map(short_names(names, 16, True, 110).get, names)
    assert ("ou" in first, "escu" in second, "P" in third, short) == (True, True, True, "Bo")
    assert all(label.startswith("Ale") for label in (first, second, third))


def test_any_text_that_is_one_of_the_classs_names_is_cut_so(game, monkeypatch):
    names, drawn, render = (
        ("Maximiliana Wolfeschlegel A", "Maximiliana Wolfeschlegel B"),
        [],
        fonts.render,
    )
    monkeypatch.setattr(
        fonts, "render", lambda text, *more: drawn.append(text) or render(text, *more)
    )
    for name in names:
        Canvas(game.picture(), game.app.theme(), names).text(name, FRect(0, 0, 90, 30))
    assert [text[-1] for text in drawn if text.startswith("Max")] == ["A", "B"]
