"""The points with their multipliers, as CSV."""

import csv
import io

from svm_engine import PointClass, Status

from ..page import State
from ..scene import Points


def _inert(name: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running a name as a formula."""
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name


def feature_names(state: State) -> tuple[str, ...]:
    """Name each column of the problem that is shown. A lesson may have lifted the points."""
    return (*state.scene.points.axes, "x₃")[: state.solution.problem.X.shape[1]]


def spreadsheet(state: State) -> str:
    solution, classes = state.solution, state.scene.points.classes
    X, y = solution.problem.X, solution.problem.y
    columns: dict[str, list[object]] = {"y": y.astype(int).tolist()}
    if classes != Points.classes:
        columns["class"] = [_inert(classes[int(label > 0)]) for label in y]
    if solution.status != Status.INFEASIBLE:
        columns["alpha"] = solution.alpha.tolist()
        columns["y_times_f"] = solution.margins.tolist()
        columns["slack"] = solution.slack.tolist()
        columns["kkt_class"] = [PointClass(kind).name.lower() for kind in solution.classes]
    output = io.StringIO()
    # Quoted, a name cannot split into cells where the spreadsheet's separator is the semicolon.
    writer = csv.writer(output, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow([*map(_inert, feature_names(state)), *columns])
    writer.writerows(zip(*X.T.tolist(), *columns.values(), strict=True))
    return output.getvalue()
