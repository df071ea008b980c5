"""Titles and unknown keys."""

import pytest

from game.formats.level.keys import ALL_NAMES
from game.formats.level.unknown_keys import OTHER_WORDS
from game.maze.generate.build import build
from tests.formats.samples import (
    BLOCKS,
    LINES,
    assert_one_problem,
    level_of,
    problems_of,
    wrapped,
)


@pytest.mark.parametrize("drawing", [BLOCKS, LINES, "1,1,1,1\n1,S,E,1\n1,1,1,1"])
@pytest.mark.parametrize(
    "above",
    [
        "Old mill",
        "Old mill\n========",
        "=== Old mill ===",
        "## Old mill ##",
        "Title: Old mill",
        "Old mill,,,",
        '"Old mill"',
        "// draft\nOld mill\nby Ana",
        "############\n# Old mill #\n############\n",
    ],
)
def test_a_title_is_the_name(above, drawing):
    level = level_of(f"{above}\n{drawing}", "a.txt")
    assert level.name == "Old mill"
    assert build(level).fingerprint == build(level_of(drawing, "a.txt")).fingerprint


@pytest.mark.parametrize(
    "title", ["Dead end", "The wall", "Exit 9", "No way out", "迷路", "Maze 2"]
)
def test_a_title_may_have_the_words_of_a_legend(title):
    assert level_of(f"{title}\n{BLOCKS}", "a.txt").name == title


@pytest.mark.parametrize(
    "above",
    [
        "S: start, E: exit",
        "S = start",
        "S is the start",
        "Start: top left",
        "Go from S to E",
        "Legend:",
        "sep=;",
        "7 x 5",
        "7 by 5",
        "Size: 7x5",
        "Sight: 3",
        "# made on Monday",
        "// draft",
        "#3",
        "No. 3",
        "```text",
        "by Ana",
    ],
)
def test_a_legend_a_size_a_comment_or_a_numbering_is_no_title(above):
    assert level_of(f"{above}\n{BLOCKS}The end", "a.txt").name == "A"


def test_the_name_key_beats_a_title():
    assert level_of(wrapped("Old mill\n" + BLOCKS)).name == "Old mill"
    assert level_of("name = 'Mine'\n" + wrapped("Old mill\n" + BLOCKS)).name == "Mine"


def test_the_keys_are_listed_once():
    problems = problems_of("zzz = 1\nqqq = 2\njjj = 3")
    assert ["the keys are" in message for _, message in problems] == [True, False, False]


@pytest.mark.parametrize(
    ("word", "key"), [("darkness", "sight"), ("Fog of war", "sight"), ("timer", "time_limit")]
)
def test_a_natural_word_suggests_its_key(word, key):
    assert_one_problem(f"{word} = 3", 1, f"did you mean {key}?")


def test_every_key_has_other_words():
    assert sorted(OTHER_WORDS) == sorted(ALL_NAMES)


def test_a_misspelt_list_is_not_taken_for_a_grid():
    assert_one_problem("exits = [[1, 1], [1, 0]]", 1, "did you mean exit?", "a.txt")
