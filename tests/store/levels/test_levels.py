import re
import tomllib

import pytest

from game.errors import LevelError, MazerunError
from game.formats.level.codes import read_code, write_code
from game.store import paths
from game.store.levels.finding import build_file, find_levels, open_level, open_target, save_level


@pytest.fixture
def add(home, tmp_path, monkeypatch):
    """Adds one of the user's levels. The shipped ones are those put in `shipped`."""
    monkeypatch.setattr(paths, "shipped", lambda name: tmp_path / "shipped")
    monkeypatch.chdir(tmp_path)

    def write(name, text="", root=home / "levels"):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
        return root / name

    return write


def test_a_subfolder_is_a_pack_in_order_of_name(add):
    for name in ("02-caves/level10.toml", "02-caves/level2.TOML.txt", "own.txt"):
        add(name)
    assert [(one.id, one.pack.name) for one in find_levels()] == [
        ("02-caves/level2", "Caves"),
        ("02-caves/level10", "Caves"),
        ("own", "My levels"),
    ]


def test_notes_and_editors_leftovers_are_not_levels(add):
    for name in (
        "README.txt",
        "._a.toml",
        "~$a.txt",
        "a.toml~",
        ".git/a.txt",
        "license-plate.toml",
    ):
        add(name)
    assert [one.id for one in find_levels()] == ["license-plate"]


def test_every_id_opens_its_own_file(add, tmp_path):
    add("a.toml", root=tmp_path / "shipped")
    for name in ("a.toml", "a.txt", "a.toml.txt", "5x5.toml", "5x5-first.toml", "shipped.toml"):
        add(name, "width = 5")
    listings = find_levels()
    assert len(listings) == 7
    assert {"5x5.toml", "5x5-first"} < {one.id for one in listings}
    assert [open_target(one.id).source for one in listings] == [str(one.path) for one in listings]


@pytest.mark.parametrize(
    "target", ["01-back-door", "back-door", "Back Door", "pack\\back-door.toml"]
)
def test_a_level_answers_to_its_short_name(add, target):
    add("1-pack/01-back-door.toml", "width = 7")
    assert open_target(target).level.width == 7


def test_a_code_comes_before_a_path_and_a_path_before_an_id(add, tmp_path):
    add("door.toml", "width = 7")
    add("door", "width = 8", tmp_path)
    add("5x5", "width = 9", tmp_path)
    assert [open_target(target).level.width for target in ("door", "5x5")] == [8, 5]


@pytest.mark.parametrize(
    ("target", "words"),
    [
        ("door", "could be any of a/door, b/door"),
        ("1x5:a", "2 to 2000"),
        ("5x5.toml", "no such file"),
        ("home", "is a folder"),
        ("nowhere", "not a maze code, a file or a level"),
        ("a\0b", "not a maze code, a file or a level"),
    ],
)
def test_a_target_that_names_no_one_level_says_why(add, target, words):
    add("a/door.toml")
    add("b/door.toml")
    with pytest.raises(MazerunError, match=words):
        open_target(target)


def test_a_file_past_the_limit_is_refused(add):
    with pytest.raises(LevelError, match="limit of 1 KB"):
        open_level(add("big.toml", "\n" * 2000), limit=1024)


def test_a_problem_found_by_building_points_into_the_file(add):
    path = add("shut.toml", "name = 'Shut'\ndrawing = '''\n#S#E#\n#####'''")
    with pytest.raises(LevelError, match=r"shut.toml:3: .*unreachable"):
        build_file(open_level(path))


@pytest.mark.parametrize("name", ['“”"x', "a\\b 'c' #1", "../迷路", "CON", "Readme"])
def test_a_saved_level_is_valid_toml_and_is_found_again(add, name):
    code = '9x8r3a2t1s4:"“#\\'
    path = save_level(read_code(code), name)
    (listing,) = find_levels()
    level = listing.open().level
    assert (listing.path, level.name, write_code(level)) == (path, name, code)
    assert tomllib.loads(path.read_text(encoding="utf-8"))["name"] == name


def test_saving_overwrites_nothing(add):
    names = [save_level(read_code("5x5"), name).name for name in ("Door", "door.toml")]
    assert names == ["door.toml", "door-2.toml"]


def test_every_setting_in_a_new_file_can_be_switched_on(add):
    text = save_level(read_code("20x15:a"), "New").read_text(encoding="utf-8")
    settings, drawing = text.split("# drawing")
    add("all.toml", re.sub(r"# (\w+ =)", r"\1", settings))
    add(
        "drawn.toml",
        re.sub(r"(width|height) =.*", "", settings) + "drawing" + drawing.replace("#", ""),
    )
    assert build_file(open_target("all")).level.time_limit == 90
    assert build_file(open_target("drawn")).route_steps == 3


def test_a_users_level_keeps_a_short_name_that_a_later_pack_took_too(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "shipped", lambda name: tmp_path / name)
    for path in (
        tmp_path / "levels/5-lock-and-key/3-picnic.toml",
        paths.user_levels() / "mine/picnic.toml",
    ):
        path.parent.mkdir(parents=True)
        path.write_text(f"author = '{path.parent.name}'")
    assert open_target("picnic").level.author == "mine"
