"""Arithmetic on rectangles."""

from collections.abc import Iterable

from pygame import Rect


def around(outer: Rect, inner: Rect) -> list[Rect]:
    """Returns the parts of `outer` that lie outside `inner`."""
    left, top, width, height = inner = inner.clip(outer)
    if not inner:
        return [outer] if outer else []
    if inner == outer:
        return []
    parts = (
        Rect(outer.left, outer.top, outer.width, top - outer.top),
        Rect(outer.left, top + height, outer.width, outer.bottom - top - height),
        Rect(outer.left, top, left - outer.left, height),
        Rect(left + width, top, outer.right - left - width, height),
    )
    return list(filter(None, parts))


def clusters(areas: Iterable[Rect]) -> list[Rect]:
    """Merges the areas into fewer that cover them all. Each joins the first that it overlaps."""
    joined: list[Rect] = []
    for area in areas:
        if (at := area.collidelist(joined)) >= 0:
            joined[at].union_ip(area)
        elif area:
            joined.append(area.copy())
    return joined
