"""Shares the processor among threads, so that heavy work never stands in front of a click.

A thread computes only while it has a seat in a lane. At each of the engine's checkpoints, work in
a slow lane gives up its seat if a click is being answered, or if shorter work is waiting.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum, auto

from svm_engine import supervised

from ..page.budget import Stopwatch

LONGEST_CLICK = 0.1  # seconds of processor time, after which a click counts as slow work
LONGEST_PAUSE = 0.25  # seconds; a steady stream of clicks must not stop slow work altogether
LONGEST_SILENCE = 2.0  # seconds without a checkpoint, after which a thread keeps nobody waiting
SLICE = 0.02  # seconds for which work keeps a seat that it has waited for
SHORT_WORK = 0.05  # seconds of processor time; a small scene's path and its picture take less


class Lane(Enum):
    CLICKS = auto()  # an edit of a small scene
    SMALL = auto()  # a small scene's slow work
    LARGE = auto()  # everything about a large scene


SEATS = {Lane.CLICKS: 2, Lane.SMALL: 1, Lane.LARGE: 1}


class Abandoned(BaseException):
    """Nobody waits for this work. It is no Exception, so the work's own handlers let it pass."""


class Lanes:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._seated: dict[Lane, list[Turn]] = {lane: [] for lane in Lane}
        self._queued: dict[Lane, list[Turn]] = {lane: [] for lane in Lane}
        self._last_used = dict.fromkeys(Lane, 0.0)

    @contextmanager
    def turn(self, lane: Lane, check: Callable[["Turn"], None]) -> Iterator["Turn"]:
        """Run a block in a lane. `check` is called often, and may raise to end the block."""
        turn = Turn(self, lane, check)
        try:
            self.enter(turn)
            with supervised(turn.checkpoint):
                yield turn
        finally:
            self.leave(turn)

    def enter(self, turn: "Turn") -> None:
        """Wait for a seat."""
        with self._lock:
            turn.since = began = time.monotonic()
            self._queued[turn.lane].append(turn)
            self._fill_seats()
        while not turn.seated.wait(LONGEST_PAUSE):
            turn.check(turn)
            with self._lock:
                self._fill_seats()
        turn.queued_for += time.monotonic() - began

    def leave(self, turn: "Turn") -> None:
        with self._lock:
            if turn.seated.is_set():
                self._last_used[turn.lane] = time.monotonic()
            for group in (self._seated[turn.lane], self._queued[turn.lane]):
                if turn in group:
                    group.remove(turn)
            turn.seated.clear()
            self._fill_seats()

    def should_give_way(self, turn: "Turn") -> bool:
        if turn.lane is Lane.CLICKS:
            return False
        with self._lock:
            has_had_slice = time.monotonic() - turn.since > SLICE
            if self._taken(Lane.CLICKS):
                return has_had_slice or not turn.overdue
            queued = self._queued[turn.lane]
            return has_had_slice and any(other.rank < turn.rank for other in queued)

    def _taken(self, lane: Lane) -> int:
        """Count the seats in use. A silent thread may be compiling, or waiting for a lock."""
        now = time.monotonic()
        return sum(now - turn.heard < LONGEST_SILENCE for turn in self._seated[lane])

    def _fill_seats(self) -> None:
        now = time.monotonic()
        for lane, queued in self._queued.items():
            while queued and self._taken(lane) < SEATS[lane]:
                behind_clicks = lane is not Lane.CLICKS and self._taken(Lane.CLICKS) > 0
                # The pause is the lane's. In a long queue, someone has always waited that long.
                paused_since = max(queued[0].since, self._last_used[lane])
                if behind_clicks and now - paused_since < LONGEST_PAUSE:
                    break
                turn = min(queued, key=lambda turn: turn.rank)
                turn.since, turn.heard, turn.overdue = now, now, behind_clicks
                queued.remove(turn)
                self._seated[lane].append(turn)
                turn.seated.set()


class Turn:
    """One thread's place in the lanes."""

    def __init__(self, lanes: Lanes, lane: Lane, check: Callable[["Turn"], None]) -> None:
        self.lanes, self.lane, self.check = lanes, lane, check
        self.seated = threading.Event()
        self.since = 0.0  # when it joined the queue, or got its seat
        self.heard = 0.0  # when it got its seat, or last passed a checkpoint
        self.queued_for = 0.0  # seconds in all
        self.overdue = False  # whether it was seated in spite of clicks
        self._watch = Stopwatch()

    @property
    def seconds(self) -> float:
        return self._watch.seconds

    @property
    def rank(self) -> float:
        """The shortest work goes first, but short work is finished before more of it is begun."""
        return self.seconds if self.seconds > SHORT_WORK else -self.seconds

    def checkpoint(self) -> None:
        self._watch.read()
        self.heard = time.monotonic()
        self.check(self)
        if self.lane is Lane.CLICKS and self.seconds > LONGEST_CLICK:
            self.move_to(Lane.SMALL)
        elif self.lanes.should_give_way(self):
            self.move_to(self.lane)

    def move_to(self, lane: Lane) -> None:
        """Give up the seat, and queue for one in this lane."""
        self.lanes.leave(self)
        self.lane = lane
        self.lanes.enter(self)

    @contextmanager
    def idle(self) -> Iterator[None]:
        """Leave the seat to others while this thread only waits."""
        self.lanes.leave(self)
        yield
        self.lanes.enter(self)
