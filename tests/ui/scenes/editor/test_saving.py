"""The editor and its files: nothing is replaced or lost without a question."""

import stat
import sys

import pygame
import pytest

from game.store import paths
from game.store.levels.drafts import Original, keep_draft, load_drafts
from game.store.levels.finding import build_file, listing_of, open_level
from game.ui.scenes.editor.opening import edit, resume
from tests.driver import key_event

TEXT = "width = 6\nheight = 5\nseed = 1\n"


def put_cheese(game, cell):
    game.tap("7")
    game.drag(cell)


def saved_cheese():
    return {path.name: open_level(path).level.cheese for path in paths.user_levels().iterdir()}


def open_file(game, path, text=TEXT, encoding="utf-8"):
    path.write_text(text, encoding)
    edit(game.app, listing_of(path))
    game.settle()
    return game.scene


def rename(game, name):
    game.click("Name, size")
    game.click("Name")
    game.type(name)
    game.tap("enter", "esc")


@pytest.fixture
def first(game):
    """The editor, with a first level that has just been saved."""
    game.click("Make a maze")
    game.click("Draw your own")
    assert "New maze" not in game.words
    put_cheese(game, (1, 1))
    game.click("Save (")
    assert game.scene.focused.text.startswith("Save (")
    return game.scene


@pytest.mark.parametrize(
    "begin",
    [
        lambda game: game.click("Clear everything"),
        lambda game: game.click("Carve new walls"),
        lambda game: (game.tap("0"), game.drag((1, 2), (8, 2))),
        lambda game: rename(game, "Castle"),
    ],
)
def test_a_second_level_is_saved_beside_the_first_unless_told_otherwise(game, first, begin):
    before = (paths.user_levels() / "my-maze.toml").read_bytes()
    begin(game)
    put_cheese(game, (2, 2))
    game.ctrl("s")
    game.tap("enter")
    put_cheese(game, (3, 2))
    game.ctrl("s")
    assert (paths.user_levels() / "my-maze.toml").read_bytes() == before
    assert set(saved_cheese().values()) == {((1, 1),), first.draft.level.cheese}
    assert (game.scene, len(saved_cheese())) == (first, 2)


def test_the_first_level_can_be_replaced_on_purpose(game, first):
    game.click("Clear everything")
    game.tap("esc")
    game.click("Save")
    game.click("Replace it")
    assert (game.screen, saved_cheese()) == ("Make", {"my-maze.toml": 0})


def test_an_edit_after_an_undone_clearing_is_saved_without_a_question(game, first):
    game.click("Clear everything")
    game.ctrl("z")
    put_cheese(game, (2, 2))
    game.ctrl("s")
    assert saved_cheese() == {"my-maze.toml": ((1, 1), (2, 2))}


@pytest.mark.parametrize(("cleared", "screen"), [(True, "Dialog"), (False, "Editor")])
def test_a_draft_remembers_whether_it_is_a_second_level(game, first, cleared, screen):
    if cleared:
        game.click("Clear everything")
    put_cheese(game, (2, 2))
    game.app.pop()
    resume(game.app, *load_drafts())
    game.settle()
    game.ctrl("s")
    assert game.screen == screen


def test_new_asks_about_unsaved_work_and_then_has_a_file_of_its_own(game, first):
    put_cheese(game, (2, 2))
    game.click("New maze")
    game.click("Save")
    put_cheese(game, (3, 3))
    game.ctrl("s")
    assert saved_cheese() == {"my-maze.toml": ((1, 1), (2, 2)), "my-maze-2.toml": ((3, 3),)}
    assert first not in game.app.scenes


def test_save_as_replaces_nothing_even_under_a_name_that_is_taken(game, first):
    for cell, name in ((2, 2), "Castle"), ((3, 3), "My maze"):
        put_cheese(game, cell)
        game.send(key_event("s", mod=pygame.KMOD_LCTRL | pygame.KMOD_LSHIFT))
        game.type(name)
        game.tap("enter")
    counts = {name: len(cheese) for name, cheese in saved_cheese().items()}
    assert counts == {"my-maze.toml": 1, "castle.toml": 2, "my-maze-2.toml": 3}


def test_one_narrower_and_one_wider_changes_nothing(game, first):
    game.tap("1")
    game.drag((9.5, 2.5), (11.5, 2.5))
    before = first.draft.level
    game.click("Name, size")
    game.tap("down", "down", "down", "down", "left")
    assert first.draft.level.width == 11
    game.tap("right")
    assert first.draft.level == before


def test_a_level_without_a_seed_is_saved_with_the_maze_on_screen(game, tmp_path):
    editor = open_file(game, path := tmp_path / "a.toml", "width = 9  # wide\nheight = 7\n")
    assert (editor.draft.unsaved, editor.draft.can_save) == (False, True)
    game.ctrl("s")
    assert build_file(open_level(path)).cells == editor.board.survey.maze.cells
    assert path.read_text().startswith("width = 9  # wide\nheight = 7\nseed = ")
    assert not editor.draft.can_save


@pytest.mark.parametrize("from_a_draft", [False, True])
def test_a_file_whose_encoding_was_guessed_is_saved_as_a_copy(game, tmp_path, from_a_draft):
    text = "# Für die Klasse, schöne Grüße\n" + TEXT
    editor = open_file(game, path := tmp_path / "old.toml", text, "cp1252")
    if from_a_draft:
        keep_draft("one", editor.draft.level, Original(str(path), editor.draft.original.text, True))
        resume(game.app, *load_drafts())
        game.settle()
    put_cheese(game, (2, 2))
    game.ctrl("s")
    assert from_a_draft or "old.toml stays as it was" in game.notices
    assert path.read_bytes() == text.encode("cp1252")
    assert saved_cheese() == {"old-copy.toml": ((2, 2),)}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_a_save_keeps_the_mode_of_the_file(game, tmp_path, mode):
    open_file(game, path := tmp_path / "a.toml")
    path.chmod(mode)
    put_cheese(game, (2, 2))
    game.ctrl("s")
    assert (stat.S_IMODE(path.stat().st_mode), open_level(path).level.cheese) == (mode, ((2, 2),))


def test_a_read_only_file_is_left_alone(game, tmp_path):
    open_file(game, path := tmp_path / "a.toml")
    path.chmod(0o444)
    put_cheese(game, (2, 2))
    game.ctrl("s")
    assert "a.toml is read-only" in game.words
    game.click("Save a copy")
    assert (path.read_text(), saved_cheese()) == (TEXT, {"a-copy.toml": ((2, 2),)})


def test_a_file_that_changes_is_read_again_and_then_saved_without_a_question(game, tmp_path):
    editor = open_file(game, path := tmp_path / "a.toml")
    path.write_text(wider := TEXT.replace("6", "16"))
    game.until(lambda: editor.board.survey.maze.width == 16)
    assert not editor.draft.unsaved
    put_cheese(game, (12, 2))
    game.ctrl("s")
    assert path.read_text() == wider + "cheese = [[12, 2]]\n"


def test_a_file_that_changes_under_unsaved_work_is_read_only_on_request(game, tmp_path):
    editor = open_file(game, path := tmp_path / "a.toml")
    put_cheese(game, (2, 2))
    mine = editor.draft.level
    path.write_text(TEXT + "sight = 3")
    game.until(lambda: game.screen == "Dialog")
    assert editor.draft.level == mine
    game.click("Open the file")
    assert editor.draft.level == open_level(path).level
    game.ctrl("z")
    assert editor.draft.level == mine
    game.ctrl("s")
    assert (game.screen, open_level(path).level.sight) == ("Dialog", 3)


@pytest.mark.parametrize(
    "spoil", [lambda path: path.write_text("widht = 3"), lambda path: path.unlink()]
)
def test_a_level_whose_file_is_spoilt_becomes_unsaved_work(game, tmp_path, spoil):
    editor = open_file(game, path := tmp_path / "a.toml")
    level = editor.draft.level
    spoil(path)
    game.until(lambda: editor.draft.unsaved)
    game.settle()
    assert "a.toml was changed" in game.notices
    assert [draft.level() for draft in load_drafts()] == [level]
