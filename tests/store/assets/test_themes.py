import pytest

from game.store import paths
from game.store.assets.themes import load_themes, theme_names


@pytest.mark.parametrize("name", ["Mine.toml", "mine.TOML", "mine.toml.txt"])
def test_a_theme_is_found_under_the_names_that_editors_give_it(home, name):
    (home / "themes").mkdir(parents=True)
    (home / "themes" / name).write_bytes(
        (paths.shipped("assets") / "themes/hedge.toml").read_bytes()
    )
    themes, problems = load_themes()
    assert (themes["mine"], problems, theme_names()[-1]) == (themes["hedge"], [], "mine")
