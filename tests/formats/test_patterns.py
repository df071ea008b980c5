"""Python 3.11.0 to 3.11.2 match a possessive quantifier on a group wrongly."""

import re
from pathlib import Path

import pytest

_POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{+[\d,]+\}+)\+")


@pytest.mark.parametrize("source", ["(?:ab)++", "(a)*+", "(a)?+", "(?:a){3,}+", "(?:a){{3,}}+"])
def test_the_search_finds_each_form(source):
    assert _POSSESSIVE_GROUP.search(source)


def test_no_group_has_a_possessive_quantifier():
    found = [
        f"{path.name}:{number}"
        for path in (Path(__file__).parents[2] / "game").rglob("*.py")
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
        if _POSSESSIVE_GROUP.search(line)
    ]
    assert found == []
