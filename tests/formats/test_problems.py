import pytest

from game.errors import Kind, LevelError
from game.maze.generate.build import build
from tests.formats.samples import level_of, wrapped


def error_of(text, name="a.toml"):
    with pytest.raises(LevelError) as caught:
        build(level_of(text, name))
    return caught.value


@pytest.mark.parametrize(
    ("text", "kind", "cell"),
    [
        ("widht = 5", Kind.UNKNOWN_KEY, None),
        ("width = wide", Kind.BAD_VALUE, None),
        ("width = 1", Kind.OUT_OF_RANGE, None),
        ("start = [70, 3]", Kind.OFF_THE_FLOOR, (70, 3)),
        ("start = [2, 3]\nexit = [2, 3]", Kind.SHARED_CELL, (2, 3)),
        ("portals = [[[2, 3], [2, 4]]]", Kind.BAD_PAD, (2, 3)),
        (wrapped("#####\n#S#E#\n#####\n"), Kind.NO_ROUTE, (3, 1)),
        (wrapped("#####\n#SSE#\n#####\n"), Kind.BAD_MARK, (2, 1)),
        (wrapped("#####\n#S4E#\n#####\n"), Kind.BAD_MARK, (2, 1)),
    ],
)
def test_a_problem_has_its_kind_and_its_cell(text, kind, cell):
    assert [(one.kind, one.cell) for one in error_of(text).problems] == [(kind, cell)]


@pytest.mark.parametrize("path", ["C:\\Class 4:1: b\\cat.toml", "/a/b:2: c/cat.toml"])
def test_the_window_names_a_file_without_its_folders_whatever_they_are_called(path):
    assert error_of("\nsight = 0", path).brief.startswith("cat.toml, line 2: sight is 0")
