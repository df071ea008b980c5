"""A picture that is dropped on the window."""

import threading

import pygame
import pytest
from PIL import Image, ImageDraw

from game.formats.picture.reader import PictureReader
from tests.formats.picture.painting import expected, painted, saved, smudged_maze, walls_and_ends
from tests.mazes import coded


@pytest.mark.parametrize("name", ["maze.JPG", "maze.jfif", "download", "maze.txt"])
def test_a_picture_opens_in_the_editor_whatever_its_name(game, tmp_path, name):
    maze, gaps = coded("10x10:apple"), [(4, 0), (5, 9)]
    (tmp_path / name).write_bytes(saved(painted(maze, gaps), "JPEG"))
    game.drop(tmp_path / name)
    game.tap("enter")
    assert walls_and_ends(game.scene.draft.level) == expected(maze, *gaps)


def test_an_unclear_picture_replaces_nothing_until_it_is_wanted(game, tmp_path):
    (tmp_path / "smudged.png").write_bytes(smudged_maze())
    game.click("Make a maze")
    game.click("Draw your own")
    editor = game.scene
    game.drop(tmp_path / "smudged.png")
    assert "unclear at [0, 0]" in game.words
    game.click("Back")
    assert (game.scene, editor.draft.level.width) == (editor, 12)
    game.drop(tmp_path / "smudged.png")
    game.click("Use this maze")
    assert (game.scene, editor.draft.level.width) == (editor, 10)


@pytest.fixture
def blob(tmp_path):
    ImageDraw.Draw(image := Image.new("RGB", (90, 90), "white")).circle((45, 45), 30, "blue")
    image.save(tmp_path / "blob.png")
    return tmp_path / "blob.png"


@pytest.fixture
def smudged(tmp_path):
    (tmp_path / "smudged.png").write_bytes(smudged_maze())
    return tmp_path / "smudged.png"


def test_only_the_unclear_cells_are_ringed(game, smudged):
    def is_ringed(point):
        board = game.scene.outcome.board
        place = pygame.Rect(board.viewpoint.to_screen(point), (0, 0)).inflate([board.size * 2] * 2)
        red = pygame.mask.from_threshold(game.picture().subsurface(place), (255, 60, 60), [1] * 3)
        return red.count() > 50

    game.drop(smudged)
    assert [is_ringed(point) for point in ((0, 0), (0, 1), (6, 5))] == [True, True, False]


def test_rival_ends_are_marked():
    gaps = [(4, 0), (5, 9), (0, 5)]
    reader = PictureReader(saved(painted(coded("10x10:apple"), gaps)), "A", "s")
    assert set(reader.walls().unclear) == set(gaps)


def test_a_maze_can_be_taken_as_a_shape_of_another_size(game, smudged):
    game.drop(smudged)
    assert "Size" not in game.words
    game.click("Read as")
    game.click("Size")
    game.click("Use this maze")
    assert (game.scene.draft.level.width, game.scene.draft.level.drawn) == (48, False)


def test_the_arrow_keys_reach_every_choice(game, smudged):
    game.drop(smudged)
    game.tap("up", "right", "down", "left", "down", "enter")
    assert game.scene.draft.level.width == 24


def test_a_reading_that_fails_says_why_and_leaves_the_other_open(game, blob):
    game.drop(blob)
    preview = game.scene
    game.click("Read as")
    assert "No walls can be read" in game.words
    game.click("Use this maze")
    assert game.scene is preview
    game.click("Read as")
    game.click("Use this maze")
    assert game.scene.draft.level.width == 32


def test_a_second_picture_takes_the_place_of_the_first(game, blob, smudged):
    game.click("Make a maze")
    game.click("Draw your own")
    editor = game.scene
    game.drop(blob)
    game.drop(smudged)
    game.click("Use this maze")
    assert (game.scene, editor.draft.level.width) == (editor, 10)


def test_a_slow_reading_can_be_left(game, blob, monkeypatch):
    before, go_on = game.scene, threading.Event()
    game.drop(blob)
    monkeypatch.setattr(PictureReader, "walls", lambda reader: go_on.wait(20) and reader.shape())
    monkeypatch.setattr(game, "settle", lambda: None)
    game.click("Read as")
    assert "Reading the picture" in game.words
    game.click("Back")
    go_on.set()
    game.app.jobs.settle(20)
    assert game.scene is before
