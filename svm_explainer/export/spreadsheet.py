"""The points with their multipliers, as CSV."""

import csv
import io

import numpy as np

from svm_engine import PointClass, Solution, Status

from ..page import State
from ..scene import Points


def inert(name: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running a name as a formula."""
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name


def feature_names(state: State) -> tuple[str, ...]:
    """Name each column of the problem that is shown. A lesson may have lifted the points."""
    return (*state.scene.points.axes, "x₃")[: state.solution.problem.X.shape[1]]


def solution_columns(solution: Solution) -> dict[str, list[object]]:
    if solution.status == Status.INFEASIBLE:
        return {}
    return {
        "alpha": solution.alpha.tolist(),
        "y_times_f": solution.margins.tolist(),
        "slack": solution.slack.tolist(),
        "kkt_class": [PointClass(kind).name.lower() for kind in solution.classes],
    }


def csv_text(theirs: list[tuple[str, list[object]]], ours: dict[str, list[object]]) -> str:
    """The user's columns keep their names. Ours give way where one is taken, as y often is."""
    names = [inert(name) for name, _ in theirs]
    taken = {name.lower() for name in names}
    for name in ours:
        name = "label" if name == "y" and name in taken else name
        while name.lower() in taken:
            name = f"svm_{name}"
        names.append(name)
    output = io.StringIO()
    # Quoted, a name cannot split into cells where the spreadsheet's separator is the semicolon.
    writer = csv.writer(output, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(names)
    writer.writerows(zip(*(cells for _, cells in theirs), *ours.values(), strict=True))
    return output.getvalue()


def spreadsheet(state: State) -> str:
    solution, points = state.solution, state.scene.points
    X, y = solution.problem.X, solution.problem.y
    ours: dict[str, list[object]] = {"y": y.astype(int).tolist()}
    if points.rest and np.array_equal(y, points.y):  # some steps solve for only a few points
        ours["class"] = [inert(points.names[number]) for number in points.numbers]
    elif points.classes != Points.classes:
        ours["class"] = [inert(points.classes[int(label > 0)]) for label in y]
    theirs = list(zip(feature_names(state), X.T.tolist(), strict=True))
    return csv_text(theirs, ours | solution_columns(solution))
