"""A short Python script that reproduces one SVM on two classes."""

import textwrap

import numpy as np

from svm_engine import Problem, Solution, Status
from svm_engine.multiclass import balanced_weights

from ..page import State
from ..scene import SceneError
from .scripting import (
    NO_POINTS_TO_FIT,
    beyond_libsvm,
    engine_import,
    hard_margin_bound,
    whole_script,
)
from .spreadsheet import feature_names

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
        bound = hard_margin_bound([solution])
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
    return engine_import(problem.kernel, "Problem", "solve"), textwrap.dedent(fit) + print_w


def _beyond_scikit_learn(solution: Solution) -> str | None:
    problem = solution.problem
    if problem.bias and len(set(problem.y)) == 1:
        return "SVC needs two classes"
    if solution.status == Status.INFEASIBLE:
        return "SVC cannot tell that a hard margin is infeasible"
    return beyond_libsvm([solution])


def script(state: State) -> str:
    solution = state.solution
    if not solution.problem.n:
        raise SceneError(NO_POINTS_TO_FIT)
    return fitting_script(solution, _data(state))


def fitting_script(solution: Solution, data: str) -> str:
    """`data` is code that sets X and y. The script then defines `decision_function`."""
    reason = _beyond_scikit_learn(solution)
    imports, fit = _with_our_engine(solution, reason) if reason else _with_scikit_learn(solution)
    return whole_script(imports, f"{data}\n{_weights(solution.problem)}{fit}")
