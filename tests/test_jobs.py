import threading
import time

import pytest

from game.errors import MazerunError
from game.jobs import Jobs


@pytest.fixture
def heard():
    return []


@pytest.fixture
def jobs(heard):
    return Jobs(heard.append)


def refuse(*_):
    raise MazerunError("no")


def test_work_counts_as_under_way_until_it_is_delivered(jobs, heard):
    assert not jobs.working
    jobs.write(lambda: 1, heard.append)
    jobs.flush()
    assert jobs.working
    jobs.deliver()
    assert (jobs.working, heard) == (False, [1])


def test_a_result_comes_back_only_on_the_thread_that_delivers(jobs, heard):
    worked = threading.Event()
    jobs.start(lambda _: worked.set(), lambda _: heard.append(threading.current_thread()))
    assert worked.wait(10)
    assert heard == []
    jobs.settle(10)
    assert heard == [threading.main_thread()]


def test_a_users_error_goes_to_its_handler_or_else_to_the_general_one(jobs, heard):
    own = []
    jobs.start(refuse, print, own.append)
    jobs.start(refuse, print)
    jobs.settle(10)
    assert [type(error) for error in own] == [type(error) for error in heard] == [MazerunError]


def test_a_bug_is_raised_again_where_results_are_delivered(jobs):
    jobs.start(lambda _: 1 / 0, print)
    with pytest.raises(ZeroDivisionError):
        jobs.settle(10)


def test_a_cancelled_job_stops_at_its_next_report_and_says_nothing(jobs, heard):
    go = threading.Event()
    job = jobs.start(lambda job: (go.wait(10), job.report(0.5), heard.append("on")), heard.append)
    job.cancel()
    go.set()
    jobs.settle(10)
    assert heard == []


def test_writes_keep_their_order_even_after_a_failure_and_flush_waits_for_them(jobs):
    written = []
    jobs.write(lambda: (time.sleep(0.05), written.append(1)))
    jobs.write(refuse)
    jobs.write(lambda: written.append(2))
    jobs.flush()
    assert written == [1, 2]


def test_a_repeating_job_goes_again_when_woken(jobs):
    turns = threading.Semaphore(0)
    job = jobs.repeat(turns.release, print, seconds=3600)
    assert turns.acquire(timeout=10)
    assert not turns.acquire(timeout=0.05)
    job.wake()
    assert turns.acquire(timeout=10)
    job.cancel()
