"""Names that are too long for their place are cut so that no two come out alike."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, count, takewhile

from game.ui.draw import fonts


@lru_cache(maxsize=64)
def short_names(names: tuple[str, ...], size: int, bold: bool, width: int) -> dict[str, str]:
    """Returns a label for each name. Where no cut will do, it is a number."""
    labels = {name: name for name in names if fonts.measure(name, size, bold) <= width}
    for name in (one for one in dict.fromkeys(names) if one not in labels):
        shared = max((_shared(name, one) for one in names if one != name), default=0)
        fitting = (one for one in _cuts(name, shared) if fonts.measure(one, size, bold) <= width)
        choices = chain(fitting, map(str, count(1)))
        labels[name] = next(one for one in choices if one not in labels.values())
    return labels


def _shared(name: str, other: str) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(name, other, strict=False))))


def _cuts(name: str, shared: int) -> Iterator[str]:
    """The best come first. Each keeps the first letter that another name does not share."""
    for kept in range(len(name) - 1, shared if shared < len(name) else 0, -1):
        yield name[:kept].rstrip() + "…"
    word = name.rfind(" ", 0, shared + 1) + 1
    for start, end in ((word, len(name)), (shared, shared + 4), (shared, shared + 1)):
        tail = name[start:end].strip() + "…" * (end < len(name))
        for kept in range(start - 1, 2 if end > shared + 1 else 0, -1):
            yield f"{name[:kept].rstrip()}…{tail}"
