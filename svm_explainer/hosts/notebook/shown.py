"""The rows that a page is fitted on, and their SVMs, for the student's own code."""

from itertools import combinations
from typing import Any

from numpy.typing import NDArray

from svm_engine import Matrix, Solution, solve
from svm_engine.multiclass import balanced_weights, one_vs_one

from ...data import Table, build
from ...page import State
from ...your_data.prepared import Prepared, prepared, table_of
from .given import PADDING, Given, in_order, usual_labels
from .opening import DATA, TABLE_NAME


def shown_rows(state: State, given: Given | None) -> tuple[Matrix, NDArray[Any]]:
    """Return copies of X and y."""
    points, upload = state.scene.points, state.scene.upload
    X, features = points.X, tuple(points.axes)
    y = given.labels_of(points) if given else usual_labels(points)
    if upload and state.page.name == DATA and isinstance(ready := prepared(upload), Prepared):
        study, table = ready.study, table_of(upload)
        assert isinstance(table, Table)
        X, features = study.X[: study.training], study.features
        rows = build(table, ready.choices).rows[study.places[: study.training]]
        is_given = given and (upload.name, ready.choices.label) == (TABLE_NAME, given.label)
        y = (
            given.classes[given.codes[rows]]
            if given and is_given
            else table[ready.choices.label][rows]
        )
    if features[-1] == PADDING and not X[:, -1].any():
        X = X[:, :-1]
    return X.copy(), y


def pairwise_solutions(state: State, given: Given | None) -> dict[tuple[Any, Any], Solution]:
    (X, y), scene = shown_rows(state, given), state.scene
    classes, codes = in_order(y)
    labels, model = classes.tolist(), scene.problem
    weights = balanced_weights(codes) if scene.balance_classes and not scene.hard else None
    parts = one_vs_one(X, codes, model.c, model.kernel, model.bias, weights)
    pairs = combinations(labels, 2)
    return {pair: solve(part.problem) for pair, part in zip(pairs, parts, strict=True)}
