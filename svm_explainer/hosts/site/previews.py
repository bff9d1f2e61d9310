"""The views that are built ahead, so that a visitor can read and drag c while Python loads."""

from collections.abc import Sequence
from typing import Any

import orjson

from ...course.frame import framed
from ...course.text import outline
from ...live import el
from ...live.wire import encode
from ...page import Page, State
from ...service.answer import OPENING, answer
from ...ui.layout import blank

HOME_ADDRESS = "https://home.invalid/"  # js/previews.js puts the real one in its place
STARTING = "Python is starting in your browser. This picture will be here in a few seconds."


def _finished_view(page: Page, link: str) -> tuple[bytes, str]:
    """Return the answer to a link with all its slow work done, and that link as we write it."""
    edit = {"operation": "open_link", "link": link} if link else None
    request = {"edit": edit, "patient": True, "address": HOME_ADDRESS, "folders": True}
    while True:
        content = answer(page, request)
        reply = orjson.loads(content)["message"]
        if not reply["waiting"]:
            return content, reply["link"]


def _waiting_view(page: Page) -> bytes:
    state = State.of(page, page.arrive(OPENING), address=HOME_ADDRESS, folders=True, waiting=1)
    return encode(framed(state, el("main.stage", blank(STARTING))))


def previews(pages: Sequence[Page]) -> tuple[dict[str, bytes], dict[str, Any]]:
    """Return the files, and for each page the file that each of its opening links leads to."""
    files, index = {}, {}
    for page in pages:
        lesson, links = outline().get(page.name), dict[str, str]()
        for number, link in enumerate([f"step={s.name}" for s in lesson.steps] if lesson else [""]):
            name = f"views/{page.name}-{number}.json"
            files[name], written = _finished_view(page, link)
            links |= {link: name, written: name}
            links.setdefault("", name)
        files[waiting := f"views/{page.name}-waiting.json"] = _waiting_view(page)
        index[page.name] = {
            "title": page.title,
            "lesson": bool(lesson),
            "links": links,
            "waiting": waiting,
        }
    return files, index
