"""Answers the requests of a widget's frames, and keeps the scene that they last agreed on."""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import orjson

from svm_engine import PastLimit

from ...data import Table
from ...page import Page
from ...page.attachments import attach
from ...page.budget import Worker
from ...scene import SceneError, Workspace
from ...service.answer import answer, file_for
from ...service.jobs import Jobs
from ...service.lanes import Lanes
from ...service.requests import checked, points_in
from ...service.visit import Visit
from .pages import page_named

log = logging.getLogger(__name__)
# A widget has no address of its own, so Share points to the app until the user names a site.
APP_ADDRESS = "http://localhost:8501/"
LANES = Lanes()
JOBS = Jobs(LANES)
THREADS = ThreadPoolExecutor(16)

Heading = dict[str, Any]
Result = tuple[Heading, Sequence[bytes]]


class Exchange:
    def __init__(self, workspace: Workspace, tables: dict[str, Table]) -> None:
        self.document = orjson.dumps(workspace.to_json(), option=orjson.OPT_SERIALIZE_NUMPY)
        self.files: dict[str, Table | bytes] = dict(tables)
        self._visits: dict[str, Visit] = {}

    def workspace(self) -> Workspace:
        self._attach_files()
        return Workspace.from_json(orjson.loads(self.document))

    def add_to_file(self, key: str, start: int, piece: bytes) -> None:
        """Keep the student's file, which a reloaded browser no longer has."""
        earlier = self.files.get(key)
        self.files[key] = earlier[:start] + piece if isinstance(earlier, bytes) else piece

    def cancel(self, name: str) -> None:
        if visit := self._visits.get(name):
            visit.cancel()

    def serve(self, question: Heading, body: bytes, reply: Callable[[Result], None]) -> None:
        """Answer an edit at once, so that the next cell sees it, and slow work in a thread."""
        page, download = page_named(question["page"]), question["kind"] == "download"
        request = checked(page, orjson.loads(body), download) | {"address": APP_ADDRESS}
        urgent = not (download or request.get("patient"))
        visit = self._visits[question["id"]] = Visit(LANES, JOBS, urgent)
        work = partial(_file if download else self._view, page, request)
        self._attach_files()

        def run() -> None:
            try:
                result = visit.serve(points_in(request), work) or ({}, [])
            except Exception as error:
                result = fault(error)
            del self._visits[question["id"]]
            reply(result)

        if urgent:
            run()
        else:
            THREADS.submit(run)

    def _view(self, page: Page, request: dict[str, Any], worker: Worker) -> Result:
        content, changed = answer(page, request, worker), False
        is_final = not (request.get("held") or request.get("patient"))
        if is_final and (scene := orjson.loads(content)["message"].get("scene")):
            document = orjson.dumps(scene)
            # A view that only asks to be drawn must not set the widget's other views going.
            changed = document != self.document and (
                "edit" in request or page.name != request["scene"]["page"]
            )
            if changed:
                self.document = document
        return {"changed": changed}, [content]

    def _attach_files(self) -> None:
        """The cache lets go of a file after some minutes, and a notebook may rest for hours."""
        for key, content in list(self.files.items()):
            attach(key, content)


def _file(page: Page, request: dict[str, Any], worker: Worker) -> Result:
    try:
        file = file_for(page, request)
    except (SceneError, PastLimit) as error:
        return {"refusal": str(error)}, []
    return {"filename": file.filename}, [file.content]


def fault(error: Exception) -> Result:
    """Every question gets an answer, or its frame would wait for ever."""
    log.error("A widget's request failed", exc_info=error)
    return {"fault": repr(error)}, []
