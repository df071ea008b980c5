from game.maze.level import Level
from game.store import paths
from game.ui.scenes.editor.opening import edit


def send_from_the_editor(game, level):
    edit(game.app, level)
    game.settle()
    game.click("Name, size")
    game.click("Save to send home")


def test_the_editor_saves_the_maze_on_the_screen_and_names_the_file(game):
    send_from_the_editor(game, Level(name="For Gran", width=6, height=5, seed="1"))
    assert "for-gran.html" in game.words
    page = (paths.exports() / "for-gran.html").read_text("utf-8")
    game.tap("esc")
    assert game.scene.surveyor.survey.maze.fingerprint in page


def test_a_maze_with_no_way_out_is_not_saved(game):
    send_from_the_editor(
        game, Level(width=2, height=2, seed="1", gates=((1, 0, "up"), (0, 1, "left")))
    )
    assert "Ready to send" not in game.words
    assert not list(paths.exports().glob("*"))


def test_a_whole_pack_is_one_file(game):
    game.click("Levels")
    game.until(lambda: game.scene.cards)
    game.click("First steps")
    game.click("Whole pack")
    game.click("Save to send home")
    (file,) = paths.exports().iterdir()
    assert file.name == "first-steps.html"
    assert file.read_text("utf-8").count('"route_steps"') == 8
