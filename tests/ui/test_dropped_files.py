"""Several files that are dropped on the window at once."""

import pytest

from game.formats.replay_file import write_replay
from game.store.levels.finding import find_pack
from game.ui.scenes.room.teacher.opening import host_room
from tests.mazes import coded, finished
from tests.rooms import PASSWORD


@pytest.fixture
def levels(tmp_path):
    """Three of a folder's four levels, out of order."""
    (folder := tmp_path / "trio").mkdir()
    for width in (10, 2, 3, 4):
        (folder / f"{width}.toml").write_text(f"width = {width}\nheight = 2\nseed = 1")
    return [folder / f"{width}.toml" for width in (10, 2, 3)]


def replay(folder, code, player):
    (path := folder / f"{player}.json").write_bytes(
        write_replay(finished(coded(code), player=player))
    )
    return path


def test_levels_play_in_order_as_a_pack_that_can_be_kept(game, levels):
    game.drop(*levels)
    assert "Trio has 3 levels." in game.words
    game.click("Keep it")
    widths = [game.series.maze.width]
    for _ in range(2):
        game.tap("n")
        widths.append(game.series.maze.width)
    assert widths == [one.open().level.width for one in find_pack("trio")] == [2, 3, 10]


def test_runs_of_one_maze_are_watched_together(game, tmp_path):
    game.drop(*(replay(tmp_path, "5x4:a", name) for name in ("Ana", "Ben", "Cy")))
    assert [one.player for one in game.scene._replays] == ["Ana", "Ben", "Cy"]


@pytest.mark.parametrize("playing", [False, True])
def test_any_other_files_are_listed_and_each_opens_in_turn(game, tmp_path, levels, playing):
    if playing:
        game.play("7x7:a")
    game.drop(replay(tmp_path, "5x4:a", "Ana"), levels[1], tmp_path / "gone.json")
    game.click("gone.json")
    assert "That cannot be opened" in game.words
    game.click("Back")
    for name, width in (("2.toml", 2), ("Ana.json", 5)):
        game.click(name)
        assert game.series.maze.width == width
        game.tap("esc")
        game.click("Menu")
    assert [one.icon for one in game.scene.buttons].count("tick") == 2


def test_a_file_that_fails_to_open_is_not_ticked(game, tmp_path):
    texts = {"a.png": "no picture", "b.toml": "width = wide", "c.json": "{", "d.po": "msgid"}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    game.drop(*(tmp_path / name for name in texts))
    for name in texts:
        game.click(name)
        assert "That cannot be opened" in game.words
        game.click("Back")
    assert "tick" not in [one.icon for one in game.scene.buttons]


def test_runs_of_different_mazes_are_listed(game, tmp_path):
    game.drop(replay(tmp_path, "5x4:a", "Ana"), replay(tmp_path, "5x4:b", "Ben"))
    assert "Ana.json | Ben.json" in game.words


def test_a_hosts_class_lists_are_never_taken_for_levels(game, tmp_path, monkeypatch):
    opened, lists = [], [tmp_path / "4a.txt", tmp_path / "4b.txt"]
    monkeypatch.setattr(
        "game.ui.dropped_files.open_dropped_list", lambda _, one: opened.append(one)
    )
    monkeypatch.setenv("MAZERUN_PASSWORD", PASSWORD)
    host_room(game.app, tmp_path / "room")
    game.until(lambda: game.screen == "Classes")
    game.drop(*lists)
    for path in lists:
        game.click(path.name)
    assert opened == lists
