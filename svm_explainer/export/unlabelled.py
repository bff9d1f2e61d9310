"""The frame of a script for a fit that ignores the classes."""

import textwrap

from ..scene import Points, SceneError
from .script import NEEDS_SCIKIT_LEARN


def script_on_points(
    points: Points, imports: str, fit: str, needs: str = NEEDS_SCIKIT_LEARN
) -> str:
    """Return a script that sets `rows` to the points' coordinates, and then runs `fit`."""
    if not len(points):
        raise SceneError("There are no points to fit yet.")
    rows = "".join(f"    {row!r},\n" for row in points.X.tolist())
    return (
        f'"""Reproduces a fit from SVM Explainer. Points are numbered from 1.\n\n{needs}\n"""\n\n'
        f"import numpy as np\n{imports}\n\n"
        f"features = {points.axes!a}\nrows = np.array([\n{rows}])\n\n{textwrap.dedent(fit)}"
    )
