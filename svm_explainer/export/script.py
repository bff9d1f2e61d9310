"""A short Python script that reproduces the fit."""

import textwrap

from svm_engine import Status, solve

from ..analysis.support import self_similarities
from ..page import memo
from ..scene import Scene, SceneError

# LIBSVM keeps kernel values in 32 bits, so f is off by about 1e-7 · Σα · K(x, x). Beyond this
# size of that product it no longer reproduces the fit to a few digits.
LIBSVM_REACH = 1e5


def _data(scene: Scene) -> str:
    points = scene.points
    rows = "".join(f"    [{x1!r}, {x2!r}, {y:.0f}],\n" for x1, x2, y in points.rows.tolist())
    return (
        f"features = {points.axes!a}\nclasses = {points.classes!a}  # y = -1, y = +1\n"
        f"rows = np.array([\n{rows}])\nX, y = rows[:, :2], rows[:, 2]\n"
    )


def _with_scikit_learn(scene: Scene, largest_alpha: float) -> tuple[str, str]:
    kernel = {
        "linear": 'kernel="linear"',
        "poly": f'kernel="poly", degree={scene.degree}, gamma={scene.gamma!r}, coef0=1.0',
        "rbf": f'kernel="rbf", gamma={scene.gamma!r}',
    }[scene.kernel]
    if scene.hard:
        ceiling = (
            f"C = {10 * largest_alpha:.3g}  # any C above every multiplier gives the hard margin"
        )
    else:
        ceiling = (
            f"c = {scene.c!r}\nC = c / len(y)  # scikit-learn's C is c/n = {scene.ceiling:.6g}"
        )
    fit = f"""\
        model = SVC(C=C, {kernel}, tol=1e-9).fit(X, y)

        f = model.decision_function(X)
        print("support vectors:", np.sort(model.support_) + 1)
        print("b =", model.intercept_[0])
    """
    weights = 'print("w =", model.coef_[0])\n' if scene.kernel == "linear" else ""
    return "from sklearn.svm import SVC", f"{ceiling}\n{textwrap.dedent(fit)}{weights}"


def _with_our_engine(scene: Scene, reason: str) -> tuple[str, str]:
    kernel = scene.problem.kernel
    fit = f"""\
        # {reason}, so this uses the engine that comes with svm-explainer.
        problem = Problem(X, y, c={"np.inf" if scene.hard else scene.c}, kernel={kernel!r}, bias={scene.bias})
        solution = solve(problem)

        f = solution.decision_function(X)
        print("status:", solution.status)
        print("support vectors:", solution.support + 1)
        print("b =", solution.b)
    """  # noqa: E501
    weights = 'print("w =", solution.w)\n' if scene.kernel == "linear" else ""
    imports = f"from svm_engine import {type(kernel).__name__}, Problem, solve"
    return imports, textwrap.dedent(fit) + weights


def script(scene: Scene) -> str:
    if not len(scene.points):
        raise SceneError("There are no points to fit yet.")
    problem, solution = scene.problem, memo(solve, scene.problem)
    size = self_similarities(problem).max()
    if not scene.bias:
        imports, fit = _with_our_engine(scene, "SVC always has a bias")
    elif len(set(problem.y)) == 1:
        imports, fit = _with_our_engine(scene, "SVC needs two classes")
    elif solution.status == Status.INFEASIBLE:
        imports, fit = _with_our_engine(scene, "SVC cannot tell that a hard margin is infeasible")
    elif size * solution.alpha.sum() > LIBSVM_REACH:
        imports, fit = _with_our_engine(scene, "SVC loses its precision on numbers this large")
    else:
        imports, fit = _with_scikit_learn(scene, solution.alpha.max())
    heading = '"""Reproduces a fit from SVM Explainer. Points are numbered from 1."""'
    return f"{heading}\n\nimport numpy as np\n{imports}\n\n{_data(scene)}\n{fit}"
