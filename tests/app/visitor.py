"""A browser tab without the browser: it sends the same requests, and reads the same replies."""

import math
import secrets

import orjson

from pages import PAGES
from svm_explainer.page import State
from svm_explainer.page.attachments import attach
from svm_explainer.scene import Workspace
from svm_explainer.scene.document import from_document
from svm_explainer.service.answer import answer

BY_NAME = {page.name: page for page in PAGES}


class Visitor:
    def __init__(self, address="/"):
        path, _, link = address.partition("?")
        self.page, self.document = BY_NAME[path.strip("/") or "playground"], None
        self.files = {}
        self.edit("open_link", link=link)

    def edit(self, operation, /, **arguments):
        return self.send({"operation": operation, **arguments})

    def upload(self, content, name="table.csv"):
        key = secrets.token_hex(22)
        self.files[key] = content
        return self.edit("read_file", file=key, name=name, size=len(content))

    def stroke(self, *trail, operation="draw", **keys):
        stroke = {"trail": [list(map(float, place)) for place in trail], "pixel": [0.01, 0.01]}
        return self.edit(operation, stroke=stroke | {"reach": 11} | keys)

    def send(self, edit):
        self.request = {"scene": self.document, "edit": edit, "address": "http://class.test/"}
        return self._ask(self.request)

    def wait(self):
        """Ask again until no slow work is left."""
        while self.reply["waiting"]:
            self._ask(self.request | {"patient": True})
        return self

    def _ask(self, request):
        self.raw = answer(self.page, request)
        self.reply = orjson.loads(self.raw)["message"]
        if (key := self.reply.get("needs")) in self.files:
            attach(key, self.files[key])
            return self._ask(request)
        if key:
            return self._ask(request | {"lost": [*request.get("lost", ()), key]})
        self.document = self.reply["scene"]
        return self

    @property
    def scene(self):
        return from_document(self.document)

    def says(self, words):
        return orjson.dumps(words)[1:-1] in self.raw

    def go(self, address):
        """Go to another page in the same tab: by the navigation, or else by a link with a query."""
        path, _, link = address.partition("?")
        self.page = BY_NAME[path.strip("/") or "playground"]
        return self.edit("open_link", link=link) if link else self.send(None)

    @property
    def workspace(self):
        return Workspace.from_json(self.document)

    @property
    def state(self):
        return State.of(self.page, self.workspace, patience=math.inf)

    @property
    def address(self):
        return f"/{self.page.name}?{self.reply['link']}"
