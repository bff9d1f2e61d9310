"""What a view is drawn from."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from svm_engine import Solution, solve

from ..scene import Scene, Workspace
from .cache import MISSING, fingerprint, memo, recall

if TYPE_CHECKING:
    from .page import Page

HOME = "playground"  # the page at /


@dataclass
class State:
    """Everything that a view is drawn from."""

    page: "Page"
    workspace: Workspace
    scene: Scene  # as the page shows it
    before: Scene  # the same, when the gesture began
    notice: str = ""
    address: str = ""  # of the home page, as the browser sees it; it ends in a slash
    patience: float = 0.0  # seconds that this request may spend in `later`
    waiting: int = 0  # slow results that were put off
    _deadline: float = math.nan

    @classmethod
    def of(cls, page: "Page", workspace: Workspace, **more: Any) -> "State":
        """Return the state of a page at rest."""
        scene = page.shown(workspace.scene)
        return cls(page, workspace, scene, scene, **more)

    def address_of(self, page: str) -> str:
        return self.address + ("" if page == HOME else page)

    @cached_property
    def earlier(self) -> Solution | None:
        """The solution of `before`, if it is still in the cache."""
        solution = recall(fingerprint(solve, self.page.problem(self.before)))
        return None if solution is MISSING else solution

    @cached_property
    def solution(self) -> Solution:
        return memo(solve, self.page.problem(self.scene), warm_start=self.earlier)

    def later(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """Return the result of slow work, or None if it has to wait.

        The picture never waits for it: the browser shows this view, and asks again when idle.
        """
        value = recall(fingerprint(function, *arguments))
        if value is MISSING:
            now = time.monotonic()
            if math.isnan(self._deadline):
                self._deadline = now + self.patience
            if now >= self._deadline:
                self.waiting += 1
                return None
            value = memo(function, *arguments)
        return value
