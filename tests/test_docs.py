"""The examples in the docs are true, and their links lead somewhere."""

import re
from pathlib import Path

import pytest

from game import verify_replay
from game.cli.main import build_parser, main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def block(page, language):
    return re.search(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S)[1]


def test_the_generators_example_is_what_export_prints(capsys):
    assert main(["export", "6x4r3a5t1:apple"]) == 0
    assert capsys.readouterr().out == block("generator.md", "text")


def test_the_example_replay_is_valid(tmp_path):
    (tmp_path / "a.json").write_text(block("replays.md", "json"))
    assert verify_replay(tmp_path / "a.json").ticks == 31


def test_the_python_example_runs():
    names = {}
    exec(block("commands.md", "python"), names)
    assert names["maze"].level.seed == "apple"


def test_the_readmes_commands_are_understood():
    lines = re.findall(
        r"`(?:python tools/run.py|uv run mazerun) ((?:play|export)[^`]*)`",
        PAGES[0].read_text("utf-8"),
    )
    assert [build_parser().parse_args(line.split()).command for line in lines] == ["play", "export"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
