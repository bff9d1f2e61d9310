"""What all the exported scripts share: their frame, and the choice of the library that they use.

A script uses scikit-learn, which students know, unless that would not reproduce the fit.
"""

import textwrap
from collections.abc import Iterable

from svm_engine import Kernel, Solution

from ..scene import Points, SceneError

# LIBSVM keeps kernel values in 32 bits, so f is off by about 1e-7 · Σα · K(x, x). Beyond this
# size of that product it no longer reproduces the fit to a few digits.
LIBSVM_REACH = 1e5
LARGEST_FLOAT32 = 3e38
OF_ONE_FIT = "Reproduces a fit from SVM Explainer. Points are numbered from 1."
NEEDS_SCIKIT_LEARN = "It needs numpy and scikit-learn: pip install numpy scikit-learn"
NEEDS_ENGINE = (
    "It needs numpy and svm_engine, which comes with SVM Explainer: run `pip install .` in that\n"
    "project's folder, or use the Python that runs the app."
)
NO_POINTS_TO_FIT = "There are no points to fit yet."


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


def beyond_svc(bias: bool, solutions: Iterable[Solution]) -> str | None:
    """The same for a script that calls SVC as it is, with no trick to remove the bias."""
    return beyond_libsvm(solutions) if bias else "SVC always has a bias"


def hard_margin_bound(solutions: Iterable[Solution]) -> str:
    """Return the line that sets scikit-learn's C, which cannot be infinite."""
    above = 10 * max(solution.alpha.max() for solution in solutions)
    return f"C = {above:.3g}  # any C above every multiplier gives the hard margin"


def engine_import(kernel: Kernel, *names: str) -> str:
    return f"from svm_engine import {', '.join([type(kernel).__name__, *names])}"


def whole_script(imports: str, code: str, purpose: str = OF_ONE_FIT, standard: str = "") -> str:
    """Put a heading and the imports above the code. `standard` imports from Python's library."""
    needs = NEEDS_ENGINE if "svm_engine" in imports else NEEDS_SCIKIT_LEARN
    parts = (f'"""{purpose}\n\n{needs}\n"""', standard, f"import numpy as np\n{imports}", code)
    return "\n\n".join(filter(None, parts))


def script_on_points(points: Points, imports: str, fit: str) -> str:
    """Return a script that sets `rows` to the points' coordinates, and then runs `fit`."""
    if not len(points):
        raise SceneError(NO_POINTS_TO_FIT)
    rows = "".join(f"    {row!r},\n" for row in points.X.tolist())
    data = f"features = {points.axes!a}\nrows = np.array([\n{rows}])\n"
    return whole_script(imports, f"{data}\n{textwrap.dedent(fit)}")
