"""check, new, levels and export."""

import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from game.cli.main import main
from game.store import paths
from tests.formats.samples import BLOCKS, LINES
from tests.mazes import coded


@pytest.fixture
def mazerun(capsys, tmp_path, monkeypatch):
    """Runs a command in an empty folder, with no shipped levels."""
    shipped = paths.shipped
    monkeypatch.setattr(
        paths, "shipped", lambda name: tmp_path / "none" if name == "levels" else shipped(name)
    )
    monkeypatch.chdir(tmp_path)
    return lambda *args: (main(list(args)), *capsys.readouterr())


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def test_check_gives_a_good_levels_route_and_perfect_time(mazerun):
    write("a.txt", LINES)
    assert mazerun("check", "a.txt") == (
        0,
        "a.txt: ok, 3x3, route 7 steps, perfect time 0.91, 1 real decision\n",
        "",
    )


def test_check_goes_through_a_folder_past_a_broken_level(mazerun):
    write("pack/a.toml", "widht = 5\nsight = 0")
    write("pack/b.txt", BLOCKS.replace("#S  #", "#S  #.."))
    status, out, err = mazerun("check", "pack")
    assert (status, "b.txt: ok" in out) == (1, True)
    assert [line.split(": ")[0] for line in err.splitlines()] == [
        f"{Path('pack/a.toml')}:{line}" for line in (1, 2)
    ]


def test_check_names_a_wall_that_was_worked_out_even_if_there_is_no_route(mazerun):
    write("a.txt", "Mill\n0000\n0SE0\n0000")
    write("b.txt", "XXXXX\nXSXEX\nXXXXX")
    assert mazerun("check", "a.txt")[2].startswith("a.txt:2: note: the wall is '0'")
    assert mazerun("check", "b.txt")[2].startswith("b.txt:1: note: the wall is 'X'")


def test_check_warns_of_a_row_of_another_length(mazerun):
    write("a.txt", "######\n#S   #\n# # #\n#   E#\n######")
    status, _, err = mazerun("check", "a.txt")
    assert (status, err.startswith("a.txt:3: warning: this row is 5 long")) == (0, True)


def test_check_warns_without_failing(mazerun):
    write("a.toml", "theme = 'lava'\ntime_limit = 1\nteleports = 800\nseed = 1")
    status, _, err = mazerun("check", "a.toml")
    assert status == 0
    for words in ("1: warning: there is no theme", "2: warning: even", "3: warning: teleports"):
        assert f"a.toml:{words}" in err


@pytest.mark.parametrize(
    ("path", "words"), [("gone.toml", "no such file"), (".", "no level files")]
)
def test_check_fails_when_there_is_nothing_to_check(mazerun, path, words):
    status, out, err = mazerun("check", path)
    assert (status, out, words in err) == (1, "", True)


def test_a_new_level_passes_check_and_is_listed(mazerun, home):
    path = home / "levels" / "back-door.toml"
    assert mazerun("new", "Back door") == (0, f"{path}\n", "")
    assert mazerun("check", str(path))[::2] == (0, "")
    assert mazerun("levels")[1].splitlines()[1].split() == ["back-door", "Back", "door", "20x15"]


def test_new_says_so_when_it_cannot_write(mazerun, home):
    home.write_text("in the way")
    status, _, err = mazerun("new", "Door")
    assert (status, "cannot write" in err) == (1, True)


def test_levels_lists_a_broken_level_with_its_problem(mazerun, home):
    write(home / "levels/a.txt", "#S#E#\n#####")
    write(home / "levels/b.txt", LINES)
    status, out, _ = mazerun("levels", "--format", "json")
    broken, good = json.loads(out)
    assert (status, "unreachable" in broken["error"], good["name"]) == (0, True, "B")
    assert mazerun("export", good["id"])[0] == 0


def test_export_goes_on_past_a_target_that_fails(mazerun):
    status, out, err = mazerun("export", "2x2:a", "1x1:b", "3x2:c", "--format", "json")
    assert [json.loads(line)["name"] for line in out.splitlines()] == ["2x2:a", "3x2:c"]
    assert (status, "1x1:b" in err) == (1, True)


@pytest.mark.parametrize("name", ["out.txt", "out.toml"])
@pytest.mark.parametrize("code", ["9x7r3t1:a", "9x7s3:a"])
def test_an_exported_file_is_a_level(mazerun, code, name):
    assert mazerun("export", code, "--solution", "-o", name) == (0, "", "")
    again = json.loads(mazerun("export", name, "--format", "json")[1])
    assert again["fingerprint"] == coded(code).fingerprint


def test_export_names_the_seed_that_it_drew(mazerun):
    _, out, err = mazerun("export", "5x5")
    assert mazerun("export", err.split()[-1])[1] == out


@pytest.mark.parametrize(("name", "magic"), [("a.PNG", b"\x89PNG"), ("new/a.svg", b"<svg")])
def test_the_files_name_picks_the_format(mazerun, name, magic):
    assert mazerun("export", "4x4t1:a", "--solution", "-o", name)[0] == 0
    assert Path(name).read_bytes().startswith(magic)


def test_several_pictures_go_into_a_folder(mazerun):
    assert mazerun("export", "3x3:a", "3x3:a", "--format", "svg", "-o", "out")[0] == 0
    assert {path.name for path in Path("out").iterdir()} == {"3x3-a.svg", "3x3-a-2.svg"}


@pytest.mark.parametrize("args", [("3x3:b", "-o", "a.svg"), ("-o", "a.pdf")])
def test_an_output_that_cannot_hold_the_mazes_is_bad_usage(mazerun, args):
    assert mazerun("export", "3x3:a", *args)[0] == 2
    assert not Path(args[-1]).exists()


def test_a_failed_export_leaves_the_old_file(mazerun):
    write("a.txt", "old")
    assert mazerun("export", "1x1", "-o", "a.txt")[0] == 1
    assert Path("a.txt").read_text() == "old"


@pytest.mark.parametrize("command", ["check", "new", "export"])
def test_a_missing_argument_is_bad_usage(mazerun, command):
    with pytest.raises(SystemExit, match="2"):
        mazerun(command)


@pytest.mark.parametrize("encoding", ["cp1252", "cp932"])
def test_an_old_console_can_show_every_message(mazerun, monkeypatch, home, encoding):
    write(home / "levels/한.toml", "name = '★ é 迷'\ndrawing = '''\n█S E█\n█████'''")
    write(home / "levels/bad.toml", "█한 = 1")
    console = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", console)
        patch.setattr(sys, "stderr", console)
        commands = ["levels"], ["new", "한★"], ["export", "한"], ["check", str(home)]
        assert [main(command) for command in commands] == [0, 0, 0, 1]
    shown = console.buffer.getvalue().decode(encoding)
    assert "#S E#" in shown
    assert "unknown key" in shown
    assert "had to stop" not in shown


def test_reading_and_writing_formats_loads_neither_numpy_nor_pygame():
    script = (
        "import sys, pkgutil, game.formats as formats\n"
        "for module in pkgutil.iter_modules(formats.__path__, 'game.formats.'):\n"
        "    __import__(module.name)\n"
        "assert not {'numpy', 'pygame'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, cwd=Path(__file__).parents[2])
