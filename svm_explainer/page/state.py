"""What a view is drawn from."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

from svm_engine import Problem, Solution, estimate, solve

from ..scene import Scene, Workspace
from . import budget
from .budget import LARGE_SCENE, Cheaper, Task, Worker, cost_of
from .cache import MISSING, Failure, fingerprint, memo, recall

if TYPE_CHECKING:
    from .page import Page

HOME = "playground"  # the page at /

SOLUTION_WAIT = 1.0  # seconds for which a picture waits for the exact optimum
SMALL_WAIT = 20.0  # the same for a small scene, which is slow only without compiled code
SHOWN_AFTER = 1.0  # seconds; for shorter work the progress bar says enough
ADVICE = "It is quicker with fewer points, standardised features, or a smaller c or γ."
STILL_SOLVING = "The solver is still running, so this is a rough estimate."
STILL_WORKING = "The rest of this page is still being computed."
SOLVE_TOO_SLOW = "Solving this takes over {limit:g} seconds, so this is a rough estimate. " + ADVICE
LEFT_OUT = "Part of this page takes too long on these points, so it is left out. " + ADVICE


def cached_solution(problem: Problem) -> Solution | None:
    solution = recall(fingerprint(solve, problem))
    return solution if isinstance(solution, Solution) else None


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
    worker: Worker = field(default_factory=Worker)
    work_note: str = ""  # what the page says about work that takes long, or was given up
    estimated: bool = False  # whether `solution` had to make do with an estimate
    solves_later: bool = False  # set by a view that knows its solve to be too long to wait for
    left_out: bool = False  # whether some slow result will never come
    site: str = ""  # the home address to which Share points, if the user has entered one
    folders: bool = False  # a static host has one for each page, and its redirect may lose a query
    _solution: Solution | None = field(default=None, init=False)
    _deadline: float = math.nan
    _running: bool = False  # whether a result is being worked on in the background
    _spent: float = 0.0  # seconds that the results so far have taken

    @classmethod
    def of(cls, page: "Page", workspace: Workspace, **more: Any) -> "State":
        """Return the state of a page at rest."""
        scene = page.shown(workspace.scene)
        return cls(page, workspace, scene, scene, **more)

    def address_of(self, page: str) -> str:
        return self.address + ("" if page == HOME else f"{page}/" if self.folders else page)

    @property
    def earlier(self) -> Solution | None:
        """The solution of `before`, if it is still in the cache."""
        return cached_solution(self.page.problem(self.before))

    # Not a cached_property: before Python 3.12, all visitors would queue for its one lock.
    @property
    def solution(self) -> Solution:
        """The optimum, or an estimate if that takes too long."""
        if not self._solution:
            self._solution = self.solve(self.page.problem(self.scene), lambda: self.earlier)
        return self._solution

    def solve(self, problem: Problem, similar: Callable[[], Solution | None]) -> Solution:
        """Solve within the budget, or else estimate. `similar` gives a warm start."""
        key = fingerprint(solve, problem)
        solution = recall(key)
        if solution is MISSING and (self.patience or not self.solves_later):
            task = Task(key, partial(solve, problem, warm_start=similar()))
            solution = self.worker.run(task, self._wait_for_solution(problem))
        if isinstance(solution, Solution):
            return solution
        self.estimated = True
        if solution is MISSING:
            self.waiting += 1
            self._running = True
            self.work_note = STILL_SOLVING + self._progress(key)
        else:
            self.work_note = SOLVE_TOO_SLOW.format(limit=budget.RESULT_LIMIT)
        return memo(estimate, problem)

    def _wait_for_solution(self, problem: Problem) -> float:
        if problem.n <= LARGE_SCENE:
            return SMALL_WAIT
        if self.patience and not math.isnan(self._deadline):  # other slow work has gone first
            return max(self._deadline - self.worker.now(), 0.0)
        return SOLUTION_WAIT

    def later(
        self,
        function: Callable[..., Any],
        *arguments: Any,
        cheaper: Cheaper | None = None,
        wait: float = 0.0,
    ) -> Any:
        """Return the result of slow work, or None if it has to wait.

        The picture never waits for it: the browser shows this view, and asks again when idle.
        Work that passes its limit gives None for good, or the cheaper value, and the page says so.
        Only a result that is the picture itself should `wait` some seconds, as `solution` does.
        """
        key = fingerprint(function, *arguments)
        value = recall(key)
        if value is MISSING and self._spent >= budget.VIEW_LIMIT:
            return self._give_way(cheaper)
        if value is MISSING:
            value = self._work_on(Task(key, partial(function, *arguments)), wait)
        if value is MISSING:
            self.waiting += 1
            return None
        self._spent += cost_of(key)
        return self._give_way(cheaper) if value is Failure.TOO_SLOW else value

    def _work_on(self, task: Task, wait: float) -> Any:
        """Work on one result at a time, for as long as this request may take."""
        now = self.worker.now()
        if math.isnan(self._deadline):
            self._deadline = now + self.patience
        wait = max(wait, self._deadline - now)
        if self._running or wait <= 0:
            return MISSING
        value = self.worker.run(task, wait)
        if value is MISSING:
            self._running = True
            if self._spent + self.worker.progress(task.key) >= SHOWN_AFTER:
                self.work_note = self.work_note or STILL_WORKING + self._progress(task.key)
        return value

    def _progress(self, key: bytes) -> str:
        seconds = self.worker.progress(key)
        if not seconds:  # it has yet to begin, or its worker cannot say
            return f" It gets at most {budget.RESULT_LIMIT:g} seconds."
        return f" This part has had {seconds:.0f} of at most {budget.RESULT_LIMIT:g} seconds."

    def _give_way(self, cheaper: Cheaper | None) -> Any:
        self.left_out |= cheaper is None
        if not self.estimated:  # that matters more
            self.work_note = cheaper.sentence if cheaper else LEFT_OUT
        return cheaper.value if cheaper else None
