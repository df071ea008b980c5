import re
from itertools import product

import pygame
import pytest

from game.player.playing.maze_source import file_source
from game.room.model.handouts import read_handout
from game.room.pupil.news import work_listings
from game.room.teacher.set_work import prepare_work
from game.rules.inputs import Style
from game.store.assets.languages import SHIPPED
from game.store.levels.finding import find_levels, find_pack, find_target
from game.ui.devices.controls import DIRECTION, Action
from game.ui.scenes.common.level_lines import LINES_WITH_KEYS, level_line
from game.ui.scenes.race.play import teaching
from game.ui.scenes.race.play.launching import launch
from game.ui.scenes.race.play.teaching import KeyTip

KEYS = *DIRECTION, Action.STYLE, Action.HINT, Action.RESTART, Action.ZOOM_IN


def test_first_steps_teaches_the_keys_that_its_words_name_also_as_set_work(game):
    shipped = find_pack("first-steps")
    copies = work_listings("id", "First steps", read_handout(prepare_work("", shipped).file).levels)
    for pack in (shipped, copies):
        key_tips = []
        for listing in pack:
            launch(game.app, file_source(listing, pack))
            game.settle()
            key_tips.append(key_tip := game.scene.key_tip)
            if key_tip and key_tip.action:
                key = game.app.controls.key_name(key_tip.action)
                assert f"press {key.lower()} " in game.series.maze.level.description.lower()
        assert key_tips == [KeyTip.MOVE, KeyTip.HOLD, KeyTip.MOVE, *list(KeyTip)[2:], None, None]


def test_a_beginner_sees_few_keys_but_all_work_and_the_lesson_goes_once_it_is_learnt(game):
    game.tap("enter")
    assert (game.scene.key_tip, game.words.count("|")) == (KeyTip.MOVE, 3)
    game.tap("g")
    assert game.series.style is Style.GLIDE
    game.tap("g")
    game.run_maze()
    game.tap("r")
    assert game.scene.key_tip is None
    assert "Zoom" in game.words


def open_level(game, name):
    launch(game.app, file_source(find_target(name)))
    game.settle()


@pytest.mark.parametrize(("name", "style"), [("glide", Style.GLIDE), ("go-for-gold", Style.MANUAL)])
def test_a_level_says_to_press_g_only_when_that_gives_the_style_that_it_wants(game, name, style):
    game.app.preferences.change(style=style.other)
    open_level(game, name)
    assert game.scene.hud_text().prompt == game.series.maze.level.description
    game.tap("g")
    assert game.series.style is style
    assert "Press" not in (prompt := game.scene.hud_text().prompt)
    game.tap("esc")
    assert prompt in game.words


def test_a_glider_is_not_shown_the_key_that_would_end_it(game, monkeypatch):
    caps = []
    monkeypatch.setattr(teaching, "draw_cap", lambda *given: caps.append(given[3]))
    open_level(game, "glide")
    assert "G" in caps
    game.tap("g")
    caps.clear()
    game.picture()
    assert "G" not in caps


@pytest.mark.parametrize("code", ["en", *SHIPPED])
def test_every_key_that_a_shipped_level_names_follows_the_players_keys(game, code):
    game.speak(code)
    game.app.controls.bind({action.name: pygame.KSCAN_F1 + at for at, action in enumerate(KEYS)})
    usual = re.compile(r"\b[WSDGHR]\b|\+")
    levels = [listing.open().level for listing in find_levels()]
    naming = [level for level in levels if usual.search(level.description)]
    assert {level.description for level in naming} == set(LINES_WITH_KEYS)
    for level, style in product(naming, Style):
        assert not usual.search(level_line(level, style, game.app.controls.key_name))
