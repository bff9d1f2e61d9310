"""How long slow work may take, and who does it."""

import time
from collections.abc import Callable
from typing import Any, NamedTuple

from svm_engine import PastLimit, supervised

from .cache import MISSING, Failure, recall, store

LARGE_SCENE = 600  # points; beyond this, even a picture or one solve can be slow
RESULT_LIMIT = 15.0  # seconds of processor time for one result
VIEW_LIMIT = 30.0  # once a view's results have taken this long, no further one is begun
LONGEST_PIECE = 1.0  # a longer piece is numba compiling, which says nothing about the scene
NOTABLE_COST = 0.05  # cheaper results are not worth a second entry in the cache


class Cheaper(NamedTuple):
    """What stands in for a result that passed its limit, and how the page explains that."""

    value: Any
    sentence: str


class OutOfTime(BaseException):
    """Ends a piece of work. It is no Exception, so that the work's own handlers let it pass."""


class Stopwatch:
    """Adds up the processor time of one thread, so pauses and other visitors cost it nothing."""

    def __init__(self) -> None:
        self.seconds, self._last = 0.0, time.thread_time()

    def read(self) -> float:
        now = time.thread_time()
        self.seconds += min(now - self._last, LONGEST_PIECE)
        self._last = now
        return self.seconds


class Task:
    """One result that is missing from the cache."""

    def __init__(self, key: bytes, compute: Callable[[], Any]) -> None:
        self.key, self.compute = key, compute

    def attempt(self, seconds: float) -> Any:
        """Compute and store the result. Return MISSING if that takes more than these seconds."""
        watch = Stopwatch()

        def check() -> None:
            if watch.read() > seconds:
                raise OutOfTime

        try:
            with supervised(check):
                value = self.compute()
        except OutOfTime:
            return MISSING
        self._store(value, watch.read())
        return value

    def finish(self) -> Any:
        """Compute and store the result, or TOO_SLOW."""
        value = self.attempt(RESULT_LIMIT)
        if value is MISSING:
            self._store(value := Failure.TOO_SLOW, RESULT_LIMIT)
        return value

    def _store(self, value: Any, seconds: float) -> None:
        store(self.key, value)
        if seconds > NOTABLE_COST:
            store(self.key + b"cost", seconds)


def check_view_time(seconds: float) -> None:
    """End a request that has had more than its time."""
    if seconds > VIEW_LIMIT:
        raise PastLimit(
            f"This would take more than {VIEW_LIMIT:g} seconds on these points. "
            "It is quicker with fewer points, or with a smaller c or γ."
        )


def cost_of(key: bytes) -> float:
    """Return the seconds that a cached result took."""
    seconds = recall(key + b"cost")
    return 0.0 if seconds is MISSING else seconds


class Worker:
    """Does one request's work on the spot. A server's subclass shares out the processor."""

    def expect(self, points: int) -> None:
        """Hear how large the scene is, now that its edit has been made."""

    def run(self, task: Task, wait: float) -> Any:
        """Return the task's result, or MISSING if it still runs after about `wait` seconds."""
        return task.finish()

    def now(self) -> float:
        """Return the seconds on a clock that stands still while other visitors go first."""
        return time.monotonic()

    def progress(self, key: bytes) -> float:
        """Return the seconds that a running task has had."""
        return 0.0
