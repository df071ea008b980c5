from itertools import combinations

import pygame
import pytest

from game.store.assets.languages import SHIPPED
from game.store.assets.themes import load_themes
from game.ui.devices.controls import DIRECTION, Action
from game.ui.draw import fonts, sprites
from game.ui.draw.pen import ink_on, luminance
from game.ui.scenes.race.play import hud
from game.ui.scenes.race.play.pause import PauseScene
from game.ui.scenes.together.joining import JoiningScene
from game.ui.toolkit.scene import Scene
from game.ui.toolkit.widgets import Picture, Stepper
from tests import tour
from tests.driver import Driver

THEMES = load_themes()[0]


def reachable(scene):
    """The buttons that the directions alone can bring the focus to."""
    before = scene.focus
    found, todo = set(), [scene.buttons.index(scene.focused)]
    while todo:
        found.add(here := todo.pop())
        stepper = isinstance(scene.buttons[here], Stepper)
        for action in (Action.UP, Action.DOWN) if stepper else DIRECTION:
            scene.focus = here
            Scene.act(scene, action)
            todo += {scene.focus} - found
    scene.focus = before
    return found


@pytest.mark.parametrize(
    ("code", "size"), [("en", (1366, 768)), *((code, (800, 600)) for code in ("en", *SHIPPED))]
)
def test_on_every_screen_all_fits_and_every_button_can_be_reached(
    code, size, tmp_path, monkeypatch
):
    game, cut, shorten = Driver(size, fps=10), set(), fonts.shorten
    game.speak(code)
    if code == "ja" and not fonts.can_show("山"):
        game.close()
        pytest.skip("this system has no Japanese font")

    def noting(text, *style):
        if (short := shorten(text, *style)).endswith("…") and short != text:
            cut.add(text)
        return short

    for name in tour.whole_tour(game, tmp_path):
        scene, area = game.scene, game.scene.canvas.area
        scene.draw(scene.canvas)
        with monkeypatch.context() as patch:
            fonts.render.cache_clear()
            patch.setattr(fonts, "shorten", noting)
            scene.draw(scene.canvas)
        boxes = [one.box.inflate(-1, -1) for one in scene.widgets if not isinstance(one, Picture)]
        assert all(area.contains(box) for box in boxes), name
        assert not any(a.colliderect(b) for a, b in combinations(boxes, 2)), name
        if scene.navigable:
            unreached = set(range(len(scene.buttons))) - reachable(scene)
            assert all(scene.buttons[at].shortcut for at in unreached), name
        # There, each player's own four keys turn the dials of their card.
        elif not isinstance(scene, JoiningScene):
            assert all(button.shortcut for button in scene.buttons), name
    game.close()
    # Only what users wrote may be shortened, never the game's own words.
    theirs = ("Wolfeschlegel", "Nguyễn", "a-long-seed", tmp_path.name, "Mazerun room")
    ours = sorted(text for text in cut if not any(part in text for part in theirs))
    assert not ours, "\n".join(ours)


def contrast(first, second):
    dark, light = sorted(map(luminance, (first, second)))
    return (light + 0.05) / (dark + 0.05)


def test_contrast_is_measured_as_wcag_does():
    assert contrast((0, 0, 0), (255, 255, 255)) == pytest.approx(21)
    assert contrast((118, 118, 118), (255, 255, 255)) == pytest.approx(4.54, abs=0.01)


@pytest.mark.parametrize("name", THEMES)
def test_all_text_has_a_contrast_of_at_least_4_5(name):
    theme = THEMES[name]
    for ink in (theme.text, theme.muted, theme.accent, theme.warning):
        for ground in (theme.backdrop, theme.panel, theme.button):
            assert contrast(ink, ground) >= 4.5
    assert contrast(theme.on_accent, theme.accent) >= 4.5
    grounds = *hud.TREND_COLOURS.values(), *sprites.PALETTE, *sprites.MEDAL_COLOURS.values()
    assert all(contrast(ink_on(ground), ground) >= 4.5 for ground in (*grounds, theme.accent))


def test_the_themes_differ_in_more_than_colour():
    assert load_themes()[1] == []
    assert len({(theme.wall_style, theme.floor_style) for theme in THEMES.values()}) >= 4


def test_a_broken_theme_is_named_and_skipped(home):
    (home / "themes").mkdir(parents=True)
    (home / "themes" / "mine.toml").write_text('format = 1\nname = "Mine"')
    themes, (problem,) = load_themes()
    assert themes == THEMES
    assert "mine.toml" in problem


@pytest.mark.parametrize("text", ["", "\0", "a\0b", "\ud800", "\u200b\u200d", "\u0301", "😀" * 999])
def test_no_text_can_crash_the_window(game, text):
    assert fonts.render(text, 20, True, (0, 0, 0), 100).width <= 100
    assert all(fonts.measure(line, 20) <= 100 for line in fonts.wrap(text, 20, False, 100))


def test_digits_are_all_one_width(game):
    assert len({fonts.measure(digit, 38, True) for digit in "0123456789"}) == 1


def test_japanese_uses_a_system_font_where_there_is_one(game):
    if not any(map(pygame.font.match_font, ("notosanscjkjp", "yugothic", "msgothic"))):
        pytest.skip("this system has no Japanese font")
    first, second = (fonts.render(char, 20, False, (0, 0, 0)) for char in "山田")
    assert pygame.image.tobytes(first, "RGBA") != pygame.image.tobytes(second, "RGBA")


def test_a_still_screen_is_not_drawn_again(game, monkeypatch):
    game.play("8x6:a")
    game.tap("esc")
    monkeypatch.setattr(PauseScene, "draw", lambda *_: pytest.fail("drawn again"))
    game.wait(1)
    game.post(pygame.WINDOWMINIMIZED)
    game.tap("down")
    assert game.screen == "Pause"


def test_a_mended_picture_is_the_same_as_one_painted_afresh(game):
    """The thread and the fog are patched into cached chunks, a few cells at a time."""
    game.app.preferences.change(reduced_motion=True)
    game.play("70x60r90t9s4:a")
    game.perform(tour.clumsy(game.series.maze).inputs[:60])
    game.wait(1.5)
    mended = game.picture()
    game.scene.view._chunks.forget()
    assert pygame.image.tobytes(game.picture(), "RGB") == pygame.image.tobytes(mended, "RGB")
