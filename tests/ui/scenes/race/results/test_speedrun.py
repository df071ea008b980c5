"""Pack runs, rivals and practice, through the window."""

import json
import math
from dataclasses import replace
from functools import partial

import pygame
import pytest

from game import verify_replay
from game.cli.main import main
from game.formats.pack_run_file import write_any_run
from game.formats.replay_file import write_replay
from game.maze.generate.build import build
from game.player.playing.attempt import Phase
from game.player.playing.maze_source import file_source, level_source
from game.player.playing.pack_run import PackRun, course_of
from game.player.playing.watch_list import read_for_watching
from game.player.progress.tracker import Progress
from game.rules.inputs import Category, Style
from game.rules.pack_replay import PackReplay
from game.rules.run import RULES
from game.rules.time_text import show_time
from game.rules.verify import judge
from game.store.levels.finding import build_file, find_pack, pack_at
from game.store.progress.runs import load_records
from game.ui.maze_view.moving.runner import position
from game.ui.maze_view.pictures.samples import thumbnail
from game.ui.scenes.race.play.launching import launch
from game.ui.scenes.race.play.teaching import KeyTip
from game.ui.scenes.race.results.pack_run import run_pack
from game.ui.scenes.race.watch.viewer import viewer_of
from tests.computer import Computer
from tests.driver import key_event
from tests.mazes import coded, finished
from tests.tour import clumsy


@pytest.fixture
def pack(home):
    (folder := home / "levels" / "trio").mkdir(parents=True)
    for seed in "abc":
        (folder / f"{seed}.toml").write_text(f"width = 5\nheight = 4\nseed = '{seed}'")
    return pack_at(folder)


def run_levels(game, count, runner=finished):
    for _ in range(count):
        assert game.screen == "PackRun"
        scene, replay = game.scene, runner(game.series.maze)
        game.perform(replay.inputs)
        while game.scene is scene:
            game.wait(0.1)
        game.send(key_event(replay.inputs[-1][1][1:], down=False))


def start(game, pack):
    run_pack(game.app, partial(course_of, "Trio", pack))
    game.settle()


def pack_file(home):
    return max(home.glob("runs/*_pack-*.json"), key=lambda path: path.stat().st_mtime_ns)


def test_only_the_first_hint_of_a_pack_run_takes_a_second_press(game, pack):
    start(game, pack)
    run_levels(game, 1)
    game.tap("h")
    assert "sets no record" in game.scene.hud_text().prompt
    assert not game.series.attempt.assisted
    game.tap("h")
    assert game.series.attempt.assisted
    run_levels(game, 1)
    game.tap("h")
    assert game.series.attempt.assisted


def test_a_pack_run_verifies_to_the_time_that_it_showed_and_is_the_next_ones_rival(
    game, pack, home, capsys
):
    start(game, pack)
    run_levels(game, 3, clumsy)
    game.settle()
    verdict = verify_replay(pack_file(home))
    assert show_time(verdict.ticks) in game.words
    assert verdict.ticks == sum(clumsy(build_file(one.open())).ticks for one in pack)
    assert main(["verify", "--format", "json", str(pack_file(home))]) == 0
    assert json.loads(capsys.readouterr().out)["ticks"] == verdict.ticks
    game.click("Again")
    assert (game.scene.hud_text().rival, len(game.series.ghosts)) == (
        ("Your record", show_time(verdict.ticks)),
        1,
    )
    assert game.series.rivals.current == "best" and game.series.ghosts[0].name == ""
    run_levels(game, 3)
    assert "Perfect  ·  New record!" in game.words
    assert "Your record: you were" in game.words
    game.click("Save splits")
    (lss,) = home.glob("exports/*.lss")
    assert [lss.read_text().count(part) for part in ("<Segment>", "<Attempt id", "<Time id")] == [
        3,
        2,
        6,
    ]
    game.click("Watch")
    game.wait(12)
    assert game.scene.view.maze.level.name == "C"
    assert [record.levels for record in load_records()[0] if record.levels] == [("A", "B", "C")] * 2


@pytest.mark.parametrize(
    ("forge", "outcome"),
    [
        (lambda file: file.update(ticks=file["ticks"] - 1), "wrong time"),
        (
            lambda file: [one.update(ticks=one["ticks"] - 1) for one in (file, file["runs"][1])],
            "wrong time",
        ),
        (lambda file: file["runs"][2].update(inputs=[]), "does not finish"),
        (lambda file: file["runs"].pop(), "wrong time"),
        (lambda file: file.update(runs=[], ticks=0), "unreadable"),
        (lambda file: file.update(runs=[dict(file)]), "unreadable"),
        (lambda file: file["runs"][0].update(rules=RULES + 1), "newer version"),
    ],
)
def test_a_forged_sum_or_part_is_refused(tmp_path, forge, outcome):
    runs = tuple(finished(coded(f"5x4:{seed}")) for seed in "abc")
    (path := tmp_path / "a.json").write_bytes(
        write_any_run(PackReplay("P", "", sum(run.ticks for run in runs), runs))
    )
    assert verify_replay(path).valid
    forge(file := json.loads(path.read_text()))
    path.write_text(json.dumps(file))
    assert verify_replay(path).outcome == outcome


def test_a_pack_run_is_given_up_only_by_a_second_r_and_keeps_its_best_segments(game, pack):
    start(game, pack)
    run_levels(game, 1)
    board = game.scene.run.board
    game.tap("r")
    assert game.series.maze.level.name == "B"
    game.tap("r")
    assert (game.series.maze.level.name, len(game.app.scenes)) == ("A", 2)
    (given_up,) = Computer().progress.tries_on_board(board, Category.SET_SEED)
    assert (given_up.splits, given_up.ticks) == ((game.series.perfect,), None)


def test_a_change_of_style_between_the_levels_of_a_pack_run_costs_nothing(game, pack):
    start(game, pack)
    run_levels(game, 1)
    so_far = game.scene.clock
    game.tap("g", "g")
    assert (game.series.maze.level.name, game.scene.clock) == ("B", so_far)
    assert so_far and game.series.attempt.run.style is game.app.settings.style is Style.GLIDE


def test_a_pack_run_does_not_teach_the_key_that_would_give_it_up(game):
    levels = find_pack("first-steps")[3:]
    launch(game.app, file_source(levels[0], levels))
    game.settle()
    assert game.scene.key_tip is KeyTip.RESTART
    start(game, levels)
    assert game.scene.key_tip is None


def test_the_last_level_of_a_pack_leads_to_a_trophy(game, pack):
    launch(game.app, file_source(pack[0], pack))
    game.settle()
    for expected in ("Next level", "Next level", "Your trophy!"):
        game.run_maze()
        assert game.scene.focused.text == expected
        game.tap("enter")
    assert "You have finished Trio!" in game.words
    game.tap("enter")
    assert game.screen == "Title"


def test_a_friend_is_named_compared_with_and_told_of_at_the_finish(game, tmp_path):
    maze = coded("9x7:a")
    (tmp_path / "bo.json").write_bytes(write_replay(theirs := finished(maze, 40, player="Bo")))
    game.drop(tmp_path / "bo.json")
    assert game.scene.hud_text().rival == ("Bo", show_time(theirs.ticks))
    game.run_maze()
    assert [gap.ticks for gap in game.series.finish.gaps] == [-40] * 4
    assert "Bo: you were 0.40 faster! The biggest gap came between 0 and ¼." in game.words


def test_again_is_the_default_for_a_seed_and_menu_never_leads_to_an_old_finish(game):
    game.play("6x5:a")
    game.run_maze()
    assert game.scene.focused.text == "Again"
    game.tap("tab")
    game.click("Watch")
    game.click("Race it")
    game.tap("esc")
    game.click("Menu")
    assert game.screen == "Title"


def test_practice_returns_to_its_point_and_makes_no_record(game, home):
    game.play("9x7k1c1:a")
    game.run_maze()
    half, attempts = game.series.splits()[1], game.series.attempts
    game.tap("tab")
    game.click("Practise")
    game.click("From ½")
    for finish in (False, True):
        run = game.series.attempt.run
        assert (run.tick, run.pace, game.series.attempt.phase) == (half, 6, Phase.READY)
        for _, way in list(run.maze.route(run.cell, run.carried))[: None if finish else 3]:
            game.tap(way.name.lower())
            game.wait(0.2)
        game.tap("enter" if finish else "r")
    assert "+" in game.notices
    game.tap("esc")
    assert (game.screen, game.series.attempts, len(list(home.glob("runs/*")))) == (
        "Finish",
        attempts,
        1,
    )


def test_seeking_back_shows_the_same_picture_as_playing_there(game):
    game.app.preferences.change(reduced_motion=True)
    maze, pictures = coded("20x12r20t2s3k1c2:a"), []
    for detour in ([], [2000, 460, 900]):
        game.app.push(viewer := viewer_of(game.app, [(maze, [finished(maze)])]))
        game.tap("enter")
        for tick in (*detour, 455):
            viewer.seek(tick)
        game.wait(1)
        pictures.append(pygame.image.tobytes(game.picture(), "RGB"))
    assert pictures[0] == pictures[1]


def test_a_dark_maze_is_not_shown_for_free(game):
    game.play("20x15s2:a")
    game.tap("esc")
    game.click("More")
    assert "carving" not in game.words
    game.click("Edit or print")
    game.tap("esc")
    game.play("20x15s2:a")
    game.run_maze()
    assert game.series.finish.medal is None
    game.tap("r")
    game.run_maze()
    assert game.series.finish.medal


@pytest.mark.parametrize("room", [(200, 150), (40, 30)])
def test_a_dark_thumbnail_shows_nothing_beyond_the_first_sight(game, room):
    picture = thumbnail(coded("20x15s2:a"), game.app.theme(), room)
    far = picture.subsurface(picture.width // 3, 0, picture.width * 2 // 3, picture.height)
    assert not any(pygame.image.tobytes(far, "RGB"))


@pytest.mark.parametrize(("seconds", "ghosts"), [(1, 0), (2, 1)])
def test_runs_that_a_new_time_limit_cuts_short_are_no_ghosts_and_no_error(game, seconds, ghosts):
    maze = coded("8x6:a")
    game.play("8x6:a")
    game.run_maze()
    game.tap("r")
    game.run_maze(clumsy(maze))
    assert 100 < game.series.history.best.ticks <= 200 < game.series.finish.replay.ticks
    launch(game.app, level_source(replace(maze.level, time_limit=seconds)))
    for _ in range(3):
        game.settle()
    assert not game.notices
    assert len(game.series.ghosts) == ghosts


def test_replays_with_different_time_limits_are_all_watched_to_the_end(tmp_path):
    maze, files = coded("8x6:a"), [tmp_path / "quick.json", tmp_path / "slow.json"]
    files[0].write_bytes(write_replay(finished(build(replace(maze.level, time_limit=2)))))
    files[1].write_bytes(write_replay(finished(maze, late=200)))
    shown, replays = read_for_watching(files)[0]
    assert [judge(one, shown).valid for one in replays] == [True, True]


@pytest.mark.parametrize("begun", [False, True])
def test_a_style_chosen_in_the_settings_holds_from_the_next_start(game, begun):
    game.play("9x7:a")
    if begun:
        game.tap(next(game.series.maze.route())[1].name.lower())
    game.tap("esc")
    game.click("More")
    game.click("Settings")
    game.tap("down", "right", "esc", "esc", "esc")
    assert game.series.attempt.run.style is (Style.MANUAL if begun else Style.GLIDE)
    game.tap("r")
    assert game.series.attempt.run.style is Style.GLIDE


@pytest.mark.parametrize("code", ["9x7:a", "9x7t2:b", "9x7k1c2:c", "5x5:d"])
def test_a_ghost_of_the_same_run_is_where_the_runner_is_in_every_frame(game, code):
    game.play(code)
    game.run_maze()
    game.click("Again")
    game.settle()
    attempt, (ghost,), frame, gaps = game.series.attempt, game.series.ghosts, game.app.frame, []

    def measuring_frame(now):
        frame(now)
        gaps.append(math.dist(*(position(one.run, attempt.time) for one in (attempt, ghost))))

    game.app.frame = measuring_frame
    game.run_maze()
    assert attempt.run.finished and len(gaps) > 10 and max(gaps) == 0


def test_a_pack_runs_pause_shows_the_time_of_the_whole_run(game, pack):
    start(game, pack)
    run_levels(game, 2)
    so_far = game.scene.run.ticks
    game.tap("esc")
    assert f"Paused | {show_time(so_far)} |" in game.words


def test_a_pack_record_is_one_even_if_the_run_began_before_the_records_were_read(pack):
    built, yesterday = course_of("Trio", pack, lambda _: None), Computer()
    before = PackRun(built, yesterday.progress, None)
    for maze in built.mazes:
        before.add(finished(maze, late=50, id="a"))
    yesterday.jobs.flush()
    progress = Progress(lambda: "", yesterday.jobs, yesterday.notices)
    run = PackRun(built, progress, None)
    progress.load()
    yesterday.jobs.settle(60)
    for maze in built.mazes:
        run.add(finished(maze, id="b"))
    yesterday.jobs.flush()
    assert (before.is_record, run.is_record) == (False, True)
