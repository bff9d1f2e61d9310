"""Slow results that take longer than one request. Each runs only while somebody asks for it."""

import math
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from typing import Any

from ..page.budget import Task
from ..page.cache import MISSING
from .lanes import Abandoned, Lane, Lanes, Turn

RUNS_ON = 0.3  # seconds for which a job goes on unasked, while the browser draws and asks again
KEPT_FOR = 10.0  # seconds after which a paused job is dropped; a slow browser is back by then
NAP = 0.05  # seconds between a paused job's looks at the clock
# Further jobs queue. A large one can hold half a gigabyte, even while it is paused.
MOST_JOBS = {Lane.SMALL: 16, Lane.LARGE: 4}


@dataclass(eq=False)
class Job:
    task: Task
    lane: Lane
    wanted_until: float = -math.inf
    seconds: float = 0.0  # of processor time so far
    future: Future[Any] = field(default_factory=Future)

    @property
    def unwanted_for(self) -> float:
        return time.monotonic() - self.wanted_until


class Jobs:
    """The jobs of all visitors. Those who ask for the same result share one job."""

    def __init__(self, lanes: Lanes) -> None:
        self._lanes, self._lock = lanes, threading.Lock()
        self._jobs: dict[bytes, Job] = {}
        self._threads = {lane: ThreadPoolExecutor(most) for lane, most in MOST_JOBS.items()}

    def get(self, key: bytes) -> Job | None:
        with self._lock:
            return self._jobs.get(key)

    def wait_for(self, task: Task, lane: Lane, seconds: float) -> Any:
        """Start or resume the task's job. Return its result, or MISSING after these seconds."""
        with self._lock:
            self._forget_finished()
            job = self._jobs.get(task.key) or Job(task, lane)
            job.wanted_until = max(job.wanted_until, time.monotonic() + seconds)
            if task.key not in self._jobs:
                self._jobs[task.key] = job
                job.future = self._threads[lane].submit(self._run, job)
        if not wait([job.future], seconds).done:
            return MISSING
        with self._lock:
            self._jobs.pop(task.key, None)
        return job.future.result()  # or raises what the task raised

    def _forget_finished(self) -> None:
        """Drop finished jobs, whose results are in the cache. An error waits to be collected."""
        for key, job in list(self._jobs.items()):
            if job.future.done() and (job.unwanted_for > KEPT_FOR or _was_abandoned(job)):
                del self._jobs[key]

    def _run(self, job: Job) -> Any:
        try:
            with self._lanes.turn(job.lane, lambda turn: self._check(job, turn)):
                return job.task.finish()
        except Abandoned:
            return MISSING

    def _check(self, job: Job, turn: Turn) -> None:
        job.seconds = turn.seconds
        if job.unwanted_for <= RUNS_ON:
            return
        with turn.idle():
            while job.unwanted_for > RUNS_ON:
                if job.unwanted_for > KEPT_FOR or self._is_crowded(job.lane) or _is_exiting():
                    raise Abandoned
                time.sleep(NAP)

    def _is_crowded(self, lane: Lane) -> bool:
        with self._lock:
            unfinished = sum(j.lane is lane and not j.future.done() for j in self._jobs.values())
        return unfinished > MOST_JOBS[lane]


def _was_abandoned(job: Job) -> bool:
    return job.future.exception() is None and job.future.result() is MISSING


def _is_exiting() -> bool:
    return not threading.main_thread().is_alive()
