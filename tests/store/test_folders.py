from contextlib import suppress

import pytest

from game.store.folders import subfolders


def test_a_broken_link_does_not_hide_the_folders_beside_it(tmp_path):
    (tmp_path / "class").mkdir()
    with suppress(OSError):
        (tmp_path / "loop").symlink_to(tmp_path / "loop")
        (tmp_path / "share").symlink_to(tmp_path / "class", target_is_directory=True)
    # Windows may refuse a link. Wine reports success, and makes none.
    if not (tmp_path / "share").is_symlink():
        pytest.skip("this user may not make links")
    assert [folder.name for folder in subfolders(tmp_path)] == ["class", "share"]
