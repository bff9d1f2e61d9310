"""Compile every loop ahead of its first use."""

import numpy as np

from .compiled import compiling, is_compiled
from .kernels import RBF, Linear
from .paths.build import solve_path
from .problem import Problem
from .qp.active_set import admit, move_to_vertex
from .qp.dual import Dual
from .qp.solver import solve
from .qp.workspace import SolverState
from .traces.trace import trace


def compile_all() -> None:
    """Compile all loops, the most needed first, or load them from numba's cache on disk.

    Nothing requires this call. It is for a background thread, so that no later call has to wait.
    It ends `defer_compilation`. Without numba it does nothing.
    """
    with compiling():
        if is_compiled():
            _call_every_loop()


def _call_every_loop() -> None:
    X, y = [[0.0, 0.0], [1.0, 3.0], [2.0, 1.0], [4.0, 2.0]], [-1, -1, 1, 1]
    for kernel in (Linear(), RBF()):  # One with explicit features, and one without.
        problem = Problem(X, y, 100.0, kernel)
        solve(problem)
        trace(problem)
        work = SolverState(Dual.of(problem), problem.C)
        work.optimise(100)
        work.settle()
        admit(work.space, work.basis, np.empty(0, np.int64))
        solve_path(problem, 1.0, 100.0).decision_values(X)
        move_to_vertex(work.space, work.basis, work.box, work.beta, np.empty(0, np.int64))
    trace(problem, "subgradient", max_steps=1)
    trace(problem, "interior_point", max_steps=1)
