import pygame
import pytest

from game.ui.devices import window
from tests.driver import Driver


@pytest.mark.parametrize(("rates", "rate"), [([0], 60), ([59], 60), ([60, 144], 144), ([500], 240)])
def test_the_frame_rate_is_the_displays(monkeypatch, rates, rate):
    monkeypatch.setattr(pygame.display, "get_desktop_refresh_rates", lambda: rates)
    assert window.display_rate() == rate


def test_a_fast_display_gets_its_frames_and_the_same_ticks_and_times():
    results = set()
    for fps in (60, 120, 144):
        game, frames = Driver(fps=fps), []
        game.play("6x4r2:a")
        game.app.frame = lambda now, frame=game.app.frame, frames=frames: (
            frames.append(now),
            frame(now),
        )
        game.wait(1)
        assert len(frames) == pytest.approx(fps, abs=1)
        game.run_maze()
        results.add((game.series.finish.replay.ticks, game.series.perfect))
        game.close()
    ((ticks, perfect),) = results
    assert ticks == perfect


def test_the_screensaver_may_come_except_during_a_run_and_on_the_projector(
    game, tmp_path, monkeypatch
):
    monkeypatch.setenv("MAZERUN_PASSWORD", "correct horse")
    allowed = [pygame.display.get_allow_screensaver()]
    game.play("9x9:a", first_sight=True)
    game.wait(3.5)
    allowed.append(pygame.display.get_allow_screensaver())
    game.tap("esc")
    allowed.append(pygame.display.get_allow_screensaver())
    game.click("Menu")
    game.app.preferences.change(last_hosted_room=str(tmp_path))
    for button in ("Classroom", "Host a room", "Through a shared", "Make a room here"):
        game.click(button)
    game.until(lambda: game.screen == "Classes")
    assert [*allowed, pygame.display.get_allow_screensaver()] == [True, False, True, False]


def test_on_a_retina_display_a_click_in_points_finds_its_button(game):
    class Retina:
        size = 400, 300

        def __getattr__(self, name, real=game.app.window):
            return getattr(real, name)

    game.app.window = Retina()
    button = next(one for one in game.scene.buttons if one.text == "Settings")
    x, y = game.scene.canvas.pixels(button.box).center
    game.click_at((x // 2, y // 2))
    assert game.screen == "Settings"
