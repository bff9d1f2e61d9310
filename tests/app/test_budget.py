"""Slow work comes in pieces, stops when nobody waits, and gives way past its limit."""

import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import orjson
import pytest

from svm_engine import PastLimit
from svm_engine.checkpoints import checkpoint
from svm_explainer.figures import optimum
from svm_explainer.page import budget, state
from svm_explainer.page.budget import Task
from svm_explainer.page.cache import MISSING, recall
from svm_explainer.service import jobs, lanes
from svm_explainer.service.answer import answer
from svm_explainer.service.jobs import Jobs
from svm_explainer.service.lanes import Lane, Lanes
from svm_explainer.service.visit import Visit
from tests.app.visitor import BY_NAME, Visitor

LONG = 60  # seconds; only a broken test waits for this long


class Endless:
    """Work that goes on until it is told to finish, and counts its pieces."""

    def __init__(self):
        self.pieces = self.starts = 0
        self.finish, self.ended = threading.Event(), threading.Event()
        self.task = Task(uuid.uuid4().bytes, self)

    def __call__(self, worker=None):
        self.starts += 1
        try:
            while not self.finish.wait(0.001):
                checkpoint()
                self.pieces += 1
            return "result"
        finally:
            self.ended.set()

    def is_running(self):
        before = self.pieces
        time.sleep(0.1)
        return self.pieces > before


def eventually(condition):
    deadline = time.monotonic() + LONG
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


@pytest.fixture
def server():
    """Return a maker of visits that share one set of lanes and jobs."""
    shared = Lanes()
    running = Jobs(shared)
    return lambda urgent=True: Visit(shared, running, urgent)


@pytest.fixture
def threads():
    with ThreadPoolExecutor(8) as pool:
        yield pool


def ask(server, work, wait=0.05):
    return server(urgent=False).serve(5000, lambda worker: worker.run(work.task, wait))


def test_a_job_pauses_when_nobody_asks_and_goes_on_where_it_was(server):
    work = Endless()
    eventually(lambda: ask(server, work) is MISSING and work.pieces)
    eventually(lambda: not work.is_running())
    paused_at = work.pieces
    eventually(lambda: ask(server, work) is MISSING and work.pieces > paused_at)
    work.finish.set()
    assert ask(server, work, LONG) == recall(work.task.key) == "result"
    assert work.starts == 1


def test_a_job_that_nobody_comes_back_for_is_dropped_and_can_begin_again(server, monkeypatch):
    monkeypatch.setattr(jobs, "KEPT_FOR", 0.4)
    work = Endless()
    eventually(lambda: ask(server, work) is MISSING and work.pieces)
    assert work.ended.wait(LONG) and recall(work.task.key) is MISSING
    work.finish.set()
    eventually(lambda: ask(server, work) == "result")


def test_abandoned_jobs_make_room_for_a_wanted_one(server, monkeypatch):
    monkeypatch.setattr(jobs, "KEPT_FOR", 10 * LONG)
    abandoned, wanted = [Endless() for _ in range(6)], Endless()
    assert all(ask(server, work) is MISSING for work in abandoned)
    wanted.finish.set()
    assert ask(server, wanted, LONG) == "result"
    monkeypatch.setattr(jobs, "KEPT_FOR", 0)


def test_a_jobs_error_reaches_the_request(server):
    def fail():
        raise PastLimit("too large")

    with pytest.raises(PastLimit, match="too large"):
        server().serve(5000, lambda worker: worker.run(Task(b"fails", fail), LONG))


def test_a_request_stops_when_its_visitor_has_gone(server, threads):
    work, visit = Endless(), server()
    reply = threads.submit(visit.serve, 5000, work)
    eventually(work.is_running)
    visit.cancel()
    assert reply.result(LONG) is None


@pytest.mark.parametrize(("longest_pause", "goes_on"), [(LONG, False), (0.02, True)])
def test_heavy_work_pauses_for_a_click_but_not_for_ever(
    server, threads, monkeypatch, longest_pause, goes_on
):
    monkeypatch.setattr(lanes, "LONGEST_PAUSE", longest_pause)
    monkeypatch.setattr(lanes, "LONGEST_SILENCE", LONG)
    work = Endless()
    threads.submit(server().serve, 5000, work)
    eventually(work.is_running)

    def click(worker):
        eventually(lambda: work.is_running() == goes_on)
        eventually(lambda: work.is_running() == goes_on)
        return "answered"

    try:
        assert server().serve(40, click) == "answered"
        eventually(work.is_running)
    finally:
        work.finish.set()


def test_a_long_queue_of_slow_work_pauses_for_clicks_too(monkeypatch):
    monkeypatch.setattr(lanes, "time", SimpleNamespace(monotonic=lambda: now))
    shared, now = Lanes(), 100.0
    kinds = Lane.CLICKS, Lane.SMALL, Lane.SMALL
    click, first, second = (lanes.Turn(shared, lane, lambda turn: None) for lane in kinds)
    shared.enter(first)
    shared.enter(click)
    second.since = now - 10 * lanes.LONGEST_PAUSE
    shared._queued[Lane.SMALL].append(second)
    shared.leave(first)
    assert not second.seated.is_set()
    now += 2 * lanes.LONGEST_PAUSE
    shared._fill_seats()
    assert second.seated.is_set()


def test_clicks_that_turn_out_slow_leave_the_click_lane(server, threads, monkeypatch):
    monkeypatch.setattr(lanes, "LONGEST_CLICK", 0.0)
    slow = [Endless() for _ in range(3)]
    for work in slow:
        threads.submit(server().serve, 40, work)
    try:
        eventually(lambda: all(work.starts for work in slow))
        assert threads.submit(server().serve, 40, lambda worker: "answered").result(LONG)
    finally:
        for work in slow:
            work.finish.set()


def test_a_thread_that_is_blocked_does_not_hold_its_lane(server, threads, monkeypatch):
    monkeypatch.setattr(lanes, "LONGEST_SILENCE", 0.1)
    seated, released = threading.Event(), threading.Event()
    blocked = threads.submit(server().serve, 5000, lambda _: seated.set() or released.wait(LONG))
    seated.wait(LONG)
    server().serve(5000, lambda _: released.set())
    assert blocked.result() is True


def test_one_visitors_solve_does_not_hold_up_anothers(server, threads, monkeypatch):
    work, solve = Endless(), state.solve

    def slow_if_large(problem, warm_start):
        if problem.n > 1000:
            work()
        return solve(problem)

    def visit(link):
        return server().serve(
            0, lambda worker: answer(BY_NAME["playground"], opening(link), worker)
        )

    monkeypatch.setattr(state, "solve", slow_if_large)
    monkeypatch.setattr(state, "SOLUTION_WAIT", 10 * LONG)
    heavy = threads.submit(visit, "n=2000")
    try:
        eventually(work.is_running)
        assert b"Certified optimal" in threads.submit(visit, "n=40").result(LONG)
        assert not heavy.done()
    finally:
        work.finish.set()


def opening(link):
    return {"edit": {"operation": "open_link", "link": link}}


@pytest.mark.parametrize(
    ("before", "link", "lane"), [(0, "n=5000", Lane.LARGE), (5000, "n=40", Lane.CLICKS)]
)
def test_the_lane_is_that_of_the_scene_after_the_edit(server, before, link, lane):
    def work(visit):
        answer(BY_NAME["playground"], opening(link) | {"skipView": True}, visit)
        return visit._turn.lane

    assert server().serve(before, work) is lane


def test_a_long_solve_shows_an_estimate_and_its_progress_and_then_the_optimum(server, monkeypatch):
    monkeypatch.setattr(state, "SOLUTION_WAIT", 0.0)
    request = opening("n=2500&kernel=rbf&gamma=30&c=1e6&seed=771")

    def reply():
        return server().serve(0, lambda worker: answer(BY_NAME["playground"], request, worker))

    first = reply()
    assert orjson.loads(first)["message"]["waiting"]
    assert b"rough estimate" in first and b"of at most 15 seconds" in first
    assert b"64-bit" not in first and b"Certified optimal" not in first
    eventually(lambda: b"Certified optimal" in reply())
    assert b"rough estimate" not in reply()


def test_a_solve_past_the_limit_gives_way_to_an_estimate(monkeypatch):
    monkeypatch.setattr(budget, "RESULT_LIMIT", 0.0)
    visitor = Visitor("/?kernel=rbf&c=1e4&seed=772").wait()
    assert visitor.says("so this is a rough estimate. It is quicker with fewer points")
    assert not visitor.says("Certified optimal") and not visitor.says("data-failed")


def test_a_path_past_the_limit_gives_way_to_round_trips(monkeypatch):
    def burn(*arguments, **limits):
        while True:
            checkpoint()

    visitor = Visitor("/?seed=773")
    monkeypatch.setattr(budget, "RESULT_LIMIT", 0.5)
    monkeypatch.setattr(optimum, "solve_path", burn)
    assert visitor.wait().says(optimum.NO_PATH) and visitor.says("Certified optimal")
    assert not visitor.edit("set", c=20).wait().says("data-failed")


def test_many_results_together_have_a_limit_too(monkeypatch):
    monkeypatch.setattr(budget, "NOTABLE_COST", 0.0)
    monkeypatch.setattr(budget, "VIEW_LIMIT", 1e-9)
    visitor = Visitor("/choosing_c?example=moons&kernel=rbf&step=5&seed=774").wait()
    assert visitor.says(state.LEFT_OUT) and b'"keep":true' not in visitor.raw
