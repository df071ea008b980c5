"""How long a frame may spend on pictures that can be finished in the next."""

import math
import time


class Budget:
    def __init__(self, seconds: float = math.inf) -> None:
        self._seconds = seconds
        self._deadline: float | None = None
        self.ran_out = False
        """Whether something was left rough, so that another frame is needed."""

    def allows_more(self) -> bool:
        """The time counts from the first call, which is always allowed, so that all work ends."""
        if self._deadline is None:
            self._deadline = time.perf_counter() + self._seconds
        elif time.perf_counter() >= self._deadline:
            self.ran_out = True
        return not self.ran_out
