"""Public functions, exports and files, each from a cold cache: python -m benchmarks.functions

With --uncompiled, the engine runs as it does without numba.
"""

import itertools
import sys
import tempfile
import time
from statistics import median

import numpy as np
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from benchmarks.data_page import write_table
from svm_engine import compile_all, defer_compilation, solve, solve_path, trace
from svm_explainer.analysis.validation import folds
from svm_explainer.data import load
from svm_explainer.export import FILES
from svm_explainer.lessons.choosing_c.mathematics import cross_validation
from svm_explainer.page import State
from svm_explainer.playground import PAGE
from svm_explainer.scene import Workspace
from svm_explainer.scene.link import read_link
from svm_explainer.scene.query import parse_query

SEEDS = itertools.count(int(time.time()) % 900_000)
MODELS = {"linear": "example=blobs&c=100", "RBF": "example=moons&kernel=rbf&c=100"}
JOBS = {
    "solve": lambda scene: solve(scene.problem),
    "solve_path": lambda scene: solve_path(scene.problem, 1e-2, 1e4),
    **{
        f"trace, {method}": lambda scene, method=method: trace(scene.problem, method)
        for method in ("smo", "interior_point", "subgradient")
    },
    **{
        f"export, {name}": lambda scene, file=file: file(State.of(PAGE, Workspace.of(scene)))
        for name, file in FILES.items()
    },
}


def fresh(model, n):
    return read_link(parse_query(f"{MODELS[model]}&n={n}&seed={next(SEEDS)}"))


def milliseconds(job, argument):
    began = time.perf_counter()
    job(argument)
    return 1000 * (time.perf_counter() - began)


def grid_search(scene):
    X, y = scene.points.X, scene.points.y
    grid = {"C": np.geomspace(1e-2, 1e4, 50) / len(y)}
    model = SVC(kernel=scene.kernel, gamma=scene.gamma)
    GridSearchCV(model, grid, cv=PredefinedSplit(folds(y)), refit=False).fit(X, y)


def main():
    (defer_compilation if "--uncompiled" in sys.argv else compile_all)()
    threadpool_limits(1)
    print("| ms, linear / RBF | n = 20 | 200 | 2,000 |\n|---|---|---|---|")
    for title, job in JOBS.items():
        cells = [
            " / ".join(
                f"{median(milliseconds(job, fresh(model, n)) for _ in range(3)):.3g}"
                for model in MODELS
            )
            for n in (20, 200, 2000)
        ]
        print(f"| {title} | {' | '.join(cells)} |", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        files = [write_table(folder, rows, 4) for rows in (20, 200, 2000, 100_000)]
        times = [f"{median(milliseconds(load, file) for _ in range(3)):.3g}" for file in files]
        print(f"| load | {' | '.join(times[:3])} |\n\n100,000 rows: load {times[3]} ms")
    for model in MODELS:
        scenes = [fresh(model, 200) for _ in range(3)]
        ours = median(
            milliseconds(lambda s: cross_validation(s.problem, 1e-2, 1e4), s) for s in scenes
        )
        theirs = median(milliseconds(grid_search, scene) for scene in scenes)
        print(
            f"5-fold curve, {model}: {ours:.0f} ms; GridSearchCV {theirs:.0f} "
            f"ms; {theirs / ours:.1f}×"
        )


if __name__ == "__main__":
    main()
