"""`export` writes one page for all its targets. tests/web/test_single_file.py plays it."""

import json
import re

import pytest

from game.cli.main import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "out").mkdir()
    monkeypatch.chdir(tmp_path / "out")
    return tmp_path / "out"


def names_in(page):
    contents = json.loads(re.search('id="contents">(.*)</script>', page)[1])
    return [level["maze"]["name"] for level in contents["levels"]]


@pytest.mark.parametrize("name", ["a.html", "a.HTM"])
def test_several_targets_make_one_file(folder, name):
    assert main(["export", "5x5:b", "4x4:a", "-o", name]) == 0
    assert names_in((folder / name).read_text("utf-8")) == ["5x5:b", "4x4:a"]


def test_it_goes_into_a_pipe_or_under_the_packs_name_into_a_folder(folder, capsys):
    assert main(["export", "4x4:a", "--format", "html"]) == 0
    assert names_in(capsys.readouterr().out) == ["4x4:a"]
    assert main(["export", "first-steps", "--format", "html", "-o", "."]) == 0
    assert names_in((folder / "first-steps.html").read_text("utf-8"))[0] == "First step"


def test_a_target_that_fails_is_reported_and_left_out(folder, capsys):
    assert main(["export", "missing.toml", "4x4:a", "-o", "a.html"]) == 1
    assert "missing.toml" in capsys.readouterr().err
    assert names_in((folder / "a.html").read_text("utf-8")) == ["4x4:a"]


@pytest.mark.parametrize(
    ("args", "status", "words"),
    [
        (["1000x1000:a", "2x2:a"], 1, "1,000,000 cells"),
        (["2x2:a"] * 1001, 1, "1,000 levels"),
        (["4x4:a", "--solution"], 2, "cannot show the solution"),
        (["missing.toml"], 1, "no such file"),
    ],
)
def test_what_is_refused_writes_nothing(folder, capsys, args, status, words):
    assert main(["export", *args, "-o", "a.html"]) == status
    assert words in capsys.readouterr().err
    assert list(folder.iterdir()) == []
