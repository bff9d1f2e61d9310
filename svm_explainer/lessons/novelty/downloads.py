"""The Novelty lesson's CSV, and its scripts for scikit-learn's OneClassSVM and NuSVC."""

import numpy as np

from svm_engine import PointClass, Solution
from svm_explainer.export import FILES, csv_file, script_file
from svm_explainer.export.script import fitting_script
from svm_explainer.export.scripting import LIBSVM_REACH, beyond_libsvm, script_on_points
from svm_explainer.export.spreadsheet import csv_text
from svm_explainer.page import Download, State

ONE_CLASS = """\
    X = rows
    nu = {nu!r}  # the same SVM as c = {c:.6g}
    model = OneClassSVM(nu=nu, **{kernel!r}, tol=1e-9).fit(X)


    def decision_function(points):
        \"\"\"The score f, which is below 1 for a novelty. scikit-learn scales and shifts it.\"\"\"
        return 1 + model.decision_function(points) / model.offset_[0]


    f = decision_function(X)
    print("support vectors:", np.sort(model.support_) + 1)
"""
TWO_CLASSES = """\
    X, y = rows, np.array({labels})
    nu = {nu!r}  # the same SVM as c = {c:.6g}
    model = NuSVC(nu=nu, **{kernel!r}, tol=1e-9).fit(X, y)
    decision_function = model.decision_function

    f = decision_function(X)
    print("support vectors:", np.sort(model.support_) + 1)
    print("b =", model.intercept_[0])
"""
NEW_POINT = 'print("f of the new point:", decision_function(np.array([{place}]))[0])\n'


def _nu_fixes_the_fit(solution: Solution) -> bool:
    """Say whether scikit-learn can find this very f from ν.

    Unless each class has a free multiplier, several c may share one ν. And LIBSVM divides f by
    c/n, so if that is far from 1, f is lost in its tolerance or overflows its 32-bit kernel.
    """
    problem = solution.problem
    free = problem.y[solution.classes == PointClass.FREE]
    in_reach = max(problem.C, 1 / problem.C) <= LIBSVM_REACH and not beyond_libsvm([solution])
    return set(free) == set(problem.y) and solution.norm_w > 0 and in_reach


def script(state: State) -> Download:
    solution, scene = state.solution, state.scene
    problem = solution.problem
    if problem.n and not _nu_fixes_the_fit(solution):
        data = f"X = np.array({problem.X.tolist()})\ny = np.array({problem.y.tolist()})\n"
        code = fitting_script(solution, data)
    else:
        model, fit = ("NuSVC", TWO_CLASSES) if problem.bias else ("OneClassSVM", ONE_CLASS)
        fit = fit.format(
            nu=float(f"{solution.nu:.12g}"),
            c=problem.c,
            kernel=problem.kernel.sklearn_arguments(),
            labels=problem.y.astype(int).tolist(),
        )
        code = script_on_points(scene.points, f"from sklearn.svm import {model}", fit)
    return script_file(code + (NEW_POINT.format(place=scene["probe"]) if scene["probe"] else ""))


def spreadsheet(state: State) -> Download:
    solution, points = state.solution, state.scene.points
    if solution.problem.bias:
        return FILES["csv"](state)
    ours: dict[str, list[object]] = {
        "f": solution.margins.tolist(),
        "alpha": solution.alpha.tolist(),
        "slack": solution.slack.tolist(),
        "novel": np.where((solution.slack > 0) & ~solution.on_margin, 1, 0).tolist(),
    }
    theirs = list(zip(points.axes, points.X.T.tolist(), strict=True))
    return csv_file("svm-points.csv", csv_text(theirs, ours))
