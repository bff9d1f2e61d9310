"""The one change that mends a scene: one that is not certified, or that ignores a class."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from svm_engine import KERNELS, Matrix, Problem, Solution, Status, solve
from svm_engine.multiclass import balanced_weights

from .edits import standardise
from .scene import Scene

GAMMA_RANGE = (0.01, 100.0)  # that of the slider, so that the user can see the change and undo it


def remedy(scene: Scene) -> tuple[str, Scene] | None:
    """Return a button's title and a nearby scene that is certified, or None if none is found."""
    for title, nearby in _candidates(scene):
        if solve(nearby.problem).status == Status.OPTIMAL:
            return title, nearby
    return None


def ignores_smaller_class(solution: Solution) -> bool:
    """Whether an unweighted soft margin has no boundary, or puts all points in the larger class."""
    problem, y = solution.problem, solution.problem.y
    if problem.hard or problem.weights is not None or not 0 < abs(y.sum()) < len(y):
        return False
    larger = np.sign(y.sum())
    return not solution.norm_w or bool(np.all(larger * y * solution.margins >= 0))


def balancing_helps(problem: Problem) -> bool:
    """Whether balanced classes get a certified boundary that does better than guessing."""
    balanced = solve(replace(problem, weights=balanced_weights(problem.y)))
    found = sum(np.mean(balanced.margins[problem.y == label] > 0) for label in (1, -1))
    return bool(balanced.status == Status.OPTIMAL and balanced.norm_w and found > 1)


def _candidates(scene: Scene) -> Iterator[tuple[str, Scene]]:
    """Yield changes that make the terms α·K smaller, the mildest first."""
    kernel = KERNELS[scene.kernel]
    if len(scene.points) and _is_badly_scaled(scene.points.X):
        yield "Standardise", standardise(scene)
    if "gamma" in kernel.parameters:
        # Narrower bumps need smaller multipliers. A polynomial's own values shrink with γ.
        rising = kernel.strictly_positive_definite
        for factor in (10, 100):
            gamma = float(f"{scene.gamma * factor if rising else scene.gamma / factor:.3g}")
            if (gamma <= GAMMA_RANGE[1]) if rising else (gamma >= GAMMA_RANGE[0]):
                yield f"{'Raise' if rising else 'Lower'} γ to {gamma:g}", scene.set(gamma=gamma)
    if scene.margin == "hard":
        yield "Use a soft margin", scene.set(margin="soft")
    else:
        for c in (scene.c / 100, scene.c / 10_000):
            if c >= 0.01:
                yield f"Lower c to {c:.3g}", scene.set(c=float(f"{c:.3g}"))
    if "degree" in kernel.parameters:
        for degree in sorted({scene.degree - 1, scene.degree // 2} - {0}, reverse=True):
            yield f"Lower the degree to {degree}", scene.set(degree=degree)
    yield "Use a soft margin with c = 1", scene.set(margin="soft", c=1.0)


def _is_badly_scaled(X: Matrix) -> bool:
    spread = X.std(axis=0).max()
    return bool(abs(X.mean(axis=0)).max() > spread or not 0.1 < spread < 10)
