"""One request's share of a server that many visitors use at once."""

import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar

from ..page.budget import LARGE_SCENE, Task, Worker, check_view_time
from ..page.cache import MISSING
from .jobs import Jobs
from .lanes import Abandoned, Lane, Lanes, Turn

FIRST_TRY = 0.03  # seconds; most results are ready by then, and need no thread of their own

Result = TypeVar("Result")


class Visit(Worker):
    def __init__(self, lanes: Lanes, jobs: Jobs, urgent: bool) -> None:
        """An urgent request answers an edit. The others ask for slow work or for a file."""
        self._lanes, self._jobs, self._urgent = lanes, jobs, urgent
        self._cancelled = threading.Event()

    def serve(self, points: int, work: Callable[[Worker], Result]) -> Result | None:
        """Do the work in this thread. `points` counts those that came with the request."""
        try:
            with self._lanes.turn(self._lane_for(points), self._check) as self._turn:
                self._check(self._turn)
                return work(self)
        except Abandoned:
            return None

    def cancel(self) -> None:
        """Stop at the next checkpoint, because the visitor has gone. Any thread may call this."""
        self._cancelled.set()

    def expect(self, points: int) -> None:
        if (lane := self._lane_for(points)) is not self._turn.lane:
            self._turn.move_to(lane)

    def run(self, task: Task, wait: float) -> Any:
        lane = Lane.LARGE if self._turn.lane is Lane.LARGE else Lane.SMALL
        if lane is Lane.SMALL and not self._jobs.get(task.key):
            value = task.attempt(FIRST_TRY)
            if value is not MISSING:
                return value
        with self._turn.idle():
            value = self._jobs.wait_for(task, lane, wait)
        self._check(self._turn)
        return value

    def now(self) -> float:
        return time.monotonic() - self._turn.queued_for

    def progress(self, key: bytes) -> float:
        job = self._jobs.get(key)
        return job.seconds if job else 0.0

    def _lane_for(self, points: int) -> Lane:
        if points > LARGE_SCENE:
            return Lane.LARGE
        return Lane.CLICKS if self._urgent else Lane.SMALL

    def _check(self, turn: Turn) -> None:
        if self._cancelled.is_set():
            raise Abandoned
        check_view_time(turn.seconds)
