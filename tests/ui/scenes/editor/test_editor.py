"""The editor, through the window."""

from dataclasses import replace

import pygame
import pytest

from game.formats.level.codes import read_code
from game.maze.editing.survey import survey
from game.maze.grid import DOWN
from game.player.draft import Draft
from game.room.book.records import Records
from game.room.folder import room_levels
from game.room.teacher.sent_levels import add_to_room, all_sent_in
from game.room.teacher.share.reading import read_whole_room
from game.rules.perfect import perfect_replay
from game.store import paths
from game.store.levels.drafts import Original, load_drafts
from game.store.levels.finding import build_file, find_pack, open_level
from game.store.levels.sharing import save_zip
from game.ui.scenes.editor.board import Board
from game.ui.scenes.editor.editor import EditorScene
from game.ui.scenes.editor.opening import edit
from tests.driver import Driver, key_event
from tests.rooms import hosting, open_round, pupil_id
from tests.tour import draw_a_puzzle


@pytest.fixture
def editor(game):
    game.click("Make a maze")
    game.click("Draw your own")
    return game.scene


def test_every_stroke_is_proved_and_can_be_undone(game, editor):
    assert editor.verdict() == ("Shortest route 18 steps  ·  Perfect time 1.63", True)
    game.drag((3.5, -0.5), (3.5, 7.5))
    assert "unreachable" in editor.verdict()[0]
    game.ctrl("z")
    assert editor.verdict()[1]
    game.ctrl("y")
    assert not editor.verdict()[1]


def test_the_keys_alone_draw_a_wall_and_place_cheese(game, editor):
    game.send(key_event("space"))
    game.tap("right", "right")
    game.send(key_event("space", down=False))
    game.tap("7", "down", "enter")
    maze = editor.board.survey.maze
    assert [cell for cell in range(12) if not maze.cells[cell] & DOWN] == [1, 2]
    assert editor.draft.level.cheese == ((3, 2),)


def test_two_clicks_make_a_pair_of_pads(game, editor):
    game.tap("9")
    game.drag((2, 2))
    game.drag((9, 6))
    assert editor.draft.level.portals == (((2, 2), (9, 6)),)


def test_shift_that_was_let_go_during_a_trial_is_not_held_afterwards(game, editor):
    game.tap("4")
    game.send(
        key_event("t", mod=pygame.KMOD_LSHIFT), key_event("t", down=False, mod=pygame.KMOD_LSHIFT)
    )
    game.send(key_event("lshift", down=False))
    game.click("Back to the editor")
    game.drag((5, 5))
    assert editor.draft.level.exits == ((5, 5),)


def test_a_trial_run_makes_no_record_and_comes_back(game, editor, home):
    draw_a_puzzle(game)
    game.tap("t")
    game.perform(perfect_replay(game.series.maze).inputs)
    game.wait(3)
    assert (game.scene, "It works" in game.notices) == (editor, True)
    assert not game.app.progress.records.mazes
    assert not (home / "runs").exists()
    game.post(pygame.MOUSEMOTION, pos=editor.board.viewpoint.to_screen((9, 0)))
    game.send(key_event("t", mod=pygame.KMOD_LSHIFT), key_event("t", down=False))
    assert game.series.maze.start == 9
    game.tap("t")
    assert game.scene is editor


def test_unsaved_work_survives_a_closed_window(game, editor):
    draw_a_puzzle(game)
    game.post(pygame.QUIT)
    game.app.jobs.flush()
    again = Driver(window=game.app.window)
    again.click("Make a maze")
    again.click("My maze")
    assert (again.scene.draft.level, again.scene.draft.unsaved) == (editor.draft.level, True)
    again.tap("esc")
    again.click("Throw away")
    assert "My maze" not in again.words


def test_a_file_that_changed_meanwhile_is_not_overwritten_without_asking(game, tmp_path):
    (path := tmp_path / "mine.toml").write_text("width = 6\nheight = 5\nseed = 1\nsight = 2")
    game.drop(path)
    game.tap("esc")
    game.click("More")
    game.click("Edit or print")
    game.tap("7")
    game.drag((2, 2))
    path.write_text("width = 7")
    game.ctrl("s")
    game.click("Save a copy")
    assert path.read_text() == "width = 7"
    assert open_level(paths.user_levels() / "mine-copy.toml").level.cheese == ((2, 2),)


def test_a_large_maze_is_proved_in_the_background(game):
    edit(game.app, read_code("300x200:a"))
    game.settle()
    game.post(pygame.MOUSEWHEEL, y=7)
    game.drag((0.5, 0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))
    assert game.scene.board.survey.reached.count(1) == 1


def test_a_dropped_picture_is_one_step_that_can_be_undone(game, editor, tmp_path):
    picture = pygame.Surface((90, 90))
    pygame.draw.circle(picture, "white", (45, 45), 30)
    pygame.image.save(picture, tmp_path / "blob.png")
    before = editor.draft.level
    game.drop(tmp_path / "blob.png")
    game.click("Use this maze")
    assert (editor.draft.level.width, editor.verdict()[1]) == (32, True)
    game.ctrl("z")
    assert editor.draft.level == before


def test_a_puzzle_is_sent_to_the_class_and_survives_a_round_starting(game, editor, tmp_path):
    host = hosting(tmp_path / "room").beating()
    game.app.join(host.folder)
    game.app.choose_player("Ana")
    game.until(lambda: host.sync() and game.app.classroom.note)
    draw_a_puzzle(game)
    game.click("Send to the class")
    game.until(lambda: host.sync().sent)
    (sent,) = all_sent_in(Records(host.book), host.sync().school_class.id)
    assert sent.open().level == replace(editor.draft.level, author="Ana")
    add_to_room(host.folder, sent)
    add_to_room(host.folder, sent)
    assert [one.open().level for one in room_levels(host.folder)] == [sent.open().level]
    game.tap("enter", "7")
    game.drag((9, 6))
    open_round(host, maze=build_file(sent.open()))
    game.until(lambda: host.sync() and "Race" in game.words)
    game.click("Race")
    game.run_maze()
    game.until(lambda: host.sync().ranks)
    assert [draft.level() for draft in load_drafts()] == [editor.draft.level]
    assert len(read_whole_room(host.folder).shown_results) == 1
    host.hide_pupil(pupil_id(host, "Ana"), True)
    assert not all_sent_in(Records(host.book), host.sync().school_class.id)
    assert host.sync().sent == 0
    host.close()


def test_a_dropped_zip_plays_and_is_offered_for_keeping(game):
    game.drop(save_zip(find_pack("neon-nights")))
    game.click("Keep it")
    assert (game.screen, game.series.maze.level.name) == ("Play", "First jump")
    assert (paths.user_levels() / "neon-nights.zip").is_file()


def test_warnings_reach_the_window(game, tmp_path):
    (path := tmp_path / "a.toml").write_text("seed = 1\ntime_limit = 2\ntheme = 'nope'")
    game.drop(path)
    game.until(lambda: "a.toml, line 2: even a perfect run" in game.notices)
    assert "no theme 'nope'" in game.notices


def test_a_second_maze_of_the_same_name_does_not_replace_the_first(game, editor, tmp_path):
    host = hosting(tmp_path / "room").beating()
    game.app.join(host.folder)
    game.app.choose_player("Ana")
    game.until(lambda: host.sync() and game.app.classroom.note)

    def send_with_cheese(point):
        game.tap("7")
        game.drag(point)
        game.click("Send to the class")
        game.tap("enter")

    send_with_cheese((1, 1))
    send_with_cheese((2, 2))
    game.tap("esc")
    game.click("Draw your own")
    send_with_cheese((3, 3))
    game.until(lambda: host.sync().sent == 2)
    sent = all_sent_in(Records(host.book), host.sync().school_class.id)
    assert sorted(one.open().level.cheese for one in sent) == [((1, 1), (2, 2)), ((3, 3),)]
    host.close()


def test_a_maze_from_a_code_has_a_name_and_keeps_it_when_saved(game):
    edit(game.app, read_code("20x15:apple"))
    game.settle()
    assert game.scene.draft.can_save
    game.ctrl("s")
    assert open_level(paths.user_levels() / "20x15-apple.toml").level.name == "20x15:apple"
    assert not game.scene.draft.can_save


def test_a_maze_from_a_picture_is_not_left_without_asking(game, tmp_path):
    picture = pygame.Surface((90, 90))
    pygame.draw.circle(picture, "white", (45, 45), 30)
    pygame.image.save(picture, tmp_path / "blob.png")
    game.drop(tmp_path / "blob.png")
    game.click("Use this maze")
    game.tap("esc")
    game.click("Save")
    assert open_level(paths.user_levels() / "blob.toml").level.width == 32


def test_a_large_maze_takes_a_stroke_as_soon_as_it_is_open(game):
    level = read_code("300x200:a")
    draft = Draft(level, Original(), game.app.jobs)
    editor = EditorScene(game.app, draft, Board(survey(level)))
    game.app.push(editor)
    editor.hand.press(False)
    assert editor.hand.down


def test_pieces_show_where_cells_are_too_small_for_tiles(game):
    edit(game.app, read_code("300x200:a"))
    game.settle()
    game.tap("7")
    game.drag((150, 100))
    game.post(pygame.MOUSEMOTION, pos=game.scene.board.viewpoint.to_screen((10, 10)))
    game.scene.board.survey = game.scene.board.survey._replace(problems=())
    x, y = map(round, game.scene.board.viewpoint.to_screen((150, 100)))
    red, green, blue, _ = pygame.transform.average_color(game.picture(), (x - 2, y - 2, 5, 5))
    assert min(red, green) > blue + 70


def test_a_board_that_followed_the_strokes_looks_like_a_fresh_one(game, editor):
    def same_as_fresh():
        followed = pygame.image.tobytes(game.picture(), "RGB")
        board, editor.board = editor.board, Board(editor.board.survey)
        fresh = pygame.image.tobytes(game.picture(), "RGB")
        editor.board = board
        return followed == fresh

    draw_a_puzzle(game)
    assert same_as_fresh()
    for key in "2349803":
        game.tap(key)
        game.drag((int(key), 1), (int(key) + 1, 6))
        assert same_as_fresh(), key
