"""All background work. Results come back to the frame loop through `deliver`.

The threads are daemons, so that a hung share can never keep the game from closing.
"""

import threading
import time
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from typing import TypeVar

from game.errors import MazerunError

T = TypeVar("T")
Failed = Callable[[MazerunError], None]
_HUNG_SECONDS = 10
_LONGEST_HOLD = 0.06
_go_ahead = threading.Event()
_go_ahead.set()


class _CancelledError(Exception):
    pass


class Job:
    def __init__(self) -> None:
        self.progress = 0.0
        self.cancelled = False
        self._alarm = threading.Event()
        self._turn_began = time.monotonic()

    @property
    def hung(self) -> bool:
        """Whether a repeating job has been stuck in one turn for long."""
        return time.monotonic() - self._turn_began > _HUNG_SECONDS

    def report(self, progress: float) -> None:
        """For the work to call now and then. It is where a cancelled job stops."""
        if self.cancelled:
            raise _CancelledError
        self.progress = progress

    def cancel(self) -> None:
        self.cancelled = True
        self.wake()

    def wake(self) -> None:
        """Make a repeating job go again now."""
        self._alarm.set()


class Jobs:
    def __init__(self, failed: Failed) -> None:
        self._failed = failed
        self._finished: SimpleQueue[tuple[Job, Callable[[], None]]] = SimpleQueue()
        self._threads: list[threading.Thread] = []
        self._last_write: threading.Thread | None = None

    @property
    def working(self) -> bool:
        """Whether work that has an end is under way, or waits to be delivered."""
        return any(thread.is_alive() for thread in self._threads) or not self._finished.empty()

    def start(
        self, work: Callable[[Job], T], done: Callable[[T], None], failed: Failed | None = None
    ) -> Job:
        job = Job()
        self._threads = [thread for thread in self._threads if thread.is_alive()]
        self._threads.append(_spawn(lambda: self._run(job, work, done, failed)))
        return job

    def repeat(self, work: Callable[[], T], done: Callable[[T], None], seconds: float) -> Job:
        """Go on until cancelled, resting between turns."""
        job = Job()

        def loop() -> None:
            while not job.cancelled:
                job._alarm.clear()
                job._turn_began = time.monotonic()
                self._run(job, lambda _: work(), done, None)
                job._alarm.wait(seconds)

        _spawn(loop)
        return job

    def keep_doing(self, work: Callable[[], None], seconds: float) -> Job:
        """As `repeat`, for work that has no result."""
        return self.repeat(work, lambda _: None, seconds)

    def write(
        self,
        work: Callable[[], T],
        done: Callable[[T], None] = lambda _: None,
        failed: Failed | None = None,
    ) -> None:
        """Work on this computer's disk. It happens in order, and `flush` waits for it."""
        earlier = [self._last_write] if self._last_write else []

        def in_turn(_: Job) -> T:
            if earlier:
                earlier.pop().join()
            return work()

        self.start(in_turn, done, failed)
        self._last_write = self._threads[-1]

    def _run(
        self, job: Job, work: Callable[[Job], T], done: Callable[[T], None], failed: Failed | None
    ) -> None:
        try:
            self._finished.put((job, partial(done, work(job))))
        except _CancelledError:
            pass
        except MazerunError as error:
            self._finished.put((job, partial(failed or self._failed, error)))
        except Exception as error:
            self._finished.put((job, partial(_raise, error)))

    def deliver(self) -> None:
        while not self._finished.empty():
            job, callback = self._finished.get()
            if not job.cancelled:
                callback()

    def flush(self, seconds: float = 10) -> None:
        release_new_work()
        if self._last_write:
            self._last_write.join(seconds)

    def settle(self, seconds: float) -> None:
        """Wait for all work that has an end, and for the work that follows from it."""
        release_new_work()
        deadline = time.monotonic() + seconds
        self.deliver()
        while self._threads and time.monotonic() < deadline:
            self._threads[0].join(deadline - time.monotonic())
            self._threads = [thread for thread in self._threads if thread.is_alive()]
            self.deliver()


def hold_new_work() -> None:
    """The frame that answers a key is the dearest, so work that the key starts waits for it."""
    _go_ahead.clear()


def release_new_work() -> None:
    _go_ahead.set()


def _spawn(target: Callable[[], None]) -> threading.Thread:
    def run() -> None:
        _go_ahead.wait(_LONGEST_HOLD)
        target()

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    return thread


def _raise(error: Exception) -> None:
    """A bug in a thread is raised again in the frame loop, where it is logged and shown."""
    raise error
