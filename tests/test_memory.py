import sys
import threading
import tracemalloc

import pytest

from game.memory import warm_memory

MB = 1 << 20


@pytest.mark.parametrize(("size", "least", "most"), [(MB, 0, 0.1), (8 * MB + 1, 8, 11)])
def test_a_large_amount_is_taken_and_given_back(size, least, most):
    tracemalloc.start()
    warm_memory(size)
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < MB / 10
    assert least * MB <= peak < most * MB


def test_other_threads_run_meanwhile():
    go, ran, usual = threading.Event(), [], sys.getswitchinterval()
    thread = threading.Thread(target=lambda: ran.append(go.wait()))
    thread.start()
    # So that the other thread gets a turn only if this one gives it up.
    sys.setswitchinterval(1000)
    go.set()
    got_a_turn = any(warm_memory(8 * MB) or ran for _ in range(2000))
    sys.setswitchinterval(usual)
    thread.join()
    assert got_a_turn
