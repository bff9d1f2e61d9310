"""The predictions for every row, and a script that reproduces them."""

import numpy as np

from svm_engine import Matrix, Status

from ..data import Table, build
from ..export.script import fitting_script
from ..export.spreadsheet import csv_text, inert, solution_columns
from ..page import State
from ..scene import SceneError
from .prepared import Prepared
from .study import MOST_CELLS, Study, all_rows
from .voting_downloads import NO_PREDICTIONS, voted, voting_script

SCALING = """\
# The scale comes from the training rows alone.
centre = every_X[training].mean(axis=0)
spread = np.where(np.ptp(every_X[training], axis=0) > 0, every_X[training].std(axis=0), 1)
every_X = (every_X - centre) / spread
"""
BY_SIGN = """
scores = decision_function(every_X)
predictions = np.where(scores > 0, 1, -1)"""
TESTING = """
wrong = predictions != every_y
print("training errors:", wrong[training].sum(), "of", training.sum())
print("held-out errors:", wrong[~training].sum(), "of", (~training).sum())
print("predictions:", *predictions)
"""


def _check_solved(state: State) -> None:
    if state.solution.status == Status.INFEASIBLE:
        raise SceneError(NO_PREDICTIONS)


def _scored(state: State, study: Study, X: Matrix) -> dict[str, list[object]]:
    """Return the columns for two classes. A score of exactly 0 gives class −1."""
    _check_solved(state)
    f, names = state.solution.decision_function(X), [inert(name) for name in study.classes]
    columns: dict[str, list[object]] = {
        "f": f.tolist(),
        "predicted": [names[positive] for positive in (f > 0).tolist()],
    }
    for name, values in solution_columns(state.solution).items():
        at = dict(zip(study.places[: study.training].tolist(), values, strict=True))
        columns[name] = [at.get(place, "") for place in range(len(X))]
    return columns


def predictions(state: State, table: Table, ready: Prepared) -> str:
    """Every usable row, in the file's order, and also those that a sample has left out."""
    study, choices = ready.study, ready.choices
    dataset = build(table, choices)
    X, y, held_out = all_rows(dataset)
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
    roles[study.places[: study.training]] = "training"
    names = [inert(name) for name in study.classes]
    ours: dict[str, list[object]] = {
        "y": y.astype(int).tolist(),
        "class": [names[place] for place in np.maximum(y, 0).astype(int).tolist()],
        "row": [row + 1 for _, part in sources for row in part.rows.tolist()],
        "set": roles.tolist(),
    }
    if study.multiclass:
        numbers, columns = voted(state, study, study.scaled(X))
        ours |= {"predicted": [names[number] for number in numbers.tolist()]} | columns
    else:
        ours |= _scored(state, study, study.scaled(X))
    return csv_text(list(theirs.items()), ours)


def script(state: State, ready: Prepared) -> str:
    study, order = ready.study, np.argsort(ready.study.places)
    table = np.column_stack([study.raw, study.y, np.arange(len(order)) < study.training])[order]
    rows = "".join(" ".join(repr(v).removesuffix(".0") for v in r) + "\n" for r in table.tolist())
    labels = "y = 0, 1, 2, ..." if study.multiclass else "y = -1, y = +1"
    data = (
        f"features = {study.features!a}\n"
        f"classes = {study.classes!a}  # {labels}\n"
        "# Each row has its features, its label y, and 1 if the SVM trains on it.\n"
        f'rows = np.loadtxt("""\\\n{rows}""".splitlines())\n'
        "every_X, every_y, training = rows[:, :-2], rows[:, -2], rows[:, -1] == 1\n"
        f"{SCALING if study.standardise else ''}"
        "X, y = every_X[training], every_y[training]\n"
    )
    if study.multiclass:
        return voting_script(state, study, data) + TESTING
    _check_solved(state)
    return fitting_script(state.solution, data) + BY_SIGN + TESTING
