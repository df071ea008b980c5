import pygame
import pytest

from game.player.playing.maze_source import file_source
from game.store.levels.finding import find_target
from game.ui.devices import keyboard
from game.ui.devices.controls import DEFAULT_KEYS, DIRECTION, Action, Controls
from game.ui.scenes.race.play.launching import launch
from tests.driver import key_event

US = "-=qwertyuiop[]asdfghjkl;'zxcvbnm,./"
LAYOUTS = {
    "us": US,
    "azerty": ")=azertyuiop^$qsdfghjklmùwxcvbn,;:!",
    "belgian": ")-azertyuiop^$qsdfghjklmùwxcvbn,;:=",
    "swedish": "+´qwertyuiopå¨asdfghjklöäzxcvbnm,.-",
    "dvorak": "[]',.pyfgcrl/=aoeuidhtns-;qjkxbmwvz",
    "colemak": "-=qwfpgjluy;[]arstdhneio'zxcvbkm,./",
    "russian": "-=" + " " * 32 + ".",
}


@pytest.fixture
def use(game, monkeypatch):
    """Switches the layout, and gives the place of each legend."""
    us = {legend: code for code, legend in keyboard.layout().items()}

    def switch(name):
        legends = {us[at]: one for at, one in zip(US, LAYOUTS[name], strict=True) if one != " "}
        monkeypatch.setattr(keyboard, "layout", lambda: legends)
        game.post(pygame.KEYMAPCHANGED)
        return {legend: code for code, legend in legends.items()}

    return switch


def meaning(controls, code):
    controls.release_all()
    event = pygame.Event(pygame.KEYDOWN, scancode=code, key=0, mod=0)
    return [action for action, _ in controls.translate(event, 0)]


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_action_has_a_key_of_its_own_and_the_directions_keep_their_places(game, use, name):
    use(name)
    controls = game.app.controls
    assert all(meaning(controls, controls.keys[action]) == [action] for action in DEFAULT_KEYS)
    assert all(controls.keys[action] == DEFAULT_KEYS[action] for action in DIRECTION)
    assert len(set(map(controls.key_name, DEFAULT_KEYS))) == len(DEFAULT_KEYS)


@pytest.mark.parametrize(
    ("name", "legend", "action", "shown"),
    [
        ("swedish", "+", Action.ZOOM_IN, "+"),
        ("swedish", "-", Action.ZOOM_OUT, "−"),
        ("belgian", "-", Action.ZOOM_OUT, "−"),
        ("belgian", "=", Action.ZOOM_IN, "+"),
        ("dvorak", "p", Action.PLAYER, "P"),
        ("dvorak", "r", Action.RESTART, "R"),
        ("azerty", "z", Action.UP, "Z"),
        ("azerty", "m", Action.MUTE, "M"),
        ("colemak", "r", Action.DOWN, "R"),
    ],
)
def test_a_key_does_what_its_legend_says_and_is_shown_by_it(game, use, name, legend, action, shown):
    assert meaning(game.app.controls, use(name)[legend]) == [action]
    assert game.app.controls.key_name(action) == shown


def test_without_latin_legends_the_keys_are_in_their_us_places(game, use):
    use("russian")
    assert game.app.controls.keys == DEFAULT_KEYS
    assert game.app.controls.key_name(Action.RESTART) == "R"


def test_a_rebound_key_beats_a_legend_and_the_keypad(use):
    places = use("azerty")
    controls = Controls({"HINT": places["m"], "RESTART": pygame.KSCAN_KP_8})
    assert meaning(controls, places["m"]) == [Action.HINT]
    assert meaning(controls, pygame.KSCAN_KP_8) == [Action.RESTART]
    assert meaning(controls, controls.keys[Action.MUTE]) == [Action.MUTE]


def test_the_keypads_arrows_move(game):
    codes = pygame.KSCAN_KP_8, pygame.KSCAN_KP_2, pygame.KSCAN_KP_4, pygame.KSCAN_KP_6
    assert [meaning(game.app.controls, code) for code in codes] == [
        [Action.UP],
        [Action.DOWN],
        [Action.LEFT],
        [Action.RIGHT],
    ]


@pytest.mark.parametrize("mod", [pygame.KMOD_LGUI, pygame.KMOD_RCTRL, pygame.KMOD_LALT])
def test_a_letter_with_a_modifier_is_not_that_letters_action(game, mod):
    game.play("2x2r1:a")
    for name in "hmsd":
        game.send(key_event(name, mod=mod), key_event(name, down=False))
    attempt = game.series.attempt
    assert not (attempt.assisted or game.app.speaker.muted or attempt.inputs)
    game.send(key_event("down", mod=mod))
    assert attempt.inputs


@pytest.mark.parametrize(
    ("name", "letters"), [("us", "W A S D"), ("azerty", "Z Q S D"), ("dvorak", ", A O E")]
)
def test_the_first_level_names_the_keys_of_this_keyboard(game, use, name, letters):
    launch(game.app, file_source(find_target("first-step")))
    game.settle()
    use(name)
    assert game.scene.hud_text().prompt == f"Use the arrow keys, or {letters}, to walk to the flag."
