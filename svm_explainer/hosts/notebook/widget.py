"""`show`, and the widget that it returns."""

import secrets
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from IPython.display import display, update_display
from numpy.typing import NDArray

import svm_engine
from svm_engine import Matrix, Solution

from ...page import State
from ...scene import Integer
from .exchange import Exchange, Heading, Result, fault
from .frame import assets, release
from .given import Given
from .opening import opened
from .pages import page_named
from .picture import saved_picture
from .shown import pairwise_solutions, shown_rows

HEIGHT = Integer(640, 300, 4000)  # pixels
PAINTER = ThreadPoolExecutor(1)  # so that no click waits for a saved picture


def show(
    X: Any = None,
    y: Any = None,
    *,
    page: str | None = None,
    height: int = 640,
    **settings: Any,
) -> "Explainer":
    """Return a live page on these points, for a notebook's cell.

    X has a row for each point and y has their labels: arrays, lists or data frames. Without them
    the page opens on its own example. `page="margin", step="hinge"` shows a lesson. The other
    settings are those of a link, such as `kernel="rbf"`, `gamma=0.5`, `c=100` or `C=1`,
    `margin="hard"` and `bias=False`. `height` is in pixels.

    The widget's `X`, `y` and `solution` follow what is done in it.
    """
    given = None if X is None and y is None else Given.of(X, y)
    pixels = HEIGHT.parse("height", height)
    _load_solvers()
    return Explainer(Exchange(*opened(given, page, settings)), given, pixels)


@cache
def _load_solvers() -> None:
    """The first picture does not wait for numba, which takes a while on a new installation."""
    svm_engine.defer_compilation()
    load = partial(svm_engine.compile_all, in_subprocess=True)
    threading.Thread(target=load, daemon=True).start()


class Explainer(anywidget.AnyWidget):
    """A live page. `edits` counts its changes, so `observe(function, "edits")` follows them."""

    _esm = (Path(__file__).parent / "js" / "widget.js").read_text("utf-8")
    edits = traitlets.Int(0)

    def __init__(self, exchange: Exchange, given: Given | None, height: int) -> None:
        super().__init__()
        self._exchange, self._given, self._height = exchange, given, height
        self._picture_name = f"svm-picture-{secrets.token_hex(8)}"
        self._pictured: bytes | None = None  # the scene in the saved picture
        self.on_msg(self._hear)

    @property
    def X(self) -> Matrix:
        """The points that the page is fitted on, as they now are."""
        return shown_rows(self._state(), self._given)[0]

    @property
    def y(self) -> NDArray[Any]:
        """Their labels, in the form in which they were given."""
        return shown_rows(self._state(), self._given)[1]

    @property
    def solution(self) -> Solution:
        """The exact optimum of the page's two-class problem, with its present kernel and c."""
        state = self._state()
        solution = state.solution
        return svm_engine.solve(solution.problem) if state.estimated else solution

    @property
    def solutions(self) -> dict[tuple[Any, Any], Solution]:
        """The one-vs-one SVMs of `X` and `y`, by their two labels. The first is class +1."""
        return pairwise_solutions(self._state(), self._given)

    def __repr__(self) -> str:
        return f"<SVM Explainer: {self._state().page.title}>"

    def _ipython_display_(self) -> None:
        """A widget without its kernel shows nothing, so the picture is an output of its own."""
        if widget := self._repr_mimebundle_():
            display(widget[0], metadata=widget[1], raw=True)
        display(self._picture(), display_id=self._picture_name, raw=True)

    def _state(self) -> State:
        workspace = self._exchange.workspace()
        return State.of(page_named(workspace.scene.page), workspace)

    def _picture(self) -> dict[str, str]:
        self._pictured = self._exchange.document
        return saved_picture(self._state(), self._picture_name)

    def _redraw_picture(self) -> None:
        if self._pictured not in (None, self._exchange.document):
            update_display(self._picture(), display_id=self._picture_name, raw=True)

    def _hear(self, _: object, question: Heading, buffers: Sequence[memoryview]) -> None:
        def reply(result: Result) -> None:
            heading, content = result
            self.send(heading | {"id": question["id"], "view": question["view"]}, list(content))

        before, body = self._exchange.document, b"".join(buffers)
        try:
            if question["kind"] in ("view", "download"):
                self._exchange.serve(question, body, reply)
            else:
                reply(self._answer(question, body))
        except Exception as error:
            reply(fault(error))
        if self._exchange.document != before:
            self.edits += 1

    def _answer(self, question: Heading, body: bytes) -> Result:
        match question["kind"]:
            case "hello":
                names = {"release": release(), "picture": self._picture_name}
                return names | {"height": self._height}, []
            case "assets":
                return {}, assets()
            case "scene":
                return {}, [self._exchange.document]
            case "attach":
                self._exchange.add_to_file(question["key"], question["start"], body)
            case "cancel":
                self._exchange.cancel(question["target"])
            case "picture":
                PAINTER.submit(self._redraw_picture)
        return {}, []
