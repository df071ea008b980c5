"""A result by turns is a count of steps, wherever it is shown."""

import json
from dataclasses import replace
from functools import partial

import pytest

from game import verify_replay
from game.cli.main import main
from game.player.playing.pack_run import course_of
from game.player.progress.pack_progress import progress_in
from game.rules.inputs import Style
from game.rules.pack_replay import PackReplay
from game.rules.perfect import perfect_replay
from game.rules.time_text import show_time
from game.store.levels.cards import LevelCache
from game.store.levels.finding import pack_at
from game.ui.scenes.race.results.pack_run import run_pack
from tests.mazes import coded
from tests.tour_turns import CODE


@pytest.fixture
def finished(game):
    game.play(CODE)
    game.run_maze()
    game.tap("tab")


@pytest.mark.usefixtures("finished")
def test_records_history_and_exports_are_in_steps(game, home, capsys):
    game.click("Save splits")
    game.click("Save replay")
    game.settle()
    assert "00:00:25.00" in next(home.glob("exports/*.lss")).read_text()
    assert next(home.glob("exports/*.json")).stem.endswith("25-steps")
    game.click("Menu")
    game.click("Records")
    assert "25 steps" in game.drawn_text()
    for _ in ("from the replay", "from the index"):
        assert main(["records", "--format", "json"]) == 0
        (row,) = json.loads(capsys.readouterr().out)
        assert (row["time"], row["turns"]) == ("25 steps", True)
    assert main(["verify", row["replay"], "--format", "json"]) == 0
    assert json.loads(capsys.readouterr().out)["turns"] is True


@pytest.mark.usefixtures("finished")
def test_the_viewer_goes_a_turn_at_a_time_and_practice_carries_on_from_there(game):
    game.click("Watch")
    game.wait(1)
    assert game.scene.time < 2 * 16
    game.tap("enter", "r", *["right"] * 14, "left")
    assert "13 steps" in game.drawn_text()
    game.tap("p")
    game.settle()
    game.take_turns("right", "right")
    game.tap(*"zzzz")
    assert game.scene.series.attempt.ticks == 13 * 16


@pytest.mark.parametrize("mixed", [False, True])
def test_a_pack_run_is_in_steps_unless_a_level_has_a_clock(game, home, capsys, mixed):
    (folder := home / "levels" / "pair").mkdir(parents=True)
    for seed, turns in (("a", "true"), ("b", json.dumps(not mixed))):
        text = f"width = 5\nheight = 4\nseed = '{seed}'\nturns = {turns}"
        (folder / f"{seed}.toml").write_text(text)
    run_pack(game.app, partial(course_of, "Pair", pack_at(folder)))
    game.settle()
    ticks = 0
    for _ in range(2):
        ticks += perfect_replay(game.series.maze).ticks
        game.run_maze()
    game.settle()
    (path,) = home.glob("runs/*_pack-*.json")
    assert (verify_replay(path).ticks, json.loads(path.read_text())["rules"]) == (ticks, 3)
    assert (show_time(ticks) if mixed else f"{ticks // 16} steps") in game.words
    assert main(["verify", str(path), "--format", "json"]) == 0
    assert json.loads(capsys.readouterr().out).get("turns") is (None if mixed else True)
    cards = LevelCache().cards(pack_at(folder), [])
    assert progress_in(game.app.progress, list(cards), cards).total == (None if mixed else ticks)


def test_a_level_by_turns_does_not_make_a_gliding_pack_run_manual():
    turns, glide = (
        perfect_replay(coded(CODE)),
        replace(perfect_replay(coded("5x4:a")), style=Style.GLIDE),
    )
    styles = [PackReplay("", "", 0, runs).style for runs in ((turns, glide), (turns, turns))]
    assert styles == [Style.GLIDE, Style.MANUAL]
