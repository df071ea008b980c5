"""Packs in one file."""

import json
import zipfile
from contextlib import suppress

import pytest

from game.cli.main import main
from game.errors import MazerunError
from game.store import paths
from game.store.levels.finding import find_levels, find_pack, find_target, pack_at
from game.store.levels.packs import level_origin
from game.store.levels.sharing import keep_pack, save_zip


def zipped(path, files, method=zipfile.ZIP_DEFLATED):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


def small(width):
    return f"width = {width}\nheight = 2\nseed = 1"


def widths(capsys, target):
    assert main(["export", str(target), "--format", "json"]) == 0
    return [json.loads(line)["width"] for line in capsys.readouterr().out.splitlines()]


def test_a_zip_gives_its_levels_in_order_and_none_of_its_clutter(tmp_path, capsys):
    files = {"p/10-c.toml": small(5), "p/2-b.toml": small(4), "../../1-a.toml": small(3)}
    clutter = {"__MACOSX/p/._2-b.toml": "\0", "p/README.txt": "Hello", "p/a.png": "", "q.toml/": ""}
    path = zipped(tmp_path / "in" / "Pack.ZIP", files | clutter)
    assert widths(capsys, path) == [3, 4, 5]
    assert main(["check", str(path)]) == 0
    assert [one for one in tmp_path.rglob("*") if one.is_file()] == [path]


def test_a_problem_names_the_zip_the_level_and_the_line(tmp_path, capsys):
    assert main(["check", str(zipped(tmp_path / "p.zip", {"a.toml": "\nwidht = 3"}))]) == 1
    assert "p.zip/a.toml:2: unknown key" in capsys.readouterr().err


def test_a_saved_pack_gives_the_same_mazes_and_can_be_kept(capsys):
    pack = find_pack("first-steps")
    path = save_zip(pack)
    assert [one.open().level for one in pack_at(path)] == [one.open().level for one in pack]
    keep_pack(path, pack_at(path))
    kept = [one for one in find_levels() if one.member]
    assert (len(kept), kept[0].pack.name) == (8, "First steps")
    assert len({one.origin for one in kept}) == 8
    # The shipped level keeps its short id.
    assert not find_target("first-step").member
    assert widths(capsys, "first-steps.zip") == widths(capsys, "1-first-steps")


@pytest.mark.parametrize(
    ("files", "method", "words"),
    [
        ({f"{n}.toml": "" for n in range(1001)}, zipfile.ZIP_STORED, "at most 1,000"),
        ({"a.toml": small(2)}, zipfile.ZIP_BZIP2, "ordinary zip"),
        ({"notes.doc": ""}, zipfile.ZIP_STORED, "no level files"),
    ],
)
def test_a_zip_past_a_limit_is_refused(tmp_path, files, method, words):
    with pytest.raises(MazerunError, match=words):
        pack_at(zipped(tmp_path / "p.zip", files, method))[0].open()


def test_sizes_are_refused_before_anything_is_unpacked(tmp_path):
    path = zipped(tmp_path / "p.zip", {"a.toml": small(2)})
    data = bytearray(path.read_bytes())
    at = data.index(b"PK\1\2") + 24
    for megabytes, words in ((65, "64 MB"), (257, "256 MB")):
        data[at : at + 4] = (megabytes << 20).to_bytes(4, "little")
        (path := tmp_path / f"{megabytes}.zip").write_bytes(data)
        with pytest.raises(MazerunError, match=words):
            pack_at(path)[0].open()


def test_a_damaged_zip_never_gives_another_level_or_a_crash(tmp_path):
    good = zipped(tmp_path / "p.zip", {"a.toml": small(7)}).read_bytes()
    for at in range(len(good)):
        (path := tmp_path / f"{at}.zip").write_bytes(good[:at] + b"\xff" + good[at + 1 :])
        with suppress(MazerunError):
            assert pack_at(path)[0].open().level.width == 7


def test_a_broken_zip_among_the_levels_is_listed_with_its_problem():
    paths.user_levels().mkdir(parents=True)
    (paths.user_levels() / "half.zip").write_bytes(b"PK\3\4")
    with pytest.raises(MazerunError, match="damaged"):
        find_levels()[-1].open()


def test_files_in_a_zip_that_share_a_stem_are_all_listed(capsys):
    files = {"a.toml": small(2), "a.txt": small(3), "a.toml.txt": small(4)}
    zipped(paths.user_levels() / "p.zip", files)
    assert widths(capsys, "p.zip") == [2, 4, 3]


@pytest.mark.parametrize("order", ["zf", "fz", "zfz", "fzf", "zzff"])
def test_keeping_a_pack_never_hides_another_of_its_name(tmp_path, order):
    for width, kind in enumerate(order, 2):
        (folder := tmp_path / str(width) / "pack").mkdir(parents=True)
        (folder / "a.toml").write_text(small(width))
        archive = zipped(folder.with_suffix(".zip"), {"a.toml": small(width)})
        path = archive if kind == "z" else folder
        keep_pack(path, pack_at(path))
    kept = [one for one in find_levels() if one.path.is_relative_to(paths.user_levels())]
    assert sorted(one.open().level.width for one in kept) == list(range(2, len(order) + 2))


def zipped_without_flag(path, names, encoding):
    """Python flags any name that is not ASCII, so the true bytes are put in afterwards."""
    stored = [f"{name}.toml".encode(encoding) for name in names]
    blanks = [f"{at}.toml".rjust(len(name), "@") for at, name in enumerate(stored)]
    data = zipped(path, {one: small(3 + at) for at, one in enumerate(blanks)}).read_bytes()
    for blank, name in zip(blanks, stored, strict=True):
        data = data.replace(blank.encode(), name)
    path.write_bytes(data)
    return path


@pytest.mark.parametrize(
    ("own", "encoding", "names"),
    [
        ("cp1252", "cp850", ["Höhle", "São João", "Éléphant", "Øen"]),
        ("cp1252", "cp437", ["Château", "Niño"]),
        ("UTF-8", "cp850", ["Größe", "Árbol"]),
        ("UTF-8", "cp932", ["ねこ", "迷路"]),
        ("cp932", "cp932", ["ソ", "表"]),
        ("cp1251", "cp866", ["Замок", "Кот"]),
        ("cp1250", "cp852", ["Łódź", "Żółw"]),
        ("cp936", "cp936", ["迷宫"]),
        ("cp1252", "utf-8", ["Höhle", "迷路"]),
    ],
)
def test_names_without_the_unicode_flag_keep_their_letters(own, encoding, names, monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: own)
    pack = pack_at(zipped_without_flag(paths.user_levels() / "p.zip", names, encoding))
    for listings in (pack, pack_at(save_zip(pack))):
        levels = [one.open().level for one in listings]
        assert [one.name for one in sorted(levels, key=lambda one: one.width)] == names
    assert find_target(names[0]).open().level.width == 3


def test_a_name_from_a_mac_is_whole_and_keeps_the_origin_that_it_had_when_garbled():
    (level,) = pack_at(zipped_without_flag(paths.user_levels() / "p.zip", ["Zoe\u0308"], "utf-8"))
    assert level.open().level.name == "Zoë"
    assert level.origin == level_origin("p.zipZoe╠ê.toml")
