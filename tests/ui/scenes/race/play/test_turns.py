"""Mazes that go by turns, in the window."""

from functools import partial
from itertools import cycle

import pygame
import pytest

from game import build_maze, load_level, verify_replay
from game.cli.main import main
from game.formats.level import codes
from game.player.playing.attempt import Phase
from game.player.playing.maze_source import maze_source
from game.rules.inputs import Category
from game.rules.medals import Medal
from game.store.progress.runs import load_records
from game.ui.devices.controls import Action, Controls
from game.ui.scenes.race.play.launching import launch
from tests.driver import key_event
from tests.mazes import drawn
from tests.tour_turns import CODE, INTO_HIS_ARMS, ROUTE


def corridor(game, row, **keys):
    wall = "#" * len(row)
    launch(game.app, maze_source(drawn("\n".join([wall, row, wall]), turns=True, **keys)))
    game.settle()
    return game.series.attempt


def get_caught(game):
    game.play(CODE)
    game.take_turns(*INTO_HIS_ARMS)
    assert game.series.attempt.run.caught
    return game.series.attempt


def test_presses_in_one_instant_are_all_played_and_the_saved_replay_verifies(game):
    game.play(CODE)
    names = [name.replace("wait", "space") for name in ROUTE]
    game.send(*(key_event(name, down) for name in names for down in (True, False)))
    game.wait(4)
    game.settle()
    assert game.series.finish.medal is Medal.PERFECT
    assert "25 steps" in game.drawn_text()
    (record,), _ = load_records()
    assert verify_replay(record.path).ticks == 25 * 16


def test_a_wall_a_held_key_a_pause_and_thinking_cost_nothing(game):
    attempt = corridor(game, "#S     E#")
    game.take_turns("up", "left")
    assert attempt.phase is Phase.READY
    game.send(key_event("right"))
    game.wait(2)
    game.tap("escape", "escape")
    game.take_turns("wait")
    assert (attempt.inputs, attempt.ticks) == ([(0, "+right"), (16, "wait")], 32)


def test_being_caught_offers_undo_and_the_run_goes_on_to_a_perfect_finish(game):
    attempt = get_caught(game)
    game.wait(1.5)
    assert "Got you! Press Z" in game.scene._prompt()
    extra = len(attempt.inputs) - 9
    game.click_at(game.scene.turns.offer.center)
    game.tap(*["backspace"] * (extra - 1))
    game.take_turns(*ROUTE[9:])
    assert (attempt.undos, game.series.finish.medal) == (extra, Medal.PERFECT)


def test_undo_puts_back_the_whole_picture(game):
    game.app.preferences.change(reduced_motion=True)
    attempt = corridor(game, "#S k K   E#", sight=2)
    game.take_turns("right", "wait")
    game.wait(1)
    before = pygame.image.tobytes(game.picture(), "RGB")
    game.take_turns("right", "wait", "right", "right", "left")
    assert attempt.run.carried
    game.tap(*"zzzzz")
    game.wait(1)
    assert pygame.image.tobytes(game.picture(), "RGB") == before


def test_with_no_way_on_the_game_offers_undo(game):
    attempt = corridor(game, "# < S  E#")
    game.take_turns("left", "left")
    assert "no way on from here. Press Z" in game.scene._prompt()
    game.tap("z")
    assert not attempt.trapped


def test_a_hint_holds_the_wait(game):
    game.play(CODE)
    game.take_turns(*ROUTE[: ROUTE.index("wait")])
    attempt = game.series.attempt
    assert attempt.hint()[0] == (attempt.run.cell, None)


def test_a_click_is_one_step_and_a_click_on_the_runner_waits(game):
    attempt = corridor(game, "#S     E#")
    for x in (6, 2):
        game.click_at(game.scene.view.camera.to_screen((x, 1)))
        game.wait(0.5)
    assert [action for _, action in attempt.inputs] == ["+right", "wait"]


def test_first_sight_has_no_countdown(game):
    game.play(CODE, first_sight=True)
    game.run_maze()
    assert game.series.finish.replay.category is Category.FIRST_SIGHT


@pytest.mark.parametrize(
    ("code", "undo", "wait"),
    [(pygame.KSCAN_Z, "Backspace", "Space"), (pygame.KSCAN_SPACE, "Z", "Enter")],
)
def test_a_key_that_was_bound_before_keeps_its_meaning(game, code, undo, wait):
    controls = Controls({"RESTART": code})
    assert controls.keys[Action.RESTART] == code
    assert (controls.key_name(Action.UNDO), controls.key_name(Action.WAIT)) == (undo, wait)


def test_a_gamepad_waits_with_a_and_undoes_with_a_trigger(game):
    attempt = corridor(game, "#S     E#")
    game.post(pygame.CONTROLLERBUTTONDOWN, instance_id=0, button=pygame.CONTROLLER_BUTTON_A)
    assert len(attempt.inputs) == 1
    axis = pygame.CONTROLLER_AXIS_TRIGGERLEFT
    game.post(pygame.CONTROLLERAXISMOTION, instance_id=0, axis=axis, value=32767)
    assert not attempt.inputs


def test_his_rule_is_put_into_words_only_after_a_step_back(game):
    game.play(CODE)
    assert not any("two steps" in text for text in game.drawn_text())
    get_caught(game)
    game.tap("z")
    assert any("two steps" in text for text in game.drawn_text())


def test_a_hint_to_wait_names_its_key(game):
    game.play(CODE)
    game.take_turns(*ROUTE[: ROUTE.index("wait")])
    game.tap("h")
    assert "press Space to wait" in game.notices


def test_the_game_draws_no_seed_with_which_he_cannot_be_escaped(game, monkeypatch):
    assert main(["check", "5x5r4m1:fig"]) == 1
    monkeypatch.setattr(codes, "fresh_seed", partial(next, cycle(["fig", "fig", "apple"])))
    game.play("5x5r4m1:pear")
    game.run_maze()
    game.click("New maze")
    assert game.series.maze.level.seed == build_maze(load_level("5x5r4m1")).level.seed == "apple"
    assert main(["check", "5x5r4m1"]) == 0


def test_a_level_that_no_seed_can_mend_still_says_why(capsys):
    assert main(["check", "2x2m1"]) == 1
    assert "add loops" in "".join(capsys.readouterr())
