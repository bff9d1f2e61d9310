"""Compile every loop ahead of its first use."""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import numpy as np

from .compiled import compiled_versions, compiling
from .kernel_blocks import MANY_FEATURES, MANY_POINTS
from .kernels import RBF, Linear
from .paths.build import solve_path
from .problem import Problem
from .qp.active_set import admit, move_to_vertex
from .qp.dual import Dual
from .qp.solver import solve
from .qp.workspace import SolverState
from .traces.trace import trace

NICENESS = 10  # The child gives way to the answering process, yet is never starved outright.


def compile_all(*, in_subprocess: bool = False) -> None:
    """Compile all loops, or load them from numba's cache on disk.

    Nothing requires this call. It is for a background thread, so that no later call has to wait.
    It ends `defer_compilation`. Without numba it does nothing.

    Compiling holds the interpreter, which slows every other thread. With `in_subprocess`, another
    process of low priority fills the cache, and this one only loads from it.
    """
    with compiling():
        if not compiled_versions():
            return
        if in_subprocess:
            from .accelerator import NotOnDisk, cache_environment, only_from_disk

            try:
                with only_from_disk():
                    _call_every_loop()
                return
            except NotOnDisk:
                _run_child(cache_environment())
        _call_every_loop()


def _run_child(environment: dict[str, str]) -> None:
    """If the child fails, the caller compiles for itself, and so meets any error at first hand."""
    command = [sys.executable, "-c", f"from {__name__} import _be_child; _be_child()"]
    with (
        suppress(OSError),
        subprocess.Popen(
            command,
            cwd=Path(__file__).parents[1],
            env=os.environ | environment,
            stdin=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),  # Windows
        ) as child,
    ):
        child.wait()


def _be_child() -> None:
    def end_with_parent() -> None:
        os.read(sys.stdin.fileno(), 1)  # This returns when the parent ends, however it does.
        os._exit(1)

    if hasattr(os, "nice"):
        os.nice(NICENESS)
    threading.Thread(target=end_with_parent, daemon=True).start()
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
    many = max(MANY_FEATURES, MANY_POINTS)
    solve(Problem(np.eye(many), np.arange(many) % 2, 1.0, RBF()))
    trace(problem, "subgradient", max_steps=1)
    trace(problem, "interior_point", max_steps=1)
