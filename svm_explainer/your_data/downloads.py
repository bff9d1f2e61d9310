"""The predictions for every row, and a script that reproduces them."""

import numpy as np

from svm_engine import Status

from ..data import Table, build
from ..export.script import fitting_script
from ..export.spreadsheet import csv_text, inert, solution_columns
from ..page import State
from ..scene import SceneError
from .prepared import Prepared
from .study import MOST_CELLS, all_rows

SCALING = """\
# The scale comes from the training rows alone.
centre = every_X[training].mean(axis=0)
spread = np.where(np.ptp(every_X[training], axis=0) > 0, every_X[training].std(axis=0), 1)
every_X = (every_X - centre) / spread
"""
PREDICTING = """
scores = decision_function(every_X)
predictions = np.where(scores > 0, 1, -1)
wrong = every_y * scores <= 0
print("training errors:", wrong[training].sum(), "of", training.sum())
print("held-out errors:", wrong[~training].sum(), "of", (~training).sum())
print("predictions:", *predictions)
"""


def _check_solved(state: State) -> None:
    if state.solution.status == Status.INFEASIBLE:
        raise SceneError("No hard margin exists for these rows, so there are no predictions.")


def predictions(state: State, table: Table, ready: Prepared) -> str:
    """Every usable row, in the file's order, and also those that a sample has left out."""
    _check_solved(state)
    study, solution, choices = ready.study, state.solution, ready.choices
    dataset = build(table, choices)
    X, y, held_out = all_rows(dataset)
    f = solution.decision_function(study.scaled(X))
    sources = [(table, dataset)]
    if dataset.validation:
        sources.append((table.validation[str(choices.held_out)], dataset.validation))
    theirs: dict[str, list[object]] = {
        name: [
            inert(source.column(name).text_of(value))
            for source, part in sources
            for value in source.column(name).values[part.rows]
        ]
        for name in choices.ids
    }
    if X.size <= MOST_CELLS:
        theirs |= dict(zip(choices.features, X.T.tolist(), strict=True))
    roles = np.where(held_out, "held out", "not in the sample")
    roles[training := study.places[: study.training]] = "training"
    names = [inert(name) for name in study.classes]
    ours: dict[str, list[object]] = {
        "y": y.astype(int).tolist(),
        "class": [names[positive] for positive in (y > 0).tolist()],
        "row": [row + 1 for _, part in sources for row in part.rows.tolist()],
        "set": roles.tolist(),
        "f": f.tolist(),
        "predicted": [names[positive] for positive in (f > 0).tolist()],
    }
    for name, values in solution_columns(solution).items():
        at = dict(zip(training.tolist(), values, strict=True))
        ours[name] = [at.get(place, "") for place in range(len(y))]
    return csv_text(list(theirs.items()), ours)


def script(state: State, ready: Prepared) -> str:
    _check_solved(state)
    study, order = ready.study, np.argsort(ready.study.places)
    table = np.column_stack([study.raw, study.y, np.arange(len(order)) < study.training])[order]
    rows = "".join(" ".join(repr(v).removesuffix(".0") for v in r) + "\n" for r in table.tolist())
    data = (
        f"features = {study.features!a}\n"
        f"classes = {study.classes!a}  # y = -1, y = +1\n"
        "# Each row has its features, its label y, and 1 if the SVM trains on it.\n"
        f'rows = np.loadtxt("""\\\n{rows}""".splitlines())\n'
        "every_X, every_y, training = rows[:, :-2], rows[:, -2], rows[:, -1] == 1\n"
        f"{SCALING if study.standardise else ''}"
        "X, y = every_X[training], every_y[training]\n"
    )
    return fitting_script(state.solution, data) + PREDICTING
