"""Saving from the editor."""

from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

import pytest
from msgspec import structs

from game.maze.editing import things, walls
from game.maze.editing.fitting import fixed
from game.maze.generate.build import build
from game.maze.level import Level
from game.player.draft import Draft
from game.store import paths
from game.store.files import MAX_FILE
from game.store.levels.drafts import (
    ChangedError,
    Original,
    keep_draft,
    load_drafts,
    original_of,
    save_edited,
)
from game.store.levels.edit_watcher import EditWatcher
from game.store.levels.finding import level_paths, listing_of, open_level, open_target, pack_at
from tests.computer import Computer
from tests.mazes import coded

TEXT = """\
# For Friday
Width = 9    # not too wide
height = 7
seed = 'a#b'  # lucky
portals = [
  [[3, 0], [0, 3]],  # the way in
]
# The end
"""


def opened(path, text=None):
    if text is not None:
        path.write_text(text)
    return open_level(path).level, original_of(listing_of(path))


def test_an_edit_changes_its_own_line_and_keeps_every_note(tmp_path):
    level, original = opened(path := tmp_path / "mine.toml", TEXT)
    save_edited(replace(level, width=10, seed="b", sight=3), original)
    expected = TEXT.replace("Width = 9", "width = 10").replace("'a#b'", '"b"') + "sight = 3\n"
    assert path.read_text() == expected


def test_notes_survive_when_the_walls_are_fixed(tmp_path):
    level, original = opened(path := tmp_path / "mine.toml", TEXT)
    moved = things.with_start(level, build(level), (4, 4))
    save_edited(moved, original)
    assert open_level(path).level == moved
    assert all(note in path.read_text() for note in ("# For Friday", "# lucky", "# The end"))


def test_the_words_round_a_bare_drawing_become_notes(tmp_path):
    level, original = opened(path := tmp_path / "a.txt", "Two ways out\n\n#####\n#S E#\n#####\n")
    save_edited(replace(level, sight=2), original)
    assert open_level(path).level == replace(level, sight=2)
    assert "# Two ways out" in path.read_text()


def test_a_change_made_elsewhere_is_overwritten_only_on_purpose(tmp_path):
    level, original = opened(path := tmp_path / "mine.toml", TEXT)
    path.write_text(TEXT + "sight = 9")
    with pytest.raises(ChangedError, match=r"mine\.toml"):
        save_edited(replace(level, sight=3), original)
    assert open_level(path).level.sight == 9
    save_edited(replace(level, sight=3), original, force=True)
    assert open_level(path).level.sight == 3


def test_every_shipped_level_is_saved_as_an_equal_copy_and_keeps_its_short_id():
    for path in list(level_paths(paths.shipped("levels"))):
        before, (level, original) = path.read_bytes(), opened(path)
        copy = Path(save_edited(replace(level, author="Me"), original).path)
        assert (copy.parent, path.read_bytes()) == (paths.user_levels(), before)
        assert open_level(copy).level == replace(level, author="Me")
    assert open_target("first-step").level.author != "Me"


def test_unsaved_work_is_on_the_disk_until_it_is_saved():
    jobs, level = Computer().jobs, Level("Mine", width=5, height=4)
    draft = Draft(level, Original(), jobs)
    draft.change(replace(level, sight=2))
    jobs.settle(10)
    assert [found.level() for found in load_drafts()] == [draft.level]
    draft.save(lambda: None, pytest.fail)
    jobs.settle(10)
    assert (load_drafts(), open_target("mine").level) == ([], draft.level)


def test_a_level_from_a_zip_is_saved_as_a_copy_with_its_notes(tmp_path):
    with ZipFile(tmp_path / "pack.zip", "w") as archive:
        archive.writestr("first-step.toml", TEXT)
    (listing,) = pack_at(tmp_path / "pack.zip")
    copy = Path(save_edited(replace(listing.open().level, sight=3), original_of(listing)).path)
    assert copy == paths.user_levels() / "first-step-copy.toml"
    assert copy.read_text().startswith(TEXT + "sight = 3\n")


@pytest.mark.parametrize("kind", ["lines", "blocks", "shape"])
def test_a_huge_draft_comes_back_whole(kind):
    maze = coded("220x200t2k1c2g2:a")
    floor = b"\0" * 220 + (b"\0" + b"\1" * 218 + b"\0") * 198 + b"\0" * 220
    level = {
        "lines": fixed(maze.level, maze),
        "blocks": Level(width=220, height=200, layout=walls.block_layout(floor, 220)),
        "shape": Level(width=220, height=200, layout=walls.shape_layout(floor), seed="a", keys=1),
    }[kind]
    keep_draft("huge", level := replace(level, name="Huge"), Original())
    (draft,) = load_drafts()
    assert draft.level() == level


def test_a_draft_may_be_larger_than_a_level_file_since_it_holds_one(tmp_path):
    level, original = opened(tmp_path / "mine.toml", TEXT)
    keep_draft("huge", level, original := structs.replace(original, text="#" * MAX_FILE))
    assert [draft.original == original for draft in load_drafts()] == [True]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_in_another_encoding_does_not_pass_for_changed(tmp_path, encoding):
    (path := tmp_path / "mine.toml").write_text(TEXT, encoding, newline="\r\n")
    level, original = opened(path)
    save_edited(replace(level, sight=3), original)
    assert path.read_text() == TEXT + "sight = 3\n"


def test_the_watcher_reports_a_change_that_holds_still_and_never_the_editors_own_save(tmp_path):
    level, original = opened(path := tmp_path / "mine.toml", TEXT)
    watcher = EditWatcher()
    assert [watcher.check(original) for _ in range(3)] == [None] * 3
    original = save_edited(replace(level, sight=3), original)
    assert [watcher.check(original) for _ in range(3)] == [None] * 3
    path.write_text(TEXT + "sight = 44")
    assert watcher.check(original) is None
    assert (change := watcher.check(original)).now[0].sight == 44
    assert watcher.check(original) is change


def test_a_mark_that_moves_in_a_shape_leaves_no_old_one_behind(tmp_path):
    text = "seed = 'a'  # lucky\nshape = '''\n#S##\n##E#\n'''\n"
    level, original = opened(path := tmp_path / "mine.toml", text)
    save_edited(moved := things.with_start(level, build(level), (0, 1)), original)
    assert open_level(path).level == moved
    assert path.read_text().startswith("seed = 'a'  # lucky\nshape = '''\n####\n####\n")
