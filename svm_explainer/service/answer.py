"""One round trip: a workspace and an edit come in, the next workspace and its view go out.

The browser tab owns the workspace and the server keeps none, so any replica can answer any request
and a restart loses nothing.
"""

import logging
from dataclasses import replace
from typing import Any

from svm_engine import PastLimit

from ..common import quote
from ..course.frame import framed
from ..course.navigation import OTHER_PAGES, TEACHERS_PAGES
from ..course.text import outline
from ..export import exported
from ..live.wire import encode
from ..page import HOME, Download, Page, State
from ..page.attachments import NotAttached
from ..page.budget import LARGE_SCENE, Worker
from ..scene import Scene, SceneError, Stroke, Workspace
from ..scene.query import parse_query
from ..scene.workspace import MINE
from ..ui.layout import failure
from ..ui.site_address import SET_SITE, site_address

log = logging.getLogger(__name__)
# After these edits the picture is a new one, and no sentence compares it with the last.
FRESH_STARTS = ("open_link", "open_file", "read_file", "overrule", "step", "show")
PATIENCE = 0.12  # seconds of slow work between two pictures of its progress
LONG_PATIENCE = 0.6  # the same for a large scene, whose pictures cost more
BRIEF_PATIENCE = 0.008
SMALL_SCENE = 200  # points, on which no single piece of slow work is very slow
ON_THE_SPOT = Worker()
OPENING = Workspace.of(Scene.opening())
FILE_LOST = "This browser no longer has your file, so choose it again. The rest is as it was."
OUR_FAULT = "That did not work, and the fault is ours. Your scene is as it was."


def workspace_on(page: Page, document: Any) -> Workspace:
    """Return what the tab holds, on this page."""
    if not document:
        return page.arrive(OPENING)
    workspace = Workspace.from_json(document)
    if workspace.scene.page != page.name:
        return page.arrive(replace(workspace, scene=workspace.scene.set(panel="none")))
    return replace(workspace, scene=page.checked(workspace.scene))


def _open_link(page: Page, workspace: Workspace, link: str) -> tuple[Workspace, str]:
    try:
        query = parse_query(link)
        opened = page.open_link(workspace, query)
    except SceneError as error:
        raise SceneError(f"This link could not be opened. {error}") from error
    unknown = [quote(name) for name in query if name not in page.link_names]
    if not unknown:
        return opened, ""
    return opened, f"This page has no setting called {' or '.join(unknown[:3])}, so it is ignored."


def apply(page: Page, workspace: Workspace, edit: dict[str, Any]) -> tuple[Workspace, str]:
    """Return the workspace after an edit, and what the user should be told about it."""
    arguments = dict(edit)
    operation = arguments.pop("operation")
    if operation == "open_link":
        return _open_link(page, workspace, **arguments)
    if "stroke" in arguments:
        arguments["stroke"] = Stroke.from_json(**arguments["stroke"])
    return page.apply(workspace, operation, arguments), ""


def _undoable(page: Page, before: Workspace, after: Workspace) -> bool:
    if after.source == MINE:
        return after.own.model() != before.own.model()
    same_history = page.history_name(before) == page.history_name(after)
    return same_history and after.scene.model() != before.scene.model()


def _home_address(page: Page, address: str) -> str:
    """Return the home page's address, given this page's. A prefix may be named like a page."""
    folder = address.rpartition("/")[0]  # a static site has a folder for each page, the app none
    if page.name != HOME and not address.endswith(f"/{page.name}"):
        folder = folder.removesuffix(f"/{page.name}")
    return f"{folder}/"


def answer(page: Page, request: dict[str, Any], worker: Worker = ON_THE_SPOT) -> bytes:
    """Answer a request of js/session.js, or ask for a file that the answer needs."""
    try:
        return _answer(page, request, worker)
    except NotAttached as missing:
        return encode({"needs": missing.key})


def _answer(page: Page, request: dict[str, Any], worker: Worker) -> bytes:
    """Whatever goes wrong, a working page comes back."""
    before = after = None
    notice, weight = "", 0
    edit, lost = request.get("edit") or {}, request.get("lost", ())
    operation = edit.get("operation")
    site = request.get("site", "")  # the browser keeps it apart, so no link or file can hold it
    try:
        before = workspace_on(page, request.get("scene")).without_uploads(lost)
        if weight := page.weight(before, edit):
            worker.expect(weight)
        if operation == SET_SITE:
            pages = {*outline(), *OTHER_PAGES, *TEACHERS_PAGES}
            site = site_address(str(edit.get("value", "")), pages)
        elif edit and edit.get("file") not in lost:
            after, notice = apply(page, before, edit)
    except (SceneError, PastLimit) as error:
        notice = str(error)
    except Exception:
        log.exception("An edit failed on the page %s", page.name)
        notice = OUR_FAULT
    before = before or page.arrive(OPENING)
    after = page.with_usable_tool((after or before).without_uploads(lost))
    notice = notice or (FILE_LOST if lost else "")
    points = max(len(after.scene.points), len(after.own.points), weight)
    worker.expect(points)

    reply: dict[str, Any] = {
        "undoable": _undoable(page, before, after),
        "history": page.history_name(after),
    }
    if operation == SET_SITE:
        reply["site"] = site
    if operation in FRESH_STARTS:
        before = after
    if not request.get("held"):
        reply |= {"scene": after.to_json(), "link": page.link(after)[0]}
        reply["bookmark"] = page.bookmark(after)
    if request.get("skipView") and not notice:
        return encode(reply)

    patience = 0.0
    if request.get("patient"):
        patience = LONG_PATIENCE if points > LARGE_SCENE else PATIENCE
    if operation == "step" and len(after.scene.points) <= SMALL_SCENE:
        patience = max(patience, BRIEF_PATIENCE)  # its charts are the answer to a new step
    known = set(request.get("known", ()))
    address = _home_address(page, request.get("address", "/"))
    host = {"address": address, "site": site, "folders": request.get("folders", False)}
    try:
        scene, earlier = page.shown(after.scene), page.shown(before.scene)
        state = State(page, after, scene, earlier, notice, patience=patience, worker=worker, **host)
        return encode(reply | framed(state, page.view(state)), known)
    except Exception as error:
        cause = f"{str(error).rstrip('.')}."
        if not isinstance(error, SceneError | PastLimit):
            log.exception("The page %s could not be drawn", page.name)
            cause = "This page cannot draw this scene."
        state = State(page, after, after.scene, before.scene, **host)
        return encode(reply | framed(state, failure(state, cause)))


def file_for(page: Page, request: dict[str, Any]) -> Download:
    """Answer a request for a download. The message of a SceneError or PastLimit says why not."""
    try:
        return exported(State.of(page, workspace_on(page, request["scene"])), request["download"])
    except NotAttached as missing:  # The tab has just asked for the view, so this is rare.
        raise SceneError("The server had let go of your table. Please try again.") from missing
