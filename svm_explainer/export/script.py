"""A short Python script that reproduces the fit."""

import textwrap
from collections.abc import Iterable

import numpy as np

from svm_engine import Problem, Solution, Status
from svm_engine.multiclass import balanced_weights

from ..page import State
from ..scene import SceneError
from .spreadsheet import feature_names

# LIBSVM keeps kernel values in 32 bits, so f is off by about 1e-7 · Σα · K(x, x). Beyond this
# size of that product it no longer reproduces the fit to a few digits.
LIBSVM_REACH = 1e5
LARGEST_FLOAT32 = 3e38
NEEDS_SCIKIT_LEARN = "It needs numpy and scikit-learn: pip install numpy scikit-learn"
NEEDS_ENGINE = (
    "It needs numpy and svm_engine, which comes with SVM Explainer: run `pip install .` in that\n"
    "project's folder, or use the Python that runs the app."
)

WITH_BIAS = """\
    model = SVC(C=C, **kernel, tol=1e-9).fit(X, y{weighted})
    decision_function = model.decision_function

    f = decision_function(X)
    print("support vectors:", np.sort(model.support_) + 1)
    print("b =", model.intercept_[0])
"""
WITHOUT_BIAS = """\
    # SVC always has a bias. So each point gets a mirror image of the other class, and half the
    # weight. That leaves the objective as it was, and by symmetry the best bias is 0.
    metric = kernel.pop("kernel")
    K = pairwise_kernels(X, metric=metric, **kernel)
    model = SVC(C=C / 2, kernel="precomputed", tol=1e-9)
    model.fit(np.block([[K, -K], [-K, K]]), np.concatenate([y, -y]){weighted})
    alpha = np.bincount(model.support_ % len(y), np.abs(model.dual_coef_[0]), len(y))


    def decision_function(points):
        return pairwise_kernels(points, X, metric=metric, **kernel) @ (alpha * y)


    f = decision_function(X)
    print("support vectors:", np.flatnonzero(alpha) + 1)
"""


def _data(state: State) -> str:
    problem = state.solution.problem
    pairs = zip(problem.X.tolist(), problem.y, strict=True)
    rows = "".join(f"    [{', '.join(map(repr, x))}, {y:.0f}],\n" for x, y in pairs)
    return (
        f"features = {feature_names(state)!a}\n"
        f"classes = {state.scene.points.classes!a}  # y = -1, y = +1\n"
        f"rows = np.array([\n{rows}])\nX, y = rows[:, :-1], rows[:, -1]\n"
    )


def _weights(problem: Problem) -> str:
    """Return the lines that set `weights`, if the problem has any."""
    weights, y = problem.weights, problem.y
    if weights is None:
        return ""
    lines = "# A point's slack counts this many times, so its multiplier is at most weight * c/n.\n"
    if len(set(y)) == 2 and np.array_equal(weights, balanced_weights(y)):
        lines += '# These are the weights of scikit-learn\'s class_weight="balanced".\n'
        return f"{lines}weights = len(y) / (2 * np.where(y > 0, np.sum(y > 0), np.sum(y < 0)))\n"
    positive, negative = (np.unique(weights[y == label]).tolist() for label in (1, -1))
    if len(positive) == len(negative) == 1:
        return f"{lines}weights = np.where(y > 0, {positive[0]!r}, {negative[0]!r})\n"
    return f"{lines}weights = np.array({weights.tolist()!r})\n"


def _with_scikit_learn(solution: Solution) -> tuple[str, str]:
    problem = solution.problem
    if problem.hard:
        above = 10 * solution.alpha.max()
        bound = f"C = {above:.3g}  # any C above every multiplier gives the hard margin"
    else:
        bound = f"c = {problem.c!r}\nC = c / len(y)  # scikit-learn's C is c/n = {problem.C:.6g}"
    imports, fit, w = "from sklearn.svm import SVC", WITH_BIAS, "model.coef_[0]"
    if not problem.bias:
        imports = f"from sklearn.metrics.pairwise import pairwise_kernels\n{imports}"
        fit, w = WITHOUT_BIAS, "(alpha * y) @ X"
    sample_weight = "weights" if problem.bias else "np.tile(weights, 2)"
    fit = fit.format(weighted="" if problem.weights is None else f", sample_weight={sample_weight}")
    print_w = "" if solution.w is None else f'print("w =", {w})\n'
    kernel = f"kernel = {problem.kernel.sklearn_arguments()!r}"
    return imports, f"{bound}\n{kernel}\n{textwrap.dedent(fit)}{print_w}"


def _with_our_engine(solution: Solution, reason: str) -> tuple[str, str]:
    problem = solution.problem
    c = "np.inf" if problem.hard else problem.c
    weighted = "" if problem.weights is None else ", weights=weights"
    fit = f"""\
        # {reason}, so this uses the engine of SVM Explainer.
        problem = Problem(X, y, c={c}, kernel={problem.kernel!r}, bias={problem.bias}{weighted})
        solution = solve(problem)
        decision_function = solution.decision_function

        f = decision_function(X)
        print("status:", solution.status)
        print("support vectors:", solution.support + 1)
        print("b =", solution.b)
    """
    print_w = "" if solution.w is None else 'print("w =", solution.w)\n'
    imports = f"from svm_engine import {type(problem.kernel).__name__}, Problem, solve"
    return imports, textwrap.dedent(fit) + print_w


def _beyond_scikit_learn(problem: Problem, solution: Solution) -> str | None:
    if problem.bias and len(set(problem.y)) == 1:
        return "SVC needs two classes"
    if solution.status == Status.INFEASIBLE:
        return "SVC cannot tell that a hard margin is infeasible"
    return beyond_libsvm([solution])


def beyond_libsvm(solutions: Iterable[Solution]) -> str | None:
    """Say why scikit-learn would not reproduce one of these optima, if that is so."""
    for solution in solutions:
        problem = solution.problem
        largest = problem.kernel.diagonal(problem.X).max(initial=0.0)
        if largest * solution.alpha.sum() > LIBSVM_REACH or largest > LARGEST_FLOAT32:
            return "scikit-learn loses its precision on numbers this large"
        if problem.weights is not None and solution.b_interval[0] < solution.b_interval[1]:
            return "Many b are optimal, and with weights scikit-learn may not take the middle one"
    return None


def script(state: State) -> str:
    solution = state.solution
    if not solution.problem.n:
        raise SceneError("There are no points to fit yet.")
    return fitting_script(solution, _data(state))


def fitting_script(solution: Solution, data: str) -> str:
    """`data` is code that sets X and y. The script then defines `decision_function`."""
    reason = _beyond_scikit_learn(solution.problem, solution)
    imports, fit = _with_our_engine(solution, reason) if reason else _with_scikit_learn(solution)
    heading = (
        '"""Reproduces a fit from SVM Explainer. Points are numbered from 1.\n\n'
        f'{NEEDS_ENGINE if reason else NEEDS_SCIKIT_LEARN}\n"""'
    )
    return (
        f"{heading}\n\nimport numpy as np\n{imports}\n\n{data}\n{_weights(solution.problem)}{fit}"
    )
