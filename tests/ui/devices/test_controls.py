import numpy as np
import pygame
import pytest

from game.store.settings import load_settings
from game.ui.devices import synth
from game.ui.devices.controls import Action, Controls
from tests.driver import Driver, key_event


def actions(controls, kind, **fields):
    return list(controls.translate(pygame.Event(kind, **fields), 0))


def test_a_key_is_rebound_swaps_with_its_old_owner_and_is_remembered(game):
    game.click("Settings")
    game.click("Change the keys")
    game.click("Restart")
    game.tap("h")
    assert load_settings()[0].keys == {"RESTART": pygame.KSCAN_H, "HINT": pygame.KSCAN_R}
    later = Driver()
    later.play("5x5:a")
    later.tap("r")
    assert later.series.attempt.assisted
    later.close()


def test_text_input_is_on_only_in_a_text_field(game, monkeypatch):
    calls = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: calls.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: calls.append("off"))
    game.click("Enter code")
    game.send(key_event("w"), key_event("m"), pygame.Event(pygame.TEXTINPUT, text="5x5:wm"))
    game.tap("enter")
    assert (calls, game.screen, game.app.speaker.muted) == (["on", "off"], "Play", False)


def test_a_code_can_be_entered_with_the_mouse_alone(game):
    game.click("Enter code")
    for text in [*"4x3:ab", "Delete", "Play"]:
        game.click(text)
    assert game.series.maze.level.seed == "a"


def test_a_stick_does_not_chatter_and_an_unplugged_pad_lets_go():
    controls = Controls({})
    moved = [
        actions(controls, pygame.CONTROLLERAXISMOTION, instance_id=7, axis=0, value=value)
        for value in (9000, 21000, 18000, 21000, -30000)
    ]
    assert moved == [
        [],
        [(Action.RIGHT, True)],
        [],
        [],
        [(Action.RIGHT, False), (Action.LEFT, True)],
    ]
    assert actions(controls, pygame.JOYDEVICEREMOVED, instance_id=7) == [(Action.LEFT, False)]


def test_a_gamepad_alone_starts_and_finishes_a_maze(game):
    def tap(name):
        fields = {"instance_id": 3, "button": getattr(pygame, f"CONTROLLER_BUTTON_{name}")}
        game.post(pygame.CONTROLLERBUTTONDOWN, **fields)
        game.post(pygame.CONTROLLERBUTTONUP, **fields)

    tap("A")
    for _, way in game.series.maze.route():
        tap(f"DPAD_{way.name}")
        game.wait(0.17)
    tap("A")
    assert game.screen == "Finish"


def test_steps_rise_in_pitch_with_the_pace_and_no_sound_clips_or_clicks():
    cues = {name: np.frombuffer(data, np.int16) for name, data in synth.make_cues().items()}
    pitches = [np.abs(np.fft.rfft(cues[f"step {pace}"])).argmax() for pace in range(16, 5, -1)]
    assert pitches == sorted(set(pitches))
    for wave in cues.values():
        assert 1000 < np.abs(wave).max() < 30000
        assert max(abs(wave[0]), abs(wave[-1])) < 50


def test_sounds_play_until_muted(game):
    game.app.speaker.start()
    game.settle()
    game.tap("m")
    pygame.mixer.stop()
    game.app.speaker.play("finish")
    assert not pygame.mixer.get_busy()
    game.tap("m")
    game.app.speaker.play("finish")
    assert pygame.mixer.get_busy()
    pygame.mixer.quit()


def test_the_device_is_never_opened_during_a_run(game):
    pygame.mixer.quit()
    game.app.speaker.hushed = True
    game.play("9x9:a", first_sight=True)
    game.tap("m")
    assert "after this run" in game.notices
    game.wait(3.5)
    game.tap("esc")
    game.wait(0.5)
    assert not pygame.mixer.get_init()
    game.click("Menu")
    assert pygame.mixer.get_init()
    pygame.mixer.quit()


def test_with_no_sound_device_the_game_is_simply_silent(game, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    game.app.speaker.start()
    game.play("3x3:a")
    game.run_maze()
    assert (game.screen, pygame.mixer.get_init(), game.notices) == ("Finish", None, "")


@pytest.mark.parametrize("text", ["{", '{"format": 1, "keys": {"UP": "w"}}'])
def test_damaged_settings_give_a_notice_on_the_screen(home, text):
    home.mkdir()
    (home / "settings.json").write_text(text)
    game = Driver()
    assert "default settings" in game.notices
    game.close()


def test_the_key_for_looking_around_keeps_its_stored_name(game):
    controls, stored = game.app.controls, {"LOOK": pygame.KSCAN_L}
    assert controls.rebound(Action.LOOK_AROUND, pygame.KSCAN_L) == stored
    controls.bind(stored)
    assert controls.keys[Action.LOOK_AROUND] == pygame.KSCAN_L
