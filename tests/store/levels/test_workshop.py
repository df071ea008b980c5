import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from game.errors import MazerunError
from game.maze.level import Level
from game.store import paths
from game.store.files import write_file
from game.store.levels import workshop
from game.store.levels.drafts import keep_draft, load_drafts, new_in, original_at, save_edited
from game.store.levels.finding import find_levels, find_target, listing_of, open_level
from game.store.levels.pack_folders import files_in, folder_of, own_packs
from game.store.levels.packs import OWN_PACK, Place
from game.store.levels.sharing import save_zip
from game.store.levels.warnings import check_pack

NAMES = ["a/b", "..\\..", "...", "CON", "nul.txt", "🐭", "Same", "same", "4 seasons", "7", "Readme"]
NAMES += ["COM¹"]
ILLEGAL = re.compile(r'[<>:"/\\|?*]|[. ]$|^\.|^(con|nul|com¹) *(\.|$)', re.IGNORECASE)
DRAWING = "#####\n#S E#\n#####\n"


def text_of(seed):
    return f'# mine\nname = "Old"  # note\n\nwidth = 4\nheight   = 4\nseed = "{seed}"\n'


def pack_with(*names):
    pack = workshop.make_pack("Pack")
    for number, name in enumerate(names):
        (folder_of(pack) / name).write_text(text_of(f"s{number}"))
    return pack, folder_of(pack)


def seeds(folder):
    return [re.search(r'seed = "(\w+)"', one.read_text("utf-8"))[1] for one in files_in(folder)]


@pytest.mark.parametrize("seed", range(12))
def test_random_changes_agree_with_a_list(seed):
    dice = random.Random(seed)
    pack, folder = pack_with("1-a.toml", "02-a.toml", "a.toml", "b.txt")
    model, deleted = seeds(folder), []
    for step in range(50):
        files = files_in(folder)
        at, to, name = dice.randrange(len(files)), dice.randrange(len(files)), dice.choice(NAMES)
        match dice.choice(
            ["move", "move", "copy", "rename", "delete", "undo", "new", "pack", "hand"]
        ):
            case "move":
                workshop.move_level(files[at], to)
                model.insert(to, model.pop(at))
            case "copy":
                workshop.add_copy(listing_of(files[at]), pack, at + 1)
                model.insert(at, model[at])
            case "rename":
                assert open_level(workshop.rename_level(files[at], name)).level.name == name
            case "delete" if len(files) > 1:
                deleted.append((workshop.delete_level(files[at]), at, model.pop(at)))
            case "undo" if deleted:
                gone, place, level = deleted.pop()
                workshop.restore_level(gone, pack)
                model.insert(place, level)
            case "new":
                level = Level(name, width=4, height=4, seed=f"n{step}")
                path = Path(save_edited(level, new_in(folder)).path)
                model.insert(files_in(folder).index(path), level.seed)
            case "pack" if name.strip(".\\"):
                folder = folder_of(pack := workshop.rename_pack(pack, name))
            case "hand":
                (path := folder / f"{to}-hand{step}.toml").write_text(text_of(f"h{step}") + "oops")
                model.insert(files_in(folder).index(path), f"h{step}")
                workshop.move_level(path, 0).write_text(text_of(f"h{step}"))
                model.insert(0, model.pop(model.index(f"h{step}")))
        assert seeds(folder) == model
        names = [one.name for one in (folder, *folder.iterdir())]
        assert not any(map(ILLEGAL.search, names))
        assert len({name.lower() for name in names}) == len(model) + 1
    assert [one.pack for one in find_levels() if one.pack.place is Place.OWN] == [pack] * len(model)
    assert len(workshop.deleted_listings(pack)) == len(deleted)


@pytest.mark.parametrize("fault", [PermissionError, KeyboardInterrupt])
@pytest.mark.parametrize("failing", range(4))
def test_a_move_that_is_cut_short_loses_nothing(monkeypatch, fault, failing):
    _, folder = pack_with("01-a.toml", "02-a.toml", "03-a.toml")
    before, calls, rename = files_in(folder), iter(range(99)), Path.rename

    def faulty(old, new):
        if next(calls) == failing:
            raise fault
        rename(old, new)

    monkeypatch.setattr(Path, "rename", faulty)
    with pytest.raises((MazerunError, KeyboardInterrupt)):
        workshop.move_level(before[2], 0)
    assert sorted(seeds(folder)) == ["s0", "s1", "s2"]
    if fault is PermissionError:
        assert (files_in(folder), seeds(folder)) == (before, ["s0", "s1", "s2"])


def test_a_rename_changes_one_line_and_the_id():
    _, folder = pack_with()
    data = b"\xef\xbb\xbf" + text_of("x").replace("\n", "\r\n").encode()
    (folder / "03-old.toml").write_bytes(data)
    path = workshop.rename_level(folder / "03-old.toml", "Back door")
    assert path.read_bytes() == data.replace(b"Old", b"Back door")
    assert find_target("back-door").path == path == folder / "03-back-door.toml"


def test_a_bare_drawing_keeps_its_text_and_its_name():
    _, folder = pack_with("a.toml")
    (folder / "7.txt").write_text(DRAWING)
    path = workshop.move_level(folder / "7.txt", 1)
    assert open_level(path).level.name == "7"
    path = workshop.rename_level(path, "Tiny Way")
    assert (open_level(path).level.name, path.read_text()) == ("Tiny Way", DRAWING)


def test_a_read_only_level_moves_but_is_not_rewritten():
    _, folder = pack_with("01-a.toml", "02-b.toml")
    (folder / "01-a.toml").chmod(0o444)
    path = workshop.move_level(folder / "01-a.toml", 1)
    with pytest.raises(MazerunError, match="read-only"):
        workshop.rename_level(path, "New")
    assert seeds(folder) == ["s1", "s0"]


def test_a_file_that_has_gone_is_named():
    _, folder = pack_with("01-a.toml")
    with pytest.raises(MazerunError, match=r"02-b\.toml: there is no such file"):
        workshop.move_level(folder / "02-b.toml", 0)


@pytest.mark.parametrize("name", ["pack", "PACK.", "Zipped", "..."])
def test_a_pack_needs_a_name_of_its_own(name):
    pack, _ = pack_with()
    (paths.user_levels() / "zipped.zip").write_bytes(b"")
    with pytest.raises(MazerunError):
        workshop.make_pack(name)
    assert own_packs() == [pack]


@pytest.mark.parametrize("name", ["CON", "🐭", "4 seasons", "7", "Class 4B"])
def test_a_pack_is_shown_as_it_was_named(name):
    assert workshop.make_pack(name).title == name


def test_unsaved_work_follows_its_level():
    pack, folder = pack_with("01-a.toml", "02-b.toml")
    path = folder / "01-a.toml"
    keep_draft("d", replace(open_level(path).level, width=9), original_at(path))
    workshop.rename_level(workshop.move_level(path, 1), "New")
    folder = folder_of(workshop.rename_pack(pack, "Other"))
    (draft,) = load_drafts()
    save_edited(draft.level(), draft.original)
    levels = [open_level(one).level for one in files_in(folder)]
    assert [(one.name, one.width) for one in levels] == [("Old", 4), ("New", 9)]


def test_a_copy_leaves_a_shipped_level_its_short_id():
    pack, _ = pack_with()
    shipped = find_levels()[0]
    assert workshop.add_copy(shipped, pack).read_bytes() == shipped.path.read_bytes()
    assert find_target(shipped.path.stem.partition("-")[2]) == shipped


def test_a_check_gives_errors_and_then_warnings():
    _, folder = pack_with("1-fine.toml")
    (folder / "2-loose.toml").write_text("width = 5\nheight = 5\n")
    (folder / "3-typo.toml").write_text("widht = 5\nheight = 5\n")
    (folder / "4-shut.txt").write_text("#####\n#S#E#\n#####\n")
    found = check_pack([listing_of(one) for one in files_in(folder)])
    assert list({one.listing.path.stem: (one.is_error, one.opens) for one in found}.items()) == [
        ("3-typo", (True, False)),
        ("4-shut", (True, True)),
        ("2-loose", (False, True)),
    ]


@pytest.mark.parametrize(
    "text",
    [
        DRAWING + "\nS = start\nE = exit\nDrawn for Tuesday\n",
        "maze = [\n[1,1,1,1,1],\n[1,0,0,0,1],\n[1,1,1,1,1]]\nprint(maze)\n",
        "The old hall\n\n" + DRAWING,
        "Title: The old hall\nAuthor: Class 4b\n" + DRAWING,
    ],
)
def test_a_renamed_drawing_takes_the_name_and_keeps_its_other_words(text):
    _, folder = pack_with()
    (folder / "01-a.txt").write_text(text)
    path = workshop.rename_level(folder / "01-a.txt", "Back door")
    assert open_level(path).level.name == "Back door"
    assert path.read_text() == text.replace("The old hall", "Back door")


def test_a_name_that_a_title_cannot_hold_changes_nothing():
    _, folder = pack_with()
    (path := folder / "01-a.txt").write_text(text := "The old hall\n\n" + DRAWING)
    with pytest.raises(MazerunError, match="title"):
        workshop.rename_level(path, "#####")
    assert path.read_text() == text


def test_saving_a_drawing_with_a_legend_keeps_its_words():
    _, folder = pack_with()
    (path := folder / "a.txt").write_text(DRAWING + "\nS = start\nDrawn for Tuesday\n")
    save_edited(replace(open_level(path).level, sight=3), original_at(path))
    assert "Drawn for Tuesday" in path.read_text()


@pytest.mark.parametrize(("name", "title"), [("01-Read me.txt", "Read me"), ("7.txt", "7")])
def test_a_loose_copy_is_listed_under_its_name(name, title):
    _, folder = pack_with()
    (folder / name).write_text(DRAWING)
    path = workshop.add_copy(listing_of(folder / name), OWN_PACK)
    assert files_in(paths.user_levels()) == [path]
    assert open_level(path).level.name == f"{title} copy"


def test_what_cannot_be_copied_or_zipped_is_named_and_leaves_nothing():
    pack, folder = pack_with()
    (paths.user_levels() / "torn.zip").write_bytes(b"x")
    gone = listing_of(folder / "gone.toml")
    with pytest.raises(MazerunError, match=r"torn\.zip is damaged"):
        workshop.add_copy(find_levels()[-1], pack)
    for work in (lambda: workshop.add_copy(gone, pack), lambda: save_zip([gone])):
        with pytest.raises(MazerunError, match=r"gone\.toml"):
            work()
    assert not list(folder.iterdir())


def test_a_pack_with_no_levels_is_deleted_and_its_other_files_are_kept():
    pack, folder = pack_with("readme.txt", ".DS_Store")
    workshop.remove_empty_pack(pack)
    assert not folder.exists()
    assert [one.read_text() for one in paths.deleted_levels().rglob("readme.txt")] == [
        text_of("s0")
    ]


@pytest.mark.parametrize("name", ["late.toml", "inner/a.toml", "inner.zip"])
def test_a_pack_that_still_holds_levels_is_not_deleted(name):
    pack, folder = pack_with()
    write_file(folder / name, b"")
    with pytest.raises(MazerunError, match="still has levels"):
        workshop.remove_empty_pack(pack)
    assert (folder / name).exists()
