"""The HTTP routes behind the live component: its files, its round trips and its downloads."""

import asyncio
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import orjson
import streamlit as st
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from svm_engine import PastLimit
from svm_explainer.data import MAX_BYTES
from svm_explainer.live.assets import PACKAGE, modules, plotly_script
from svm_explainer.page import Page
from svm_explainer.page.attachments import KEY, attach
from svm_explainer.page.budget import Worker
from svm_explainer.scene import SceneError
from svm_explainer.service.answer import answer, file_for
from svm_explainer.service.jobs import Jobs
from svm_explainer.service.lanes import Lanes
from svm_explainer.service.requests import Malformed, checked, points_in
from svm_explainer.service.visit import Visit
from svm_explainer.ui.style import MATH_FONT

ENTRY = "hosts/streamlit/js/mount.js"
# The routes' address, relative to any page. Only the browser knows the whole path, since a proxy
# may strip a prefix from it.
FOLDER = "live"
MAX_REQUEST_BYTES = 4_000_000  # the largest scene, with the largest scene file to open
CLIENT_CLOSED = 499  # nginx's status for an answer that nobody will read
# Compressing costs the one event loop more time than it saves on a local network.
UNCOMPRESSED = {"Content-Encoding": "identity"}


LANES = Lanes()
JOBS = Jobs(LANES)
# The lanes decide who computes, so there must be a thread for every request that waits in one.
THREADS = ThreadPoolExecutor(256)


def _base_path() -> str:
    """Return the base path with no last slash. st.App does not put it before our routes."""
    return "/".join(["", *filter(None, st.get_option("server.baseUrlPath").split("/"))])


async def _redirect(relative: str, request: Request) -> Response:
    query = request.url.query
    return RedirectResponse(f"{relative}?{query}" if query else relative)


def _slash_redirects(root: str, pages: Sequence[Page]) -> list[BaseRoute]:
    """Mend an address's last slash. Streamlit's own redirects lose a proxy's prefix or https."""
    targets = {f"{root}/{page.name}/": f"../{page.name}" for page in pages}
    if root:
        targets[root] = f"./{root.rpartition('/')[2]}/"
    return [Route(path, partial(_redirect, target)) for path, target in targets.items()]


def _save(page: Page, request: dict[str, Any], worker: Worker) -> Response:
    try:  # A file needs its results now, so they are computed in this thread and not by the worker.
        file = file_for(page, request)
    except (SceneError, PastLimit) as error:
        return PlainTextResponse(str(error), 422)
    headers = UNCOMPRESSED | {"X-Filename": file.filename}
    return Response(file.content, headers=headers, media_type="application/octet-stream")


def _view(page: Page, request: dict[str, Any], worker: Worker) -> Response:
    return Response(
        answer(page, request, worker), headers=UNCOMPRESSED, media_type="application/json"
    )


async def _body(request: Request, kind: str, most_bytes: int, too_large: str) -> bytes:
    # Another site's form can send neither of our types, so it cannot put the server to work.
    if request.headers.get("content-type") != kind:
        raise HTTPException(415, f"The request must be of the type {kind}.")
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > most_bytes:
                raise HTTPException(413, too_large)
    except ClientDisconnect as error:
        raise HTTPException(400, "The request is not complete.") from error
    return bytes(body)


async def _read(request: Request) -> Any:
    too_large = "That is larger than any scene, so it was not opened."
    try:
        return orjson.loads(await _body(request, "application/json", MAX_REQUEST_BYTES, too_large))
    except orjson.JSONDecodeError as error:
        raise HTTPException(400, "The request is not complete JSON.") from error


async def _attach(request: Request) -> Response:
    # The key is in a header, since addresses end up in a proxy's log.
    if not KEY.fullmatch(key := request.headers.get("x-file", "")):
        raise HTTPException(400, "The request does not name its file.")
    too_large = f"The file is larger than the limit of {MAX_BYTES // 2**20} MB."
    attach(key, await _body(request, "application/octet-stream", MAX_BYTES, too_large))
    return Response()


async def _respond(page: Page, download: bool, request: Request) -> Response:
    try:
        asked = checked(page, await _read(request), download)
    except Malformed as error:
        raise HTTPException(400, str(error)) from error
    visit = Visit(LANES, JOBS, urgent=not (download or asked.get("patient")))
    work = partial(_save if download else _view, page, asked)
    # The body has been read, so the only further message is that the visitor has gone.
    gone = asyncio.ensure_future(request.receive())
    gone.add_done_callback(lambda _: visit.cancel())
    try:
        loop = asyncio.get_running_loop()
        response = await loop.run_in_executor(THREADS, visit.serve, points_in(asked), work)
    finally:
        gone.cancel()
    return response or Response(status_code=CLIENT_CLOSED)


def routes(pages: Sequence[Page]) -> list[BaseRoute]:
    async def plotly(request: Request) -> Response:
        headers = UNCOMPRESSED | {"Cache-Control": "max-age=86400"}
        return Response(plotly_script(), headers=headers, media_type="text/javascript")

    async def font(request: Request) -> Response:
        return FileResponse(MATH_FONT, headers={"Cache-Control": "max-age=86400"})

    async def ping(request: Request) -> Response:
        return Response(headers={"Cache-Control": "no-store"})

    root = _base_path()
    base = f"{root}/{FOLDER}"
    return [
        *_slash_redirects(root, pages),
        *(
            Route(f"{base}/{verb}/{page.name}", partial(_respond, page, download), methods=["POST"])
            for page in pages
            for verb, download in (("view", False), ("download", True))
        ),
        Route(f"{base}/attach", _attach, methods=["POST"]),
        Route(f"{base}/ping", ping),
        Route(f"{base}/{MATH_FONT.name}", font),
        Route(f"{base}/plotly.js", plotly),
        Mount(f"{base}/js", _Modules(directory=PACKAGE)),
    ]


class _Modules(StaticFiles):
    """Serves the component's JavaScript, and nothing else of the package."""

    names = frozenset(map(os.path.normpath, modules(ENTRY)))

    def lookup_path(self, path: str) -> tuple[str, os.stat_result | None]:
        return super().lookup_path(path) if path in self.names else ("", None)

    def file_response(self, *arguments: Any, **named: Any) -> Response:
        response = super().file_response(*arguments, **named)
        response.headers["Cache-Control"] = "no-cache"  # never mix two releases' modules
        return response
