import pygame
import pytest

from game import build_maze, load_level
from game.ui.scenes.race.play import hud
from tests.mazes import coded


@pytest.fixture
def mine(home):
    (home / "levels").mkdir(parents=True)
    return home / "levels"


def cards(game):
    return {card.name: card for card in game.scene.cards.values()}


def test_a_new_file_appears_without_a_restart_and_a_broken_one_hides_nothing(game, mine):
    game.click("Levels")
    game.until(lambda: "First step" in cards(game))
    game.click("My levels")
    (mine / "cat.toml").write_text("width = 6\nheight = 5")
    (mine / "broken.toml").write_text("widht = 6")
    game.until(lambda: {"Cat", "Broken"} <= cards(game).keys())
    assert "did you mean width?" in cards(game)["Broken"].problem
    game.tap("enter")
    assert "broken.toml, line 1" in game.words
    game.tap("esc", "right", "enter")
    assert game.series.maze.width == 6


def test_a_level_that_would_not_open_does_so_once_it_is_mended(game, tmp_path):
    path = tmp_path / "cat.toml"
    path.write_text("widht = 6")
    game.drop(path)
    assert "did you mean width?" in game.words
    path.write_text("width = 6  # mended")
    game.until(lambda: game.screen == "Play")
    assert game.series.maze.width == 6


def test_finishing_a_level_leads_to_the_next_and_shows_as_progress(game):
    game.click("Levels")
    game.until(lambda: "First step" in cards(game))
    game.click("First steps")
    game.tap("enter")
    game.run_maze()
    game.click("Next level")
    assert game.series.maze.level.name != "First step"
    game.tap("esc")
    game.click("Menu")
    assert "1 of 8 finished" in game.words
    game.tap("enter")
    assert game.series.maze.level.name == "Full speed"


def test_a_level_that_was_left_unfinished_keeps_the_focus(game):
    game.click("Levels")
    game.until(lambda: "Corners" in cards(game))
    game.click("First steps")
    game.tap("right", "right", "enter", "esc")
    game.click("Menu")
    game.tap("enter")
    assert game.series.maze.level.name == "Corners"


def test_saving_reloads_an_open_level_and_a_broken_save_keeps_the_last_good_one(game, tmp_path):
    path = tmp_path / "cat.toml.txt"
    path.write_text("width = 6\nheight = 5")
    game.drop(path)
    seed = game.series.maze.level.seed
    path.write_text("width = 12\nheight = 5")
    game.until(lambda: game.series.maze.width == 12)
    assert game.series.maze.level.seed == seed
    path.write_text("width = 12\nheigth = 70")
    game.until(lambda: game.scene.problem)
    assert "line 2" in game.scene.problem
    assert game.series.maze.height == 5
    game.tap("esc")
    path.write_text("width = 12\nheight = 7")
    game.until(lambda: game.series.maze.height == 7)
    assert (game.screen, game.scene.problem) == ("Play", "")


def test_a_notice_leaves_the_problem_of_a_broken_save_readable(game, tmp_path):
    path = tmp_path / "cat.toml"
    path.write_text("width = 6\nheight = 5")
    game.drop(path)
    path.write_text("widht = 6")
    game.until(lambda: game.scene.problem)
    game.wait(0.1)
    canvas = game.scene.canvas
    box = hud.maze_box(canvas.area)
    box.height -= hud.draw_problem(canvas, box, game.scene.problem).height
    banner = canvas.surface.subsurface(canvas.pixels(box))
    before = pygame.image.tobytes(banner, "RGB")
    game.tap("c")
    assert "Copied" in game.notices
    assert pygame.image.tobytes(banner, "RGB") == before


def test_custom_opens_at_50x50_and_saves_what_it_shows(game, mine):
    game.click("Make a maze")
    game.click("Custom maze")
    assert (game.scene.level.width, game.scene.level.height) == (50, 50)
    for field, text in (("Width", "12"), ("Teleports", "2"), ("Sight", "4"), ("Seed", "Apple")):
        game.click(field)
        game.type(text)
        game.tap("enter")
    game.click("Save as level")
    game.type('My "best"')
    game.tap("enter")
    maze = build_maze(load_level(next(mine.iterdir())))
    assert (maze.level.name, maze.fingerprint) == (
        'My "best"',
        coded("12x50t2s4:apple").fingerprint,
    )


def test_shrinking_a_custom_maze_trims_the_extras_to_fit(game):
    game.click("Make a maze")
    game.click("Custom maze")
    for field, text in (
        ("Remove walls", "2000"),
        ("Add walls", "3000"),
        ("Width", "2"),
        ("Height", "2"),
    ):
        game.click(field)
        game.type(text)
        game.tap("enter")
    game.click("Play")
    assert game.screen == "Play"


def test_a_save_that_changes_nothing_ends_no_run(game, tmp_path):
    path = tmp_path / "cat.toml"
    path.write_text("width = 6\nheight = 5")
    game.drop(path)
    series = game.series
    path.write_text("widht = 6")
    game.until(lambda: game.scene.problem)
    path.write_text("width = 6\nheight = 5  # as before")
    game.until(lambda: not game.scene.problem)
    assert game.series is series


def test_a_dropped_folder_of_levels_is_played_as_a_pack_and_progress_counts_all_its_pages(
    game, mine
):
    for number in range(1, 11):
        (mine / f"{number}.toml").write_text(f"width = {number + 1}\nheight = 2\nseed = 1")
    game.drop(mine)
    assert (game.series.maze.width, game.app.classroom.place) == (2, None)
    game.tap(*"n" * 9)
    game.run_maze()
    game.tap("esc")
    game.click("Levels")
    game.until(lambda: cards(game))
    game.click("My levels")
    game.until(lambda: "1 of 10 finished" in game.words)


def test_the_window_says_where_an_encoding_was_guessed(game, mine):
    (mine / "a.toml").write_bytes(data := "name = 'Café'\nwidth = 4".encode("cp1252"))
    game.drop(mine / "a.toml")
    game.until(lambda: "save as UTF-8" in game.notices)
    assert (game.series.maze.level.name, (mine / "a.toml").read_bytes()) == ("Café", data)


def test_a_folder_with_the_name_of_another_pack_is_a_pack_of_its_own(game, mine):
    for path in (mine / "a.toml", mine / "My levels" / "b.toml"):
        path.parent.mkdir(exist_ok=True)
        path.write_text("")
    game.click("Levels")
    game.until(lambda: cards(game))
    assert [pack.name for pack in game.scene.packs()].count("My levels") == 2
