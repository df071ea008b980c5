import os

from game.store import paths
from game.store.levels import lister as level_finder
from game.store.levels.lister import LevelFinder


def test_it_lists_again_only_when_a_folder_has_changed_or_is_in_doubt(monkeypatch):
    find, listings = level_finder.find_levels, []
    monkeypatch.setattr(level_finder, "find_levels", lambda: listings.append(1) or find())
    (pack := paths.user_levels() / "pack").mkdir(parents=True)
    os.utime(pack, (0, 0))
    finder = LevelFinder()

    def settled():
        listings.clear()
        return [{one.id for one in finder.find()} for _ in range(5)][-1], len(listings)

    before, count = settled()
    assert (count, settled()) == (2, (before, 0))
    (pack / "new.toml").write_text("width = 3")
    assert settled() == (before | {"pack/new"}, 2)

    stamp = pack.stat()
    (pack / "new.toml").rename(pack / "old.toml")
    os.utime(pack, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    finder.doubt()
    assert settled()[0] == before | {"pack/old"}
