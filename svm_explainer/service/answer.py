"""One round trip: a scene and an edit come in, the next scene and its view go out.

The browser tab owns the scene and the server keeps none, so any replica can answer any request
and a restart loses nothing.
"""

import logging
from dataclasses import replace
from typing import Any

from svm_engine import PastLimit

from ..live.wire import encode
from ..page.page import Page, State
from ..scene import Scene, SceneError, Stroke
from ..scene.document import from_document, to_document
from ..scene.edits import hold_locks, own_formulation
from ..scene.link import parse_query, read_link, write_link
from ..scene.scene import SETTINGS
from ..ui.frame import apology, dress

log = logging.getLogger(__name__)
FRESH_STARTS = ("open_link", "open_file", "load_points")  # no sentence compares these with the past
PATIENCE = 0.12  # seconds of slow work between two pictures of its progress
BRIEF_PATIENCE = 0.008
SMALL_SCENE = 200  # points, on which no single piece of slow work is very slow
OPENING = Scene.opening()
OUR_FAULT = "That did not work, and the fault is ours. Your scene is as it was."


def on_page(page: Page, scene: Scene) -> Scene:
    """Return the scene with the page's options checked, and defaults for the missing ones."""
    given = scene.options.get(page.name, {})
    options = {
        name: kind.parse(name, given[name]) if name in given else kind.default
        for name, kind in page.all_options.items()
    }
    return replace(scene, page=page.name, options=scene.options | {page.name: options})


def open_link(page: Page, link: str) -> Scene:
    query = parse_query(link)
    options = {name: query[name] for name in page.all_options if name in query}
    scene = on_page(page, replace(read_link(query), options={page.name: options}))
    if "step" in options and "v" not in query:
        # A typed link gets its step's set-up, under whatever else it spells out.
        spelled = {name: scene[name] for name in (*options, *query.keys() & SETTINGS.keys())}
        scene = on_page(page, page.go_to_step(scene).set(**spelled))
    return scene


def apply(page: Page, scene: Scene, edit: dict[str, Any]) -> Scene:
    arguments = dict(edit)
    operation = arguments.pop("operation")
    if operation == "open_link":
        try:
            return open_link(page, **arguments)
        except SceneError as error:
            raise SceneError(f"This link could not be opened. {error}") from error
    if "stroke" in arguments:
        arguments["stroke"] = Stroke.from_json(**arguments["stroke"])
    return hold_locks(scene, on_page(page, page.all_edits[operation](scene, **arguments)))


def _stored(page: Page, document: Any) -> Scene:
    scene = from_document(document)
    if scene.page != page.name:
        scene = own_formulation(scene)
    try:
        return on_page(page, scene)
    except SceneError:  # a scene file's options for another page are first read here
        return on_page(page, replace(scene, options=scene.options | {page.name: {}}))


def answer(page: Page, request: dict[str, Any]) -> bytes:
    """Answer a request of js/session.js. Whatever goes wrong, a working page comes back."""
    before = scene = on_page(page, OPENING)
    notice = ""
    try:
        if request.get("scene"):
            before = scene = _stored(page, request["scene"])
        if request.get("edit"):
            scene = apply(page, before, request["edit"])
    except (SceneError, PastLimit) as error:
        notice = str(error)
    except Exception:
        log.exception("An edit failed on the page %s", page.name)
        notice = OUR_FAULT

    reply: dict[str, Any] = {"undoable": scene.model() != before.model()}
    operation = (request.get("edit") or {}).get("operation")
    if operation in FRESH_STARTS:
        before = scene
    if not request.get("held"):
        reply |= {"scene": to_document(scene), "link": write_link(scene, page.all_options)[0]}
    if request.get("skipView") and not notice:
        return encode(reply)

    patience = PATIENCE if request.get("patient") else 0.0
    if operation == "step" and len(scene.points) <= SMALL_SCENE:
        patience = max(patience, BRIEF_PATIENCE)  # its charts are the answer to a new step
    known = set(request.get("known", ()))
    try:
        address = str(request.get("address", ""))
        state = State(page, page.shown(scene), page.shown(before), notice, address, patience)
        view = dress(state, page.view(state))
        return encode(reply | view, known)
    except Exception as error:
        cause = f"{str(error).rstrip('.')}."
        if not isinstance(error, SceneError | PastLimit):
            log.exception("The page %s could not be drawn", page.name)
            cause = "This page cannot draw this scene."
        state = State(page, scene, before)
        return encode(reply | dress(state, apology(state, cause)))
