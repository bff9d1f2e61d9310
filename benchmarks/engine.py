"""Times the engine against LIBSVM and oneDAL (see peers.py).

    python -m benchmarks.engine [--seed N] [--hardest]

It prints Markdown and takes about ten minutes. Our times include building the `Problem` and the
certificate. A capped run of a peer counts at its capped time, which favours the peer.
"""

import argparse
import os
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from sklearn import datasets
from sklearn.exceptions import ConvergenceWarning
from sklearn.preprocessing import scale
from sklearn.svm import SVC, LinearSVC
from threadpoolctl import threadpool_limits

from benchmarks.peers import PEERS, SVC_CAP
from svm_engine import (
    RBF,
    Kernel,
    Linear,
    Matrix,
    Polynomial,
    Problem,
    Vector,
    compile_all,
    solve,
    solve_path,
)
from svm_engine.objectives import dual_value, primal_value

SHAPES, SIZES, BOUNDS = ("blobs", "moons"), (50, 200, 1000, 5000), (0.1, 10.0, 1000.0)
KERNELS: dict[str, Kernel] = {"linear": Linear(), "cubic": Polynomial(3), "RBF": RBF(1.0)}
FURTHER: dict[str, tuple[Kernel, int]] = {
    "linear, 20 features": (Linear(), 20),
    "cubic, 20 features": (Polynomial(3, 0.05), 20),
}
HARDEST_BOUNDS = (0.1, 1.0, 10.0, 100.0)
REPEAT_FOR = 0.05  # seconds
FRESH_PROCESS = """
import resource, sys, time
start = time.perf_counter()
import numpy as np
from svm_engine import *
n, rng = int(sys.argv[1]), np.random.default_rng(int(sys.argv[2]))
y = np.resize([1.0, -1.0], n)
problem = Problem(rng.normal(size=(n, 2)) + 0.88 * y[:, None], y, 10.0 * n, {kernel!r})
assert solve(problem).status == "optimal"
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(time.perf_counter() - start, peak / (1e6 if sys.platform == "darwin" else 1e3))
"""


def sample(rng: np.random.Generator, shape: str, n: int, d: int = 2) -> tuple[Matrix, Vector]:
    """Return overlapping classes: the best boundary misclassifies 5 to 10 per cent."""
    if shape == "moons":
        X, y = datasets.make_moons(n, noise=0.25, random_state=rng.integers(2**31))
        return np.column_stack([X, 0.25 * rng.normal(size=(n, d - 2))]), 2.0 * y - 1
    y = rng.permutation(np.resize([1.0, -1.0], n))
    return rng.normal(size=(n, d)) + y[:, None] * 1.25 / d**0.5, y


def timed(job: Callable[[], Any]) -> tuple[float, Any]:
    """Return the median time of as many runs as fit in REPEAT_FOR, and the result."""
    times: list[float] = []
    while sum(times) < REPEAT_FOR:
        start = time.perf_counter()
        result = job()
        times.append(time.perf_counter() - start)
    return statistics.median(times), result


def fit_svc(X: Matrix, y: Vector, C: float, kernel: Kernel, peer: str = "LIBSVM") -> SVC:
    return PEERS[peer](C=C, **kernel.sklearn_arguments()).fit(X, y)


def time_peers(X: Matrix, y: Vector, C: float, kernel: Kernel) -> list[tuple[float, SVC]]:
    return [timed(partial(fit_svc, X, y, C, kernel, peer)) for peer in PEERS]


def fit_ours(X: Matrix, y: Vector, C: float, kernel: Kernel, warm_start: Any = None) -> Any:
    solution = solve(Problem(X, y, C * len(y), kernel), warm_start)
    assert solution.status == "optimal"
    return solution


def true_gap(problem: Problem, support: Any, beta: Vector, b: float) -> float:
    """Return the relative duality gap, worked out in the same way for both solvers."""
    f = beta @ problem.kernel(problem.X[support], problem.X)
    norm_squared = beta @ f[support]
    primal = primal_value(norm_squared, problem.y * (f + b), problem.C)
    return abs(primal - dual_value(norm_squared, np.abs(beta))) / primal


def table(title: str, header: Iterable[str], rows: Iterable[Iterable[Any]]) -> None:
    header = list(header)
    print(f"\n### {title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)


def compare_solves(
    rng: np.random.Generator, title: str, settings: dict[str, tuple[Kernel, int]]
) -> dict[str, list[float]]:
    speedups: dict[str, list[float]] = {name: [] for name in settings}
    rows = []
    for (name, (kernel, d)), n, shape in product(settings.items(), SIZES, SHAPES):
        X, y = sample(rng, shape, n, d)
        cells, gaps = [], []
        for C in BOUNDS:
            ours, solution = timed(partial(fit_ours, X, y, C, kernel))
            theirs, svc = min(time_peers(X, y, C, kernel), key=lambda run: run[0])
            speedups[name].append(theirs / ours)
            capped = "†" if svc.fit_status_ else ""
            cells.append(f"{ours * 1e3:.2f} / {theirs * 1e3:.1f}{capped} ({theirs / ours:.1f}×)")
            problem, used = solution.problem, solution.support
            our_gap = true_gap(problem, used, (solution.alpha * y)[used], solution.b)
            their_gap = true_gap(problem, svc.support_, svc.dual_coef_[0], svc.intercept_[0])
            gaps.append((our_gap, their_gap))
        rows.append([name, n, shape, *cells, "{:.0e} / {:.0e}".format(*np.max(gaps, axis=0))])
    header = ["kernel", "n", "data", *(f"C = {C:g}" for C in BOUNDS), "worst gap"]
    table(f"{title}: ms, ours / the faster peer († LIBSVM capped at {SVC_CAP:,})", header, rows)
    return speedups


def hardest_cases(rng: np.random.Generator) -> Iterator[tuple[str, Matrix, Vector, float]]:
    """Yield RBF problems with many features, or with thousands of free support vectors, and γ."""
    X, y = datasets.load_breast_cancer(return_X_y=True)
    yield "breast cancer", scale(X), y, 1 / X.shape[1]
    X, y = datasets.load_digits(return_X_y=True)
    yield "digits, odd or even", X, y % 2, 1 / (X.shape[1] * X.var())
    for n, d in ((5000, 20), (4000, 200)):
        yield "blobs", *sample(rng, "blobs", n, d), 1 / d
    for shape, gamma in product(SHAPES, (10, 100)):
        yield f"{shape}, γ = {gamma}", *sample(rng, shape, 5000), gamma


def compare_hardest(rng: np.random.Generator) -> None:
    def cell(X: Matrix, y: Vector, C: float, kernel: Kernel) -> str:
        ours = timed(partial(fit_ours, X, y, C, kernel))[0]
        ratios = (f"{theirs / ours:.1f}×" for theirs, _ in time_peers(X, y, C, kernel))
        return f"{ours * 1e3:,.1f} ({', '.join(ratios)})"

    rows = (
        [name, f"{len(X):,} × {X.shape[1]}", *(cell(X, y, C, RBF(gamma)) for C in HARDEST_BOUNDS)]
        for name, X, y, gamma in hardest_cases(rng)
    )
    header = ["data", "size", *(f"C = {C:g}" for C in HARDEST_BOUNDS)]
    table(f"The hardest RBF problems: ms (against {', '.join(PEERS)})", header, rows)


def compare_paths(rng: np.random.Generator) -> list[float]:
    speedups, rows = [], []
    for (name, kernel), n, shape in product(KERNELS.items(), (200, 1000), SHAPES):
        X, y = sample(rng, shape, n)
        ours, path = timed(partial(solve_path, Problem(X, y, kernel=kernel), 1e-3 * n, 1e3 * n))
        start = time.perf_counter()
        capped = sum(fit_svc(X, y, C, kernel).fit_status_ for C in np.geomspace(1e-3, 1e3, 100))
        theirs = time.perf_counter() - start
        speedups.append(theirs / ours)
        times = f"{ours * 1e3:.1f}", f"{theirs * 1e3:.0f}", capped, f"{theirs / ours:.0f}×"
        rows.append([name, n, shape, len(path.breakpoints), *times])
    header = ["kernel", "n", "data", "breakpoints", "path, ms", "100 fits, ms", "capped", "ratio"]
    table("The path from C = 0.001 to 1,000", header, rows)
    return speedups


def compare_warm_starts(rng: np.random.Generator) -> list[float]:
    speedups, rows = [], []
    for (name, kernel), shape in product(KERNELS.items(), SHAPES):
        X, y = sample(rng, shape, 1000)
        cells = []
        for C in BOUNDS:
            before, times = fit_ours(X, y, C, kernel), []
            for point in rng.choice(before.support, 5):
                moved = X.copy()
                moved[point] += 0.1 * rng.normal(size=2)
                times.append(timed(partial(fit_ours, moved, y, C, kernel, before))[0])
            ours, theirs = statistics.mean(times), timed(partial(fit_svc, moved, y, C, kernel))[0]
            speedups.append(theirs / ours)
            cells.append(f"{ours * 1e3:.2f} ({theirs / ours:.0f}×)")
        rows.append([name, shape, *cells])
    title = "A warm solve after a support vector moves, n = 1,000: ms (against a cold SVC)"
    table(title, ["kernel", "data", *(f"C = {C:g}" for C in BOUNDS)], rows)
    return speedups


def compare_large_linear(rng: np.random.Generator) -> float:
    slowest, rows = 0.0, []
    for shape, C in product(SHAPES, BOUNDS):
        X, y = sample(rng, shape, 100_000)
        ours, solution = timed(partial(fit_ours, X, y, C, Linear()))
        default = timed(partial(LinearSVC(C=C).fit, X, y))[0]
        hinge, fitted = timed(partial(LinearSVC(C=C, loss="hinge", max_iter=300).fit, X, y))
        w, margins = fitted.coef_[0], y * fitted.decision_function(X)
        excess = primal_value(w @ w, margins, C) / solution.primal - 1
        rows.append(
            [shape, f"{C:g}", *(f"{t:.3f}" for t in (ours, default, hinge)), f"{excess:.0e}"]
        )
        slowest = max(slowest, ours)
    header = ["data", "C", "ours", "LinearSVC (squared hinge)", "LinearSVC (hinge, ≤ 300 passes)"]
    table("Linear, 100,000 rows: seconds", [*header, "its excess objective"], rows)
    return slowest


def in_fresh_process(n: int, kernel: Kernel, seed: int, **environment: str) -> list[float]:
    """Return the seconds from start to a first solution, and the peak memory in MB."""
    command = [sys.executable, "-c", FRESH_PROCESS.format(kernel=kernel), str(n), str(seed)]
    output = subprocess.check_output(command, env=os.environ | environment, text=True)
    return [float(number) for number in output.split()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(1_000_000))
    parser.add_argument("--hardest", action="store_true", help="time only the hardest problems")
    options = parser.parse_args()
    seed = options.seed
    rng, mean = np.random.default_rng(seed), statistics.geometric_mean
    print(f"Seed {seed}, against {' and '.join(PEERS)}")
    compile_all()
    if options.hardest:
        compare_hardest(rng)
        return
    with tempfile.TemporaryDirectory() as cache:
        first, later = (in_fresh_process(180, Linear(), seed, NUMBA_CACHE_DIR=cache) for _ in "12")
    seconds, megabytes = in_fresh_process(20_000, RBF(), seed)
    compare_hardest(rng)  # After the fresh processes, which would inherit its peak memory.
    main_grid = compare_solves(rng, "One solve", {name: (k, 2) for name, k in KERNELS.items()})
    further = compare_solves(rng, "More features", FURTHER)
    paths, warm, large = compare_paths(rng), compare_warm_starts(rng), compare_large_linear(rng)

    cells = [speedup for speedups in main_grid.values() for speedup in speedups]
    at_least = {
        "One solve, geometric mean": (mean(cells), 5),
        "RBF alone, geometric mean": (mean(main_grid["RBF"]), 2),
        "Slowest cell": (min(cells), 1),
        "Path against 100 fits, geometric mean": (mean(paths), 8),
        "Warm solve, geometric mean": (mean(warm), 10),
    }
    at_most = {
        "Linear, 100,000 rows, slowest": (large, 0.3, "s"),
        f"RBF, 20,000 rows ({seconds:.1f} s), peak memory": (megabytes, 1000, "MB"),
    }
    verdict = {True: "met", False: "MISSED"}
    rows = [
        [name, f"{x:.1f}×", f"≥ {aim}×", verdict[x >= aim]] for name, (x, aim) in at_least.items()
    ]
    rows += [
        [name, f"{x:.3g} {unit}", f"≤ {aim} {unit}", verdict[x <= aim]]
        for name, (x, aim, unit) in at_most.items()
    ]
    rows += [
        [f"{name}, geometric mean (slowest cell)", f"{mean(x):.1f}× ({min(x):.1f}×)", "", ""]
        for name, x in (main_grid | further).items()
    ]
    rows.append(["Import and first linear solve, compiling", f"{first[0]:.1f} s", "", ""])
    rows.append(["Import and first linear solve, compiled before", f"{later[0]:.1f} s", "", ""])
    table("Targets", ["figure", "measured", "target", ""], rows)


if __name__ == "__main__":
    warnings.simplefilter("ignore", ConvergenceWarning)
    with threadpool_limits(1):
        main()
