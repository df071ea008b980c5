"""Finding the passages whose closing ends a loop and cuts nothing off.

Walls meet at posts. A new wall cuts the maze in two exactly when the posts at its ends are
already joined by walls, so a union-find over the posts answers for every passage.
"""

import numpy as np

from game.maze.generate.walls import Numbers, Walls

_BATCH = 1 << 14


def loop_closers(walls: Walls, passages: Numbers, count: int) -> list[int]:
    """Picks up to `count` passages, tried in the given order, that each close a loop."""
    group, groups = _post_groups(walls)
    count = min(count, groups - 1)
    parent = np.arange(groups)
    chosen: list[int] = []
    for at in range(0, len(passages), _BATCH):
        if len(chosen) >= count:
            break
        batch = passages[at : at + _BATCH]
        # Most passages are ruled out by earlier batches, which numpy can tell in bulk.
        first, second = (parent[group[posts]] for posts in _end_posts(batch, walls.width))
        apart = first != second
        joins = _join(batch[apart], first[apart], second[apart], chosen)
        parent[list(joins)] = list(joins.values())
        parent = _flatten(parent)
    return chosen[:count]


def _join(passages: Numbers, first: Numbers, second: Numbers, chosen: list[int]) -> dict[int, int]:
    """Choose each passage whose groups are still apart; return the new links between groups."""
    links: dict[int, int] = {}
    for passage, a, b in zip(passages.tolist(), first.tolist(), second.tolist(), strict=True):
        while a in links:
            above = links[a]
            links[a] = a = links.get(above, above)
        while b in links:
            above = links[b]
            links[b] = b = links.get(above, above)
        if a != b:
            links[max(a, b)] = min(a, b)
            chosen.append(passage)
    return links


def _end_posts(edges: Numbers, width: int) -> tuple[Numbers, Numbers]:
    cells = edges >> 1
    bottom_right = cells + cells // width + width + 2
    return bottom_right, bottom_right - np.where(edges & 1, 1, width + 1)


def _post_groups(walls: Walls) -> tuple[Numbers, int]:
    """Numbers each post by its group of joined posts, and counts the groups."""
    stride = walls.width + 1
    # Posts along one horizontal wall are consecutive, so a running count groups them at once.
    begins = np.ones((walls.height + 1, stride), np.bool_)
    begins[0, 1:] = False
    begins[1:, 1:] = walls.down
    group = np.cumsum(begins.reshape(-1)) - 1
    upright = np.ones((walls.height, stride), np.bool_)
    upright[:, 1:] = ~walls.right
    tops = np.flatnonzero(upright)
    first, second = group[tops], group[tops + stride]
    parent = np.arange(group[-1] + 1)
    while len(first):
        parent[np.maximum(first, second)] = np.minimum(first, second)
        parent = _flatten(parent)
        first, second = parent[first], parent[second]
        apart = first != second
        first, second = first[apart], second[apart]
    number = np.cumsum(parent == np.arange(len(parent))) - 1
    return number[parent][group], int(number[-1]) + 1


def _flatten(parent: Numbers) -> Numbers:
    """Point every member straight at its root."""
    while not np.array_equal(above := parent[parent], parent):
        parent = above
    return parent
