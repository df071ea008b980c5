import pytest

from tools.lowest import lowest


def test_a_range_gives_its_floor():
    assert [lowest("a-b>=1.26,<3"), lowest("c==0.0.1")] == ["a-b==1.26", "c==0.0.1"]


def test_a_dependency_without_a_floor_is_refused():
    with pytest.raises(SystemExit, match="numpy<3: write it as"):
        lowest("numpy<3")
