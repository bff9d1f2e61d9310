"""The points with their multipliers, as CSV."""

import csv
import io

from svm_engine import PointClass, Status, solve

from ..page import memo
from ..scene import Scene


def _inert(name: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running a name as a formula."""
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name


def spreadsheet(scene: Scene) -> str:
    points, solution = scene.points, memo(solve, scene.problem)
    columns: dict[str, list[object]] = {"y": points.y.astype(int).tolist()}
    if points.classes != type(points).classes:
        columns["class"] = [_inert(points.classes[int(label > 0)]) for label in points.y]
    if solution.status != Status.INFEASIBLE:
        columns["alpha"] = solution.alpha.tolist()
        columns["y_times_f"] = solution.margins.tolist()
        columns["slack"] = solution.slack.tolist()
        columns["kkt_class"] = [PointClass(kind).name.lower() for kind in solution.classes]
    output = io.StringIO()
    # Quoted, a name cannot split into cells where the spreadsheet's separator is the semicolon.
    writer = csv.writer(output, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow([*map(_inert, points.axes), *columns])
    writer.writerows(zip(*points.X.T.tolist(), *columns.values(), strict=True))
    return output.getvalue()
