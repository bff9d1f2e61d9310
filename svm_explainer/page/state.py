"""What a view is drawn from."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from svm_engine import Solution, solve

from ..scene import Scene
from .cache import MISSING, fingerprint, memo, recall

if TYPE_CHECKING:
    from .page import Page


@dataclass
class State:
    """Everything that a view is drawn from."""

    page: "Page"
    scene: Scene
    before: Scene  # the scene when the gesture began
    notice: str = ""
    address: str = ""  # of the page, as the browser sees it
    patience: float = 0.0  # seconds that this request may spend in `later`
    waiting: int = 0  # slow results that were put off
    _deadline: float = math.nan

    @cached_property
    def earlier(self) -> Solution | None:
        """The solution of `before`, if it is still in the cache."""
        solution = recall(fingerprint(solve, self.before.problem))
        return None if solution is MISSING else solution

    @cached_property
    def solution(self) -> Solution:
        return memo(solve, self.scene.problem, warm_start=self.earlier)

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
