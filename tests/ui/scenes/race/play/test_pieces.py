"""Pieces in the window."""

import pygame
import pytest

from game.errors import MazerunError
from game.player.playing.maze_source import maze_source
from game.rules.medals import Medal
from game.ui.scenes.race.play.launching import launch
from tests.mazes import coded, drawn
from tests.rooms import hosting, open_round


def start(game, row):
    launch(game.app, maze_source(drawn("\n".join(["#########", row, "#v#######", "#########"]))))
    game.settle()
    return game.series


def test_a_perfect_run_with_every_piece_earns_the_perfect_medal(game):
    game.play("10x8r8t1k2c2g2:apple")
    game.run_maze()
    assert game.series.finish.medal is Medal.PERFECT


def test_a_hint_leads_to_the_key_first(game):
    attempt = start(game, "# k S KE#").attempt
    assert [way.name for _, way in attempt.hint()][:3] == ["LEFT", "LEFT", "RIGHT"]


def test_a_trapped_runner_is_told_at_once_and_restarts_with_one_key(game):
    series = start(game, "#S     E#")
    assert "No way on!" not in game.drawn_text()
    game.tap("down")
    game.wait(0.3)
    assert "no way on" in game.scene._prompt()
    assert "No way on!" in game.drawn_text()
    game.tap("r")
    assert "No way on!" not in game.drawn_text()
    assert not series.attempt.trapped


def test_the_mouse_steers_through_a_door_only_with_its_key(game):
    series = start(game, "# k S KE#")
    for x, stops_at in ((7, 5), (2, 2), (7, 7)):
        pos = game.play_scene.view.camera.to_screen((x, 1))
        game.post(pygame.MOUSEBUTTONDOWN, pos=pos, button=1)
        game.wait(0.85)
        game.post(pygame.MOUSEBUTTONUP, pos=pos, button=1)
        assert series.maze.point(series.attempt.run.cell) == (stops_at, 1)


def test_a_room_races_pieces_but_refuses_too_many_states(tmp_path):
    host, maze = hosting(tmp_path / "room"), coded("10x8r8k2c2g2:apple")
    assert open_round(host, maze=maze).fingerprint == maze.fingerprint
    with pytest.raises(MazerunError, match="too large for so many"):
        open_round(host, maze=coded("64x62c8:apple"))
    host.close()
