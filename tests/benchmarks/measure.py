"""Timing things in turn, so that a busy moment slows them all alike."""

import gc
import time
from statistics import median


def timed(work):
    begin = time.perf_counter()
    work()
    return time.perf_counter() - begin


def interleave(rounds, *works, measure=timed):
    """The median seconds of each."""
    samples = [[] for _ in works]
    for _ in range(rounds):
        for work, times in zip(works, samples, strict=True):
            gc.collect()
            times.append(measure(work))
    return [median(times) for times in samples]


def show(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def met(yes):
    return "yes" if yes else "**no**"


def at_most(what, ours, reference, theirs, target):
    ratio = ours / theirs
    row(
        what,
        show(ours),
        reference,
        show(theirs),
        f"{ratio:.2f}x",
        f"≤ {target}x",
        met(ratio <= target),
    )


def faster(what, ours, reference, theirs, target):
    ratio = theirs / ours
    cells = f"{ratio:,.1f}x faster", f"≥ {target:,}x", met(ratio >= target)
    row(what, show(ours), reference, show(theirs), *cells)


def amount(what, value, unit, target):
    row(what, f"{value:.3g} {unit}".strip(), "", "", "", f"≤ {target}", met(value <= target))
