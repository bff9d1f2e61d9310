"""What the student changes in Choosing c, beside c itself."""

from dataclasses import replace

import numpy as np

from svm_explainer.common.scaling import standardised
from svm_explainer.scene import Field, Flag, Number, Scene, Stroke

from .charts import MAP_C, MAP_GAMMA

OPTIONS: dict[str, Field] = {
    "threshold": Number(0.0),
    "shrunk": Flag(True),  # the first feature is in a unit 1,000 times as large
    "standardised": Flag(),
}


def load_model(scene: Scene, stroke: Stroke) -> Scene:
    """Take the c and γ of the cell that was clicked."""
    c, gamma = (
        grid[np.abs(np.log10(grid) - at).argmin()]
        for grid, at in zip((MAP_C, MAP_GAMMA), stroke.end, strict=True)
    )
    return scene.set(c=c, gamma=gamma)


def rescaled(scene: Scene) -> Scene:
    """Show the same points in other units."""
    X, (across, up) = scene.points.X, scene.points.axes
    if not len(X):
        return scene
    if scene["shrunk"]:
        X = X / [1000, 1]
        across = across.replace("(mm)", "(m)") if "(mm)" in across else f"{across} ÷ 1000"
    if scene["standardised"]:
        X, (across, up) = standardised(X, [name.split(" (")[0] for name in scene.points.axes])
    return replace(scene, points=replace(scene.points, X=X, axes=(across, up))).fitted()
