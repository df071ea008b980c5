import pytest

from game.errors import MazerunError
from game.formats.level.codes import fresh_seed, read_code, write_code
from game.maze.level import Level, Share
from game.maze.seeds import clean_seed


def test_a_code_names_the_size_the_extras_and_the_seed():
    assert read_code("20x15r10a4t2s5:apple") == Level(
        width=20, height=15, remove_walls=10, add_walls=4, teleports=2, sight=5, seed="apple"
    )


@pytest.mark.parametrize(
    "typed",
    [
        "20X15T2:Apple",
        " 20 x 15 t2 : apple\n",
        "20×15t2:apple",
        "20*15t2:apple",
        "20х15t2:apple",
        "２０ｘ１５ｔ２：ａｐｐｌｅ",
        "\u200b20x15r0t2:apple",
    ],
)
def test_a_code_as_people_type_it_is_written_back_in_one_form(typed):
    assert write_code(read_code(typed)) == "20x15t2:apple"


def test_the_seed_is_all_that_follows_the_first_colon():
    assert read_code("5x5:12:30").seed == "12:30"
    assert read_code("5x5").seed is None


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("20", "width x height"),
        ("5x5t1r1t2:a", "t twice"),
        ("5x5" + " " * 300 + "t1:a", "width x height"),
        ("1x5:a", "2 to 2000"),
        ("5x5:", "the seed is empty"),
        ("5x5:" + "a" * 65, "shorten it to 64"),
        ("5x5r99:a", "room for"),
        ("5x5s0:a", "sight is 0"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_code_gets_its_cause_and_an_example(code, words):
    with pytest.raises(MazerunError, match=f"{words}.*20x15:apple"):
        read_code(code)


@pytest.mark.parametrize(
    "keys", [{"start": (1, 1)}, {"remove_walls": Share(5)}, {"portals": (((1, 1), (3, 3)),)}]
)
def test_a_level_that_no_code_describes_has_none(keys):
    assert write_code(Level(seed="a", **keys)) is None


def test_a_fresh_seed_is_already_in_its_clean_form():
    seed = fresh_seed()
    assert clean_seed(seed) == seed
