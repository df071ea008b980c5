import re

import pytest

from game.cli.main import main
from game.formats.export.paper import ROUTE_COLOUR
from tests.mazes import coded


@pytest.fixture
def sheets(tmp_path, capsys):
    def run(*arguments, name="sheets.html"):
        path = tmp_path / name
        path.unlink(missing_ok=True)
        try:
            status = main(["sheets", *map(str, arguments), "-o", str(path)])
        except SystemExit as usage:
            status = usage.code
        return status, path.read_text("utf-8") if path.exists() else None, capsys.readouterr().err

    return run


def codes_in(page):
    codes = re.findall("<code[^>]*>(.*?)</code>", page)
    assert codes[: len(codes) // 2] == codes[len(codes) // 2 :]
    return codes[: len(codes) // 2]


def test_a_packs_solutions_follow_its_sheets_under_the_same_numbers(sheets):
    status, page, _ = sheets("first-steps", "--per-page", 6)
    pages = page.split("<section>")[1:]
    assert status == 0
    assert [one.count(ROUTE_COLOUR) for one in pages] == [0, 0, 6, 2]
    assert [(one.count(">Name<"), one.count(">Date<")) for one in pages] == [(1, 1)] * 2 + [
        (0, 0)
    ] * 2
    assert re.findall(r"<b>Maze (\d)", page) == [*"12345678"] * 2


@pytest.mark.parametrize("code", ["20x15:apple", "12x9r8t1k1c2:a", "7x7r10m1:a", "9x9:" + "x" * 64])
def test_a_class_set_is_different_equally_hard_and_repeatable(sheets, code):
    _, page, _ = sheets(code, "--different", 8, "--per-page", 4)
    codes = codes_in(page)
    mazes = [coded(one) for one in codes]
    assert codes[0] == code and {one.split(":")[0] for one in codes} == {code.split(":")[0]}
    assert len({maze.fingerprint for maze in mazes}) == page.count(">Name<") == 8
    assert all(abs(maze.route_steps / mazes[0].route_steps - 1) < 0.0501 for maze in mazes)
    assert sheets(code, "--different", 8, "--per-page", 4)[1] == page
    assert codes_in(sheets(code, "--different", 3)[1]) == codes[:3]


def test_a_printed_code_gives_the_printed_maze(sheets):
    page = sheets("10x10r5c2", "--different", 3)[1]
    for code, drawing in zip(codes_in(page), re.findall('"maze">(.*?)</svg>', page), strict=False):
        assert drawing in sheets(code)[1]


def test_each_target_gets_its_own_set_and_one_with_no_seed_is_new_each_time(sheets):
    first, second = (codes_in(sheets("8x8:a", "9x9", "--different", 2)[1]) for _ in range(2))
    assert [code[:3] for code in first] == ["8x8", "8x8", "9x9", "9x9"]
    assert first[:2] == second[:2] and first[2:] != second[2:]


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["8x8", "--per-page", 3], 2, "1, 2, 4, 6"),
        (["8x8", "--different", 0], 2, "from 1 to 500"),
        (["8x8", "--different", 501], 2, "from 1 to 500"),
        (["first-steps", "--different", 100], 2, "would have 800"),
        (["8x8", "no-such-level"], 1, "not a maze code"),
        (["2x2:a", "--different", 30], 1, "Too few mazes"),
        (["151x9:a"], 1, "at most 150 cells"),
        (["100x60:a", "--per-page", 6], 1, "The most that fit is 2"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(sheets, arguments, status, words):
    result = sheets(*arguments)
    assert result[:2] == (status, None) and words in result[2]


def test_a_maze_that_is_too_large_is_refused_unbuilt(sheets, monkeypatch):
    monkeypatch.setattr("game.cli.sheets.build_file", pytest.fail)
    assert "at most 150 cells" in sheets("2000x2000", "--different", 2)[2]


def test_each_cell_has_a_dot_only_where_steps_are_counted(sheets):
    dotted = re.search('<path d="([^"]*)"[^>]*dasharray', sheets("7x5m1:a")[1])
    assert dotted[1] == "".join(f"M0.5 {y}.5H7" for y in range(5))
    assert "dasharray" not in sheets("7x5:a")[1]


def test_only_html_is_written(sheets):
    assert sheets("8x8", name="sheets.pdf")[:2] == (2, None)


def test_a_drawn_level_prints_with_no_code_but_cannot_vary(sheets, tmp_path):
    (level := tmp_path / "hall.txt").write_text("#####\n#S E#\n#####")
    assert "<code" not in sheets(level)[1]
    status, page, error = sheets(level, "--different", 2)
    assert (status, page) == (1, None) and "cannot vary" in error
