"""The Minotaur and turns, in the editor and in Custom maze."""

from dataclasses import replace
from itertools import product

from game.formats.level.codes import read_code
from game.maze.generate.build import build
from game.maze.generate.pace import Pace, playable, with_pace
from game.maze.level import Level
from game.ui.scenes.editor.opening import edit
from tests.mazes import coded

CODE = "9x9r20m1:apple"


def editing(game, level):
    edit(game.app, level)
    game.settle()
    return game.scene


def test_he_is_placed_moved_suggested_erased_and_undone(game):
    best = coded(CODE)
    editor = editing(game, replace(read_code(CODE), minotaur=0, time_limit=60))
    game.tap("b")
    game.drag((4, 4))
    game.drag((1, 0))
    assert (editor.draft.level.minotaur, editor.draft.level.time_limit) == (((1, 0),), None)
    assert "no way past the Minotaur" in editor.verdict()[0]
    game.tap("b")
    game.until(lambda: game.scene is editor and editor.surveyor.proved)
    assert editor.board.survey.maze.fingerprint == best.fingerprint
    assert editor.verdict() == (f"It can be done in {best.route_steps} steps", True)
    game.tap("t")
    assert game.series.maze.fingerprint == best.fingerprint
    game.tap("t", "2")
    game.drag(best.point(best.minotaur))
    assert not editor.draft.level.by_turns
    game.ctrl("z")
    assert editor.draft.level.minotaur == (best.point(best.minotaur),)


def test_he_stays_in_sight_when_a_wall_cuts_the_route(game):
    editor = editing(game, read_code(CODE))
    game.drag((3.5, -0.5), (3.5, 8.5))
    game.settle()
    assert "unreachable" in editor.verdict()[0]
    assert editor.board.survey.maze.minotaur == coded(CODE).minotaur


def test_resizing_never_loses_him_or_makes_two(game):
    editor = editing(game, replace(read_code(CODE), minotaur=((8, 1),)))
    editor.go(lambda: editor.draft.resize(300, 9))
    assert "too large for the Minotaur" in game.notices and editor.draft.level.width == 9
    editor.go(lambda: editor.draft.resize(6, 9))
    editor.change(lambda level: replace(level, minotaur=((2, 2),), cheese=((3, 3),)))
    editor.go(lambda: editor.draft.resize(9, 9))
    assert editor.draft.level.minotaur == ((2, 2),)


def test_turns_take_the_place_of_the_time_limit(game):
    editor = editing(game, Level("Mine", width=5, height=5, seed="a", time_limit=9))
    game.click("Mine")
    game.click("By turns")
    assert (editor.draft.level.turns, editor.draft.level.time_limit) == (True, None)
    assert "Time limit" not in game.words


def test_custom_maze_makes_room_for_him(game):
    game.click("Make a maze")
    game.click("Custom maze")
    game.click("Game")
    game.click("Game")
    game.click("Play")
    assert game.series.maze.width == 9 and game.series.maze.minotaur is not None


def test_no_custom_maze_with_him_fails():
    for width, height, cheese in product((2, 3, 5, 50), (2, 4, 50), (0, 2)):
        level = Level(width=width, height=height, cheese=cheese, seed="a")
        maze = playable(with_pace(level, Pace.MINOTAUR), lambda _: None)
        assert maze.by_turns and build(maze.level).route_steps > 0


def test_a_trial_is_played_by_turns_and_reported_in_steps(game):
    editor = editing(game, read_code(CODE))
    game.tap("t")
    for _, way in coded(CODE).route():
        game.tap(way.name.lower() if way else "space")
        game.wait(0.6)
    game.wait(3)
    assert game.scene is editor and "You took 25 steps" in game.notices
