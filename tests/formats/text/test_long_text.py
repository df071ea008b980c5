"""In batches, each gives what the one call gives."""

import re
from random import Random

import pytest

from game.formats.text import long_text
from game.formats.text.long_text import count_in, encoded, lines_of, stripped_length, with_newlines


@pytest.mark.parametrize("batch", [1, 3, 100])
def test_random_texts(monkeypatch, batch):
    monkeypatch.setattr(long_text, "_BATCH", batch)
    chance = Random(batch)
    for _ in range(500):
        text = "".join(chance.choices("a迷🐭 \u3000\n\n\r\x0b\u2028", k=chance.randrange(14)))
        start, end = sorted(chance.randint(0, len(text)) for _ in range(2))
        assert count_in(text, "\n") == text.count("\n")
        assert count_in(text, "\n", start, end) == text.count("\n", start, end)
        assert stripped_length(text) == len(text.rstrip())
        assert lines_of(text) == text.split("\n")
        assert lines_of(text, end) == text[:end].split("\n")
        assert encoded(text) == text.encode()
        assert with_newlines(text) == re.sub("\r\r\n|\r\n|\r", "\n", text)
