"""What the predictions and the script hold for more than two classes."""

import numpy as np

from svm_engine import Matrix, Solution, Status, solve
from svm_engine.multiclass import BinaryPart, votes

from ..export.scripting import beyond_svc, engine_import, hard_margin_bound, whole_script
from ..page import State
from ..scene import SceneError
from .learner import Learner, elected
from .study import MOST_CELLS, Study, pair_titles

NO_PREDICTIONS = "No hard margin exists for these rows, so there are no predictions."
WITH_SCIKIT_LEARN = """\
{bound}
kernel = {kernel!r}
# SVC trains an SVM for each pair of classes, and takes a vote.
model = SVC(C=C, **kernel{weighted}, decision_function_shape="ovo", tol=1e-9).fit(X, y)
scores = model.decision_function(every_X)  # a column for each pair
predictions = model.predict(every_X).astype(int)
print("support vectors:", np.sort(model.support_) + 1)
"""
WITH_OUR_ENGINE = """\
# {reason}, so this uses the engine of SVM Explainer.
parts = one_vs_one(X, y.astype(int), {c}, {kernel!r}, bias={bias}{weighted})
solutions = [solve(part.problem) for part in parts]
scores = np.column_stack([solution.decision_function(every_X) for solution in solutions])
predictions = np.argmax([votes(parts, scores.T, k) for k in range(len(classes))], axis=0)
print("statuses:", *(solution.status for solution in solutions))
"""
PRINT_W = """\
for (first, second), w in zip(combinations(classes, 2), {weights}):
    print(ascii(first), "against", ascii(second), "w =", w)
"""


def _solved(state: State, study: Study) -> tuple[list[BinaryPart], list[Solution]]:
    parts = Learner.of(state.scene).parts(study, state.scene.problem.c)
    solutions = [solve(part.problem) for part in parts]
    if any(solution.status == Status.INFEASIBLE for solution in solutions):
        raise SceneError(NO_PREDICTIONS)
    return parts, solutions


def voted(state: State, study: Study, X: Matrix) -> tuple[np.ndarray, dict[str, list[object]]]:
    """Return the number of each row's predicted class, and the columns that account for it."""
    parts, solutions = _solved(state, study)
    scores = [solution.decision_function(X) for solution in solutions]
    columns: dict[str, list[object]] = {
        f"votes for {name}": votes(parts, scores, number).tolist()
        for number, name in enumerate(study.classes)
    }
    if len(X) * len(parts) <= MOST_CELLS:
        titled = zip(pair_titles(study.classes), scores, strict=True)
        columns |= {f"f of {title}": f.tolist() for title, f in titled}
    supported = [part.rows[fit.support] for part, fit in zip(parts, solutions, strict=True)]
    times = np.bincount(np.concatenate(supported), minlength=study.training)
    at = dict(zip(study.places[: study.training].tolist(), times.tolist(), strict=True))
    columns["SVMs that it supports"] = [at.get(place, "") for place in range(len(X))]
    return np.asarray(elected(parts, scores)), columns


def voting_script(state: State, study: Study, data: str) -> str:
    """`data` is code that sets X, y and every_X. The script then sets `predictions`."""
    scene, learner, (_, solutions) = state.scene, Learner.of(state.scene), _solved(state, study)
    kernel = learner.kernel
    if reason := beyond_svc(scene.bias, solutions):
        imports = (
            f"{engine_import(kernel, 'solve')}\n"
            "from svm_engine.multiclass import balanced_weights, one_vs_one, votes"
        )
        weighted = ", weights=balanced_weights(y)" if learner.balanced else ""
        settings = {"c": "np.inf" if scene.hard else scene.c, "kernel": kernel, "bias": scene.bias}
        fit = WITH_OUR_ENGINE.format(reason=reason, weighted=weighted, **settings)
        weights = "[solution.w for solution in solutions]"
    else:
        bound = f"c = {scene.c!r}\nC = c / len(y)  # scikit-learn's C is c/n"
        if scene.hard:
            bound = hard_margin_bound(solutions)
        weighted = ', class_weight="balanced"' if learner.balanced else ""
        arguments = kernel.sklearn_arguments()
        fit = WITH_SCIKIT_LEARN.format(bound=bound, kernel=arguments, weighted=weighted)
        imports, weights = "from sklearn.svm import SVC", "model.coef_"
    if solutions[0].w is None:
        return whole_script(imports, f"{data}\n{fit}")
    code = f"{data}\n{fit}{PRINT_W.format(weights=weights)}"
    return whole_script(imports, code, standard="from itertools import combinations")
