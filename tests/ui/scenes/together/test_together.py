from dataclasses import replace

import pygame
import pytest

from game import verify_replay
from game.formats.level.codes import with_seed
from game.maze.generate.build import build
from game.player.together.match import GRACE_SECONDS, MazeSize, race_level
from game.rules.inputs import Category, Style
from game.store import paths
from game.ui.devices.controls import Action
from game.ui.draw.canvas import Canvas
from game.ui.maze_view.ground.camera import Camera
from tests.driver import key_event
from tests.tour_together import race


@pytest.fixture
def joined(game):
    for name in ("Ben", "Ana"):
        game.app.choose_player(name)
    game.click("Play together")
    game.tap("w", "up", "down", "down", "right")
    return game.scene.racers


def saved():
    return [verify_replay(path) for path in (paths.home() / "runs").glob("*.json")]


def test_each_sets_up_their_own_runner_with_their_own_keys(game, joined):
    game.tap("d", "down", "left", "s")
    assert [(one.name, one.look.animal, one.style) for one in joined] == [
        ("Ana", "rabbit", Style.MANUAL),
        ("Ben", "rabbit", Style.GLIDE),
    ]
    for _ in range(12):
        game.tap("d")
        assert joined[0].look.coat != joined[1].look.coat


def test_one_player_cannot_start(game):
    game.click("Play together")
    game.tap("up", "enter")
    assert (game.screen, "It takes two" in game.notices) == ("Joining", True)


def test_two_players_cannot_take_one_name(game, joined):
    game.scene._type_name(joined[1])
    game.type("ANA")
    game.tap("enter")
    assert "Another player has that name" in game.words


def test_a_match_goes_to_three_wins_and_every_run_verifies_under_its_own_name(game, joined):
    game.tap("enter")
    shown = []
    for lates in ((0, 20), (20, 0), (0, 0), (0, 20)):
        match_race = race(game, *lates)
        shown += [(run.player, run.ticks) for run in match_race.replays.values()]
        game.wait(1.2)
        assert game.screen == "Score"
        champion, wins = game.scene.champion, [one.wins for one in joined]
        game.tap("enter")
    assert (champion, wins) == (joined[0], [3, 2])
    assert [one.wins for one in joined] == [0, 0]
    assert sorted((one.proof[0].player, one.ticks) for one in saved()) == sorted(shown)
    assert len(shown) == 8


def test_pieces_are_each_players_own(game, joined):
    game.tap("enter")
    race(game, 0, 0)
    game.wait(1.2)
    game.tap("enter")
    match_race = race(game, 0, None)
    ana, ben = (attempt.run for attempt in match_race.attempts.values())
    assert match_race.maze.pieces.cheese
    assert (ana.finished, ben.carried) == (True, 0)


def test_whoever_is_not_home_gets_some_time_and_then_the_score_comes(game, joined):
    game.tap("enter")
    race(game, 0, None)
    game.wait(GRACE_SECONDS - 1)
    assert game.screen == "MatchRace"
    game.wait(2.2)
    assert (game.screen, len(saved())) == ("Score", 1)


def test_a_pause_stops_every_clock_and_so_is_no_first_sight(game, joined):
    game.tap("enter")
    game.wait(3.5)
    match_race = game.scene.race
    game.post(pygame.WINDOWFOCUSLOST)
    before = match_race.ticks
    game.wait(5)
    game.tap("esc")
    assert match_race.ticks - before < 3
    race(game, 0, 5)
    assert [(one.valid, one.proof[0].category) for one in saved()] == [
        (True, Category.SET_SEED)
    ] * 2


def test_two_gamepads_are_two_players(game):
    game.click("Play together")
    for pad in (4, 9):
        for kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            game.post(kind, instance_id=pad, button=pygame.CONTROLLER_BUTTON_DPAD_UP)
    game.post(pygame.CONTROLLERBUTTONDOWN, instance_id=4, button=pygame.CONTROLLER_BUTTON_A)
    game.wait(3.1)
    game.post(pygame.CONTROLLERAXISMOTION, instance_id=9, axis=0, value=32000)
    game.send(key_event("down"))
    inputs = [[action for _, action in one.inputs] for one in game.scene.race.attempts.values()]
    assert inputs == [[], ["+right"]]


@pytest.mark.parametrize("size", MazeSize)
def test_every_maze_of_a_match_fits_the_smallest_window(game, size):
    canvas = Canvas(pygame.Surface((640, 480)), game.app.theme())
    for number in range(1, 6):
        maze = build(with_seed(replace(race_level(size, number), seed="a")))
        camera = Camera(maze.width, maze.height)
        camera.frame(canvas.pixels(canvas.area.inflate(0, -126)), canvas.scale)
        assert camera.shows_all


def test_a_key_held_into_a_maze_and_let_go_there_is_not_held_ever_after(game, joined):
    game.tap("enter")
    race(game, 0, 0)
    game.wait(1.2)
    game.send(key_event("w"))
    game.tap("enter")
    assert game.screen == "MatchRace"
    game.send(key_event("w", down=False))
    game.tap("esc")
    game.click("Menu")
    game.play("9x6:a")
    assert game.series.attempt.held == []


def test_a_new_match_that_is_cancelled_while_it_loads_leaves_the_score_as_it_was(game, joined):
    game.tap("enter")
    joined[0].wins = 2
    race(game, 0, 20)
    game.wait(1.2)
    game.scene.act(Action.CONFIRM)
    game.scene.act(Action.BACK)
    assert (game.screen, [one.wins for one in joined]) == ("Score", [3, 0])
    game.tap("enter")
    assert not game.scene.race.maze.pieces.cheese
    assert [one.wins for one in joined] == [0, 0]
