"""Runs in the browser, and answers the requests that js/worker.js brings."""

import json
import time
from collections.abc import Callable
from importlib import import_module
from typing import Any

from svm_engine import PastLimit, supervised

from ...page import Page
from ...page.attachments import attach
from ...page.budget import Stopwatch, Task, Worker, check_view_time
from ...scene import SceneError
from ...service.answer import answer, file_for

ASKING_INTERVAL = 0.015  # seconds between two looks at whether the tab still waits
LONGEST_TRY = 1.0  # seconds for which an edit's answer waits for one result

time.thread_time = time.monotonic  # The browser has no such clock, and this is its only thread.


class Cancelled(BaseException):
    """The tab has moved on. This is no Exception, so that the work's own handlers let it pass."""


class OneThread(Worker):
    """Work cannot pause here. An edit's answer gives up on it, and a patient request ends it."""

    def __init__(self, patient: bool) -> None:
        self.patient = patient

    def run(self, task: Task, wait: float) -> Any:
        return task.finish() if self.patient else task.attempt(min(wait, LONGEST_TRY))


class Supervisor:
    def __init__(self, still_wanted: Callable[[], bool]) -> None:
        self.still_wanted, self.watch, self.asked_at = still_wanted, Stopwatch(), 0.0

    def __call__(self) -> None:
        check_view_time(self.watch.read())
        if self.watch.seconds - self.asked_at > ASKING_INTERVAL:
            if not self.still_wanted():
                raise Cancelled
            self.asked_at = self.watch.read()


def load_page(name: str) -> Page:
    return import_module(f"pages.{name}").PAGE


def keep_file(key: str, content: Any) -> None:
    """`content` is an ArrayBuffer of JavaScript's."""
    attach(key, content.to_bytes())


def respond(path: str, body: str, still_wanted: Callable[[], bool]) -> dict[str, Any]:
    """Return the content of the answer, the reason for refusing, or nothing if nobody waits."""
    verb, name = path.split("/")
    page, request = load_page(name), json.loads(body) | {"folders": True}
    try:
        with supervised(Supervisor(still_wanted)):
            if verb == "view":
                return {"content": answer(page, request, OneThread(request.get("patient", False)))}
            return vars(file_for(page, request))
    except (SceneError, PastLimit) as error:
        return {"refusal": str(error)}
    except Cancelled:
        return {}
