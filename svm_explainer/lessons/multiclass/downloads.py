"""The CSV and the script. Each holds both schemes, so that they can be compared."""

from svm_engine import Solution, solve
from svm_engine.multiclass import BinaryPart
from svm_explainer.export import csv_file, script_file
from svm_explainer.export.scripting import beyond_svc, engine_import, whole_script
from svm_explainer.export.spreadsheet import csv_text, inert
from svm_explainer.live import known
from svm_explainer.page import Download, State, memo
from svm_explainer.scene import Scene, SceneError

from .mathematics import TIED_SCORES, Decision
from .training import SCHEMES, key_of, parts_of

WITH_SCIKIT_LEARN = '''\
def train(rows, positive):
    """Return the score function of one two-class SVM."""
    model = SVC(C=C, **{kernel!r}, tol=1e-9)
    return model.fit(X[rows], positive[rows], sample_weight=weights[rows]).decision_function
'''
WITH_ENGINE = '''\
def train(rows, positive):
    """Return the score function of one two-class SVM. {reason}."""
    kernel = {kernel!r}
    problem = Problem(X[rows], positive[rows], C * rows.sum(), kernel, {bias}, weights[rows])
    return solve(problem).decision_function
'''
BOTH_SCHEMES = f'''\
present = np.unique(labels).tolist()
everyone = np.ones(len(X), dtype=bool)
against_rest = [train(everyone, labels == j) for j in present]
pairs = {{
    (j, k): train((labels == j) | (labels == k), labels == j) for j, k in combinations(present, 2)
}}


def one_vs_rest(points):
    """The class with the highest score wins. A tie, up to rounding, goes to the earliest."""
    scores = np.array([f(points) for f in against_rest])
    return np.take(present, np.argmax(scores >= scores.max(axis=0) - {TIED_SCORES}, axis=0))


def one_vs_one(points):
    """The class with the most votes wins. A tie goes to the earliest class."""
    winners = np.array([np.where(f(points) > 0, j, k) for (j, k), f in pairs.items()])
    return np.take(present, np.argmax([np.sum(winners == j, axis=0) for j in present], axis=0))


print("mistakes of one-vs-rest:", np.sum(one_vs_rest(X) != labels))
print("mistakes of one-vs-one:", np.sum(one_vs_one(X) != labels))
'''


def _check_classes(scene: Scene) -> None:
    if len(scene.points.present) < 2:
        raise SceneError("There is nothing to fit yet. Add points of at least two classes.")


def _solved(scene: Scene, scheme: str) -> list[tuple[BinaryPart, Solution]]:
    return [(part, memo(solve, part.problem)) for part in parts_of(scene, scheme)]


def spreadsheet(state: State) -> Download:
    """Each point's class and predictions, then its f and α in each SVM."""
    _check_classes(state.scene)
    points = state.scene.points
    names = [inert(name) for name in points.names]
    ours: dict[str, list[object]] = {
        "class": [names[number] for number in points.numbers],
        "class_number": (points.numbers + 1).tolist(),
    }
    details: dict[str, list[object]] = {}
    for scheme in SCHEMES:
        solved = _solved(state.scene, scheme)
        scores = [solution.decision_function(points.X) for _, solution in solved]
        predicted = known(Decision([part for part, _ in solved], scores).predicted)
        ours[scheme.replace("-", "_")] = [names[int(number)] for number in predicted]
        for (part, solution), f in zip(solved, scores, strict=True):
            alpha = dict(zip(part.rows.tolist(), solution.alpha.tolist(), strict=True))
            details[f"f_{key_of(part)}"] = f.tolist()
            details[f"alpha_{key_of(part)}"] = [alpha.get(row, "") for row in range(len(points))]
    theirs = list(zip(points.axes, points.X.T.tolist(), strict=True))
    return csv_file("svm-points.csv", csv_text(theirs, ours | details))


def _data(scene: Scene) -> str:
    points = scene.points
    pairs = zip(points.X.tolist(), points.numbers.tolist(), strict=True)
    rows = "".join(f"    [{x1!r}, {x2!r}, {number + 1}],\n" for (x1, x2), number in pairs)
    classes = {number + 1: points.names[number] for number in points.present}
    weights = "np.ones(len(X))"
    if scene.balance_classes:
        weights = "len(X) / (len(classes) * np.bincount(labels)[labels])  # balanced classes"
    return (
        f"features = {points.axes!a}\nclasses = {classes!a}\n"
        f"table = np.array([\n{rows}])\nX, labels = table[:, :2], table[:, 2].astype(int)\n"
        f"weights = {weights}\n"
        f"c = {scene.c!r}\nC = c / len(X)  # the same for every SVM, however few points it sees\n"
    )


def script(state: State) -> Download:
    scene, kernel = state.scene, state.scene.problem.kernel
    _check_classes(scene)
    solutions = (solution for scheme in SCHEMES for _, solution in _solved(scene, scheme))
    if reason := beyond_svc(scene.bias, solutions):
        imports = engine_import(kernel, "Problem", "solve")
        train = WITH_ENGINE.format(reason=reason, kernel=kernel, bias=scene.bias)
    else:
        imports = "from sklearn.svm import SVC"
        train = WITH_SCIKIT_LEARN.format(kernel=kernel.sklearn_arguments())
    code = f"{_data(scene)}\n\n{train}\n\n{BOTH_SCHEMES}"
    purpose = "Reproduces a classifier of many classes from SVM Explainer."
    return script_file(whole_script(imports, code, purpose, "from itertools import combinations"))
