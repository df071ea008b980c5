import json

import msgspec
import pytest

from game.errors import MazerunError
from game.formats import input_list
from game.formats.input_list import read_inputs, write_inputs

INPUTS = tuple((tick // 2, ("+up", "-up", "pause")[tick % 3]) for tick in range(40))


@pytest.fixture(autouse=True, params=[1, 30, 100, 10_000])
def batches(request, monkeypatch):
    monkeypatch.setattr(input_list, "_BATCH_INPUTS", request.param)
    monkeypatch.setattr(input_list, "_BATCH_BYTES", request.param)


@pytest.mark.parametrize("inputs", [(), INPUTS[:1], INPUTS])
def test_any_batches_give_the_same_list(inputs):
    assert bytes(write_inputs(inputs)) == msgspec.json.encode(inputs)
    for indent in (None, 2):
        assert read_inputs(msgspec.Raw(json.dumps(inputs, indent=indent))) == inputs


@pytest.mark.parametrize("wrong", [(0, "+up"), (19, "],[19,"), (19,), [[19, "+up"], 1], None])
def test_a_wrong_input_is_refused_wherever_the_cuts_fall(wrong):
    for at in range(4, len(INPUTS)):
        with pytest.raises(MazerunError):
            read_inputs(msgspec.Raw(json.dumps([*INPUTS[:at], wrong, *INPUTS[at:]])))
