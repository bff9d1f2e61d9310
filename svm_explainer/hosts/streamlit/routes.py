"""The HTTP routes behind the live component: its files, its round trips and its downloads."""

import asyncio
import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import orjson
import streamlit as st
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from svm_engine import PastLimit
from svm_explainer.export import exported
from svm_explainer.live.assets import PACKAGE, modules, plotly_script
from svm_explainer.page import Page, State
from svm_explainer.scene import SceneError
from svm_explainer.service.answer import answer, workspace_on
from svm_explainer.ui.style import MATH_FONT

ENTRY = "hosts/streamlit/js/mount.js"
MAX_REQUEST_BYTES = 4_000_000  # the largest scene, with the largest scene file to open
LARGE_SCENE = 600  # points
# Compressing costs the one event loop more time than it saves on a local network.
UNCOMPRESSED = {"Content-Encoding": "identity"}


def _give_way() -> None:
    """Let other visitors have the cores first. Only Linux gives a thread a priority of its own."""
    if sys.platform == "linux":
        os.nice(10)


# Slow work and large scenes queue apart, so that neither stands in front of a click.
LANES = {
    (large, patient): ThreadPoolExecutor(1, initializer=_give_way)
    if large
    else ThreadPoolExecutor(2)
    for large in (False, True)
    for patient in (False, True)
}


def base_path() -> str:
    """Return where the component's routes live. st.App leaves the base path to us."""
    return "/".join(["", *filter(None, st.get_option("server.baseUrlPath").split("/")), "live"])


def _save(page: Page, request: dict[str, Any]) -> Response:
    try:
        state = State.of(page, workspace_on(page, request["scene"]))
        file = exported(state, request["download"])
    except (SceneError, PastLimit) as error:
        return PlainTextResponse(str(error), 422)
    headers = UNCOMPRESSED | {"X-Filename": file.filename}
    return Response(file.content, headers=headers, media_type="application/octet-stream")


def _view(page: Page, request: dict[str, Any]) -> Response:
    return Response(answer(page, request), headers=UNCOMPRESSED, media_type="application/json")


async def _read(request: Request) -> dict[str, Any]:
    # Another site's form cannot send this type, so it cannot put the solver to work.
    if request.headers.get("content-type") != "application/json":
        raise HTTPException(415, "The request must be JSON.")
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_REQUEST_BYTES:
            raise HTTPException(413, "That is larger than any scene, so it was not opened.")
    try:
        return dict(orjson.loads(body))
    except (ValueError, TypeError) as error:
        raise HTTPException(400, "The request is not a JSON object.") from error


def routes(pages: Sequence[Page]) -> list[BaseRoute]:
    def endpoint(page: Page, work: Callable[[Page, dict[str, Any]], Response]) -> Any:
        async def respond(request: Request) -> Response:
            asked = await _read(request)
            large = len((asked.get("scene") or {}).get("points", ())) > LARGE_SCENE
            lane = LANES[large, bool(asked.get("patient")) or work is _save]
            return await asyncio.get_running_loop().run_in_executor(lane, work, page, asked)

        return respond

    async def plotly(request: Request) -> Response:
        headers = UNCOMPRESSED | {"Cache-Control": "max-age=86400"}
        return Response(plotly_script(), headers=headers, media_type="text/javascript")

    async def font(request: Request) -> Response:
        return FileResponse(MATH_FONT, headers={"Cache-Control": "max-age=86400"})

    async def ping(request: Request) -> Response:
        return Response(headers={"Cache-Control": "no-store"})

    base = base_path()
    return [
        *(
            Route(f"{base}/{verb}/{page.name}", endpoint(page, work), methods=["POST"])
            for page in pages
            for verb, work in (("view", _view), ("download", _save))
        ),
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
