"""Times `ExactSVC` and `ExactSVR` against `SVC` and `SVR` at their default tolerance.

    python -m benchmarks.estimators [--seed N]

It prints Markdown. Both sides get one thread, and the time is that thread's own.
"""

import argparse
import secrets
import statistics
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from sklearn import datasets
from sklearn.preprocessing import scale
from sklearn.svm import SVC, SVR
from threadpoolctl import threadpool_limits

from svm_engine import compile_all
from svm_engine.estimators import ExactSVC, ExactSVR

REPEAT_FOR = 1.0  # seconds
Case = tuple[str, Any, Any, dict[str, Any]]


def classifications(seed: int) -> Iterator[Case]:
    for name in ("wine", "breast_cancer", "digits"):
        X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
        yield name.replace("_", " "), scale(X), y, {}
    for n, d in ((5000, 20), (4000, 200)):
        X, y = datasets.make_classification(n, d, n_informative=d // 2, random_state=seed)
        yield "two clusters to a class", scale(X), y, {}
    X, y = datasets.make_classification(10_000, 5, weights=[0.97], random_state=seed)
    yield "3% rare, balanced, linear", X, y, {"kernel": "linear", "class_weight": "balanced"}


def regressions(seed: int) -> Iterator[Case]:
    X, y = datasets.load_diabetes(return_X_y=True)
    for kernel in ("linear", "rbf"):
        yield f"diabetes, {kernel}", scale(X), scale(y), {"kernel": kernel}
    rng = np.random.default_rng(seed)
    for n in (200, 5000):
        X = rng.uniform(-3, 3, (n, 1))
        yield "noisy sine, C = 10", X, np.sin(X[:, 0]) + rng.normal(size=n) / 4, {"C": 10}
    X, y = datasets.make_friedman1(3000, noise=1, random_state=seed)
    yield "Friedman's first", scale(X), scale(y), {}


def fastest(*jobs: Callable[[], object]) -> list[float]:
    """Take the jobs in turn, so that a slow spell of the machine reaches them all."""
    best, end = [np.inf] * len(jobs), time.thread_time() + REPEAT_FOR
    while time.thread_time() < end:
        for k, job in enumerate(jobs):
            start = time.thread_time()
            job()
            best[k] = min(best[k], time.thread_time() - start)
    return best


def compare(case: Case, ours: Any, theirs: Any) -> float:
    name, X, y, settings = case
    ours, theirs = ours(**settings), theirs(**settings)
    fit = fastest(lambda: ours.fit(X, y), lambda: theirs.fit(X, y))
    predict = fastest(lambda: ours.predict(X), lambda: theirs.predict(X))
    assert all(certificate.holds for certificate in ours.certificates_)
    cells = f"{1e3 * fit[0]:.1f} | {fit[1] / fit[0]:.1f}× | {predict[1] / predict[0]:.1f}×"
    print(f"| {name} | {len(X):,} × {X.shape[1]} | {cells} |", flush=True)
    return fit[1] / fit[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    seed = parser.parse_args().seed
    compile_all()
    print(f"Seed {seed}.\n\n| data | size | our fit, ms | fit, speed-up | predict, speed-up |")
    print("|---" * 5 + "|")
    ratios = [compare(case, ExactSVC, SVC) for case in classifications(seed)]
    ratios += [compare(case, ExactSVR, SVR) for case in regressions(seed)]
    print(f"\nFitting is {statistics.geometric_mean(ratios):.1f}× as fast (geometric mean).")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
