from random import Random

import pygame
import pytest

from game.formats.level.codes import read_code
from game.formats.replay_file import read_replay
from game.player.playing.attempt import Phase
from game.player.playing.maze_source import level_source
from game.rules.inputs import Category, Style
from game.rules.medals import Medal
from game.rules.perfect import perfect_replay
from game.store.progress.replays import verify_file
from game.ui.devices.window import pasted_text
from game.ui.scenes.race.play.launching import launch
from game.ui.scenes.race.watch.viewer import viewer_of
from tests.driver import Driver, key_event
from tests.mazes import coded
from tests.tour import clumsy

CODE = "8x6r2t1:apple"
MAZE = coded(CODE)
FIRST_KEY = next(MAZE.route())[1].name.lower()


def saved(home):
    return sorted(
        (home / "runs").glob("*.json"), key=lambda path: read_replay(path.read_bytes()).date
    )


def test_quick_play_is_one_key_away_and_grows_with_each_win(game):
    game.tap("enter")
    first = game.series.maze
    game.run_maze()
    assert game.scene.focused.text == "New maze"
    game.tap("enter")
    assert game.series.maze.width > first.width
    assert len(game.app.scenes) == 2


def test_a_perfect_run_through_the_keys_earns_the_perfect_medal(game):
    game.play(CODE)
    game.run_maze()
    assert (game.screen, game.series.finish.medal) == ("Finish", Medal.PERFECT)


def test_the_same_timed_presses_give_the_same_run_at_any_frame_rate():
    replays = []
    for fps in (20, 60, 240):
        game = Driver((640, 480), fps)
        game.play(CODE)
        zero = game.clock.now() + 0.1
        for number, (tick, action) in enumerate(clumsy(MAZE).inputs):
            game.run_to(zero + tick / 100 + number % 7 / 700)
            pygame.event.post(key_event(action[1:], action[0] == "+"))
        game.wait(0.5)
        replays.append((game.series.finish.replay.ticks, game.series.finish.replay.inputs))
        game.close()
    assert replays[0] == replays[1] == replays[2]


@pytest.mark.parametrize("style", Style)
@pytest.mark.parametrize("first_sight", [False, True])
def test_any_run_verifies_to_the_time_that_it_showed(game, home, style, first_sight):
    """A flurry of random keys and pauses, and then the way home."""
    chance = Random(f"{style}{first_sight}")
    game.app.preferences.change(style=style)
    game.play("5x4t1:a", first_sight)
    game.wait(2.9 * first_sight)
    attempt = game.series.attempt
    for _ in range(40):
        key = chance.choice(["up", "down", "left", "right", "a", "d"])
        game.send(key_event(key, chance.random() < 0.6))
        game.wait(chance.random() / 20)
        if chance.random() < 0.1 and attempt.phase is Phase.RUNNING:
            game.tap("esc")
            game.wait(0.2)
            game.tap("esc")
    game.post(pygame.WINDOWFOCUSLOST)
    if game.screen == "Pause":
        game.tap("esc")
    while attempt.phase is not Phase.OVER:
        if not attempt.run.step:
            game.tap(next(attempt.run.maze.route(attempt.run.cell))[1].name.lower())
        game.wait(0.02)
    game.settle()
    game.settle()
    (path,) = saved(home)
    replay, _ = verify_file(path).proof
    assert (replay.ticks, replay.style) == (attempt.ticks, style)
    assert (replay.category is Category.FIRST_SIGHT) == first_sight


def test_a_press_into_a_wall_does_not_start_the_clock_but_is_stamped_0_if_held(game):
    game.play(CODE)
    game.send(key_event("up"))
    game.wait(0.5)
    assert game.series.attempt.phase is Phase.READY
    game.send(key_event(FIRST_KEY))
    assert game.series.attempt.inputs == [(0, "+up"), (0, "+" + FIRST_KEY)]


def test_two_keys_for_one_direction_hold_it_until_both_are_up(game):
    game.play("30x2:a")
    game.send(key_event("down"), key_event("right"), key_event("d"), key_event("right", False))
    assert "-right" not in dict(map(reversed, game.series.attempt.inputs))


def test_r_restarts_at_once_in_the_same_maze_and_counts_the_attempt(game):
    game.play(CODE)
    maze = game.series.maze
    game.tap(FIRST_KEY)
    pygame.event.post(key_event("r"))
    game.app.turn()
    assert game.series.maze is maze
    assert (game.series.attempt.phase, game.series.attempts) == (Phase.READY, 2)


def test_a_long_run_asks_for_a_second_r(game):
    game.app.fps = 2
    game.play(CODE)
    game.tap(FIRST_KEY)
    game.wait(31)
    game.tap("r")
    assert game.series.attempt.phase is Phase.RUNNING
    game.tap("r")
    assert game.series.attempt.phase is Phase.READY


@pytest.mark.parametrize(("first_sight", "least", "most"), [(False, 0, 5), (True, 100, 130)])
def test_a_pause_stops_the_clock_except_at_first_sight(game, first_sight, least, most):
    game.play(CODE, first_sight)
    game.wait(3.01 * first_sight)
    game.tap(FIRST_KEY, "esc")
    assert ("apple" in game.words) != first_sight
    game.wait(1)
    game.tap("esc")
    assert least <= game.series.attempt.ticks <= most


@pytest.mark.parametrize("cause", ["focus", "stall"])
def test_losing_the_focus_or_stalling_pauses_and_lets_go_of_the_keys(game, cause):
    game.play(CODE)
    game.send(key_event(FIRST_KEY))
    if cause == "stall":
        game.clock.sleep(3)
        game.send()
    else:
        game.post(pygame.WINDOWFOCUSLOST)
    assert game.screen == "Pause"
    assert game.series.attempt.inputs[-1][1] == "pause"
    assert game.series.attempt.ticks < 5


def test_a_hint_finishes_the_level_but_earns_no_medal_or_record(game):
    game.play(CODE)
    before = game.picture()
    game.tap("h")
    assert pygame.image.tobytes(game.picture(), "RGB") != pygame.image.tobytes(before, "RGB")
    game.run_maze()
    assert (game.series.finish.medal, game.series.history.best) == (None, None)
    assert game.series.finish.replay.assisted


def test_a_maze_that_was_seen_is_set_seed_even_after_the_game_is_restarted(game):
    game.play(CODE.replace(":", "s9:"))
    game.app.jobs.flush()
    later = Driver()
    later.play(CODE, first_sight=True)
    assert later.series.category is Category.SET_SEED
    later.app.choose_player("Bo")
    later.play(CODE, first_sight=True)
    assert later.series.category is Category.SET_SEED
    later.play(CODE + "s", first_sight=True)
    assert later.series.category is Category.FIRST_SIGHT
    later.close()


def test_the_best_run_is_the_ghost_and_the_others_are_a_key_away(game):
    game.play(CODE)
    game.tap("v")
    assert game.series.rivals.current == "none"
    game.tap("v")
    game.run_maze()
    best = game.series.finish.replay
    game.tap("r")
    game.run_maze(clumsy(MAZE))
    last = game.series.finish.replay
    assert all(gap.ticks > 0 for gap in game.series.finish.gaps)
    game.tap("esc")
    game.play(CODE)
    raced = []
    for _ in range(4):
        game.settle()
        raced += [ghost.run.inputs for ghost in game.series.ghosts]
        game.tap("v")
    assert raced == [best.inputs, last.inputs, perfect_replay(MAZE).inputs]


def test_a_saved_replay_dropped_on_the_window_is_raced_as_a_friend(game, home):
    game.app.choose_player("Ana")
    game.play(CODE)
    game.run_maze()
    game.tap("tab")
    game.click("Save replay")
    game.click("Save splits")
    game.tap("esc")
    (shared,) = (home / "exports").glob("*.json")
    game.drop(shared)
    assert [ghost.name for ghost in game.series.ghosts] == ["Ana"]
    assert "<AttemptCount>1<" in next((home / "exports").glob("*.lss")).read_text()


def test_a_copied_code_can_be_pasted_on_the_title(game):
    game.play(CODE)
    game.tap("c", "esc")
    assert pasted_text() == CODE
    game.click("Menu")
    game.send(key_event("v", mod=pygame.KMOD_LCTRL))
    game.tap("enter")
    assert game.series.maze.fingerprint == MAZE.fingerprint


def test_the_mouse_alone_can_run_a_maze(game):
    game.play(CODE)
    camera, run = game.scene.view.camera, game.series.attempt.run
    game.post(pygame.MOUSEBUTTONDOWN, pos=camera.to_screen(MAZE.point(MAZE.start)), button=1)
    while not run.over and run.tick < 1000:
        for cell, way in (
            [next(MAZE.route(run.next_cell))] if run.next_cell not in MAZE.exits else []
        ):
            game.post(pygame.MOUSEMOTION, pos=camera.to_screen(MAZE.point(MAZE.beside(cell, way))))
        game.wait(0.02)
    assert run.finished


def test_if_a_run_cannot_be_saved_the_player_is_told_and_plays_on(game, home):
    home.write_text("a file where the folder should be")
    game.play(CODE)
    game.run_maze()
    assert "This run was not saved" in game.notices
    game.tap("r")
    assert len(game.series.ghosts) == 1


def test_when_time_is_up_there_is_no_result(game, tmp_path, home):
    (tmp_path / "a.toml").write_text("width = 8\nheight = 6\nseed = 'apple'\ntime_limit = 1")
    game.drop(tmp_path / "a.toml")
    game.tap(FIRST_KEY)
    game.wait(2.1)
    assert "Time is up" in game.words
    assert saved(home) == []


def test_a_slow_build_shows_progress_and_can_be_cancelled(game):
    launch(game.app, level_source(read_code("2000x2000:a")))
    job = game.scene._job
    while not job.progress:
        game.app.turn()
    game.tap("esc")
    assert game.screen == "Title"
    assert job.progress < 0.6


def test_the_viewer_seeks_to_the_same_state_as_playing_there(game):
    game.app.push(viewer_of(game.app, [(MAZE, [clumsy(MAZE), perfect_replay(MAZE)])]))
    viewer = game.scene
    game.tap("down", "down", "down")
    game.wait(2)
    assert viewer.time == pytest.approx(50, abs=5)
    game.tap("enter", "right")
    here = int(viewer.time), viewer.lead.cell, viewer.lead.held
    game.wait(0.2)
    viewer.seek(10_000)
    assert viewer.lead.finished
    viewer.seek(here[0])
    assert (viewer.time, viewer.lead.cell, viewer.lead.held) == here


def test_the_records_screen_replays_any_run(game):
    game.play(CODE)
    game.run_maze(clumsy(MAZE))
    game.tap("r")
    game.run_maze()
    assert game.series.finish.is_record
    game.tap("esc")
    game.click("Records")
    game.tap("enter", "down", "down", "enter")
    assert game.screen == "Viewer"
    assert len(game.scene.lead.inputs) > len(perfect_replay(MAZE).inputs)


def test_a_bug_in_background_work_is_not_swallowed(game):
    game.app.jobs.start(lambda _: 1 / 0, print)
    with pytest.raises(ZeroDivisionError):
        game.settle()


def test_a_seek_goes_less_far_in_a_frame_where_the_runner_sees_further(game):
    reached = []
    for code in ("60x60:a", "60x60s4:a", "60x60s40:a"):
        maze = coded(code)
        game.app.push(viewer_of(game.app, [(maze, [perfect_replay(maze)])]))
        game.scene.seek(2000)
        reached.append(game.scene.time)
        game.tap("enter")
        game.wait(1)
        assert game.scene.time == 2000
    assert reached[0] > reached[1] > reached[2]
