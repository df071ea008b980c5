import subprocess
import sys

import pytest

from game.ui.maze_view.pictures.showpiece import Showpiece


@pytest.mark.parametrize("number", range(6))
def test_the_titles_runner_reaches_its_flag(game, number):
    showpiece = Showpiece(number, game.app.theme())
    while not showpiece.done:
        showpiece.advance(0.1, 0)
    assert showpiece._run.finished and len(showpiece.view.maze.pieces.cheese) == 3


def test_the_title_has_its_maze_at_once_and_holds_still_for_reduced_motion(game):
    game.app.preferences.change(reduced_motion=True)
    game.wait(0.1)
    first = game.picture()
    assert game.scene._showpiece._run.tick > 0
    game.wait(2)
    assert first.get_buffer().raw == game.picture().get_buffer().raw


def test_the_title_does_not_wait_for_numpy():
    code = (
        "import sys; from game.ui.maze_view.pictures.showpiece import Showpiece; "
        "from game.store.assets.themes import shipped_themes; "
        "Showpiece(1, shipped_themes()['hedge']); "
        "sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
