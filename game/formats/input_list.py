"""A replay's inputs as JSON, a batch at a time.

Hours of them in one call would hold up every thread, and so the window.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from operator import itemgetter

import msgspec

from game.errors import MazerunError
from game.formats.versioned_json import decode_json
from game.language import grouped, tr
from game.rules.inputs import ACTIONS, MAX_INPUTS, MAX_TICKS, Input

_BATCH_INPUTS, _BATCH_BYTES = 10_000, 160_000
_BETWEEN = re.compile(rb"\]\s*+,")


class _Batch(msgspec.Struct):
    """So that a fault is named as one in `inputs`."""

    inputs: tuple[Input, ...]


def write_inputs(inputs: Sequence[Input]) -> msgspec.Raw:
    batches = (inputs[at : at + _BATCH_INPUTS] for at in range(0, len(inputs), _BATCH_INPUTS))
    inside = b",".join(msgspec.json.encode(one)[1:-1] for one in batches)
    # Other threads run while bytes are joined, but not while they are added.
    return msgspec.Raw(b"".join([b"[", inside, b"]"]))


def read_inputs(raw: msgspec.Raw) -> tuple[Input, ...]:
    batches: list[tuple[Input, ...]] = []
    for text in _split(bytes(raw)):
        batch = decode_json(b'{"inputs":%b}' % text, _Batch).inputs
        _check(batches[-1][-1:] + batch if batches else batch)
        batches.append(batch)
    if sum(map(len, batches)) > MAX_INPUTS:
        raise too_many_inputs()
    return tuple(chain.from_iterable(batches))


def _split(text: bytes) -> Iterator[bytes]:
    """Into lists. No input has a bracket inside it, so a wrong cut only spoils what is wrong."""
    at, opening = 0, b""
    while found := _BETWEEN.search(text, at + _BATCH_BYTES):
        yield opening + text[at : found.start()] + b"]]"
        at, opening = found.end(), b"["
    yield opening + text[at:]


def too_many_inputs() -> MazerunError:
    return MazerunError(tr("it has over {max_inputs} inputs", max_inputs=grouped(MAX_INPUTS)))


def _check(inputs: tuple[Input, ...]) -> None:
    if unknown := set(map(itemgetter(1), inputs)) - ACTIONS:
        raise MazerunError(tr("{unknown} is not an input", unknown=repr(min(unknown)[:20])))
    stamps = list(map(itemgetter(0), inputs))
    if stamps != sorted(stamps):
        raise MazerunError(tr("its inputs are out of order"))
    if stamps and not (stamps[0] >= 0 and stamps[-1] <= MAX_TICKS):
        raise MazerunError(tr("an input's stamp is not between 0 and 24 hours"))
