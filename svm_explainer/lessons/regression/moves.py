"""The tube's edges, which the student drags, and a window that suits both x and y."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from svm_engine import Solution, Vector
from svm_explainer.scene import Field, Flag, Integer, Number, Scene, Stroke
from svm_explainer.scene.stroke import draw

from .mathematics import Units

WIDEST_TUBE = 2.0  # on the slider
EMPTIEST_WINDOW = 3  # times the points' own extent
LAST_FRAME = 999  # past the end of any run
OPTIONS: dict[str, Field] = {
    "epsilon": Number(0.3, 0, 100),
    "framed": Flag(),  # whether the window has been checked since the step opened
    "frame": Integer(0, 0, LAST_FRAME),
}
CURVE_SAMPLES = 241
# Where along the curve the diamonds are: clear of the points, and of each other in a narrow tube.
HANDLE_SAMPLES = np.array([221, 231])
SIDES = np.array([1, -1])


def curve_places(scene: Scene) -> Vector:
    return np.linspace(*scene.window[:2], CURVE_SAMPLES)


def fitted(scene: Scene) -> Scene:
    """Show every point. Unlike two features, x and y need not share a scale."""
    if len(scene.points) < 3 or not np.ptp(scene.points.X, axis=0).all():
        return scene.fitted()
    low, high = scene.points.X.min(axis=0), scene.points.X.max(axis=0)
    # The second term leaves room for a tube around points that lie nearly level.
    room = np.maximum([0.1, 0.18] * (high - low), 0.4 * Units.of(scene).size)
    return scene.set(window=tuple(np.column_stack([low - room, high + room]).ravel()))


def _window_suits(scene: Scene) -> bool:
    """Say whether every point is in view, and neither axis squeezes them into a thin strip."""
    X, (low, high) = scene.points.X, np.reshape(scene.window, (2, 2)).T
    squeezed = len(X) > 2 and (high - low > EMPTIEST_WINDOW * np.ptp(X, axis=0)).any()
    return bool(((low <= X) & (high >= X)).all() and not squeezed)


def with_own_window(scene: Scene) -> Scene:
    """Replace a window that was meant for a classifier, but not one that the user zooms to here."""
    unsuited = not (scene["framed"] or _window_suits(scene))
    if len(scene.points) and (unsuited or scene.window == scene.fitted().window):
        scene = fitted(scene)
    return scene.set(framed=True)


def draw_on_own_axes(scene: Scene, stroke: Stroke) -> Scene:
    """Apply the chosen tool, where the axes may differ in scale by any factor."""
    if scene.tool == "pan":
        return draw(scene, stroke)
    if not len(scene.points) and np.isfinite(stroke.view).all():
        scene = scene.set(window=tuple(np.ravel(stroke.view)))  # the empty plane has equal scales
    if scene.snap:
        return draw(scene, stroke)
    # Places are rounded to suit the window's longer side, which would be too coarse for the other.
    shorter = float(np.diff(np.reshape(scene.window, (2, 2))).min())
    drawn = draw(replace(scene, window=(0.0, shorter, 0.0, shorter)), stroke)
    return replace(drawn, window=scene.window)


def drag_edge(solution_of: Callable[[Scene], Solution], scene: Scene, stroke: Stroke) -> Scene:
    """Widen or narrow the tube by its diamonds or anywhere along an edge, or else use the tool."""
    if not len(scene.points):
        return draw_on_own_axes(scene, stroke)
    units, x = Units.of(scene), curve_places(scene)
    f = solution_of(scene).decision_function(units.inputs(x))
    edges = np.array([np.column_stack([x, units.height(f + s * scene["epsilon"])]) for s in SIDES])
    grabbed = stroke.grabbed(np.vstack([edges[[0, 1], HANDLE_SAMPLES], scene.points.X]))
    is_sweep = scene.brush or stroke.erasing or scene.tool in ("erase", "pan")
    if grabbed is None and stroke.moved and not is_sweep:
        nearest = stroke.grabbed(edges)
        grabbed = None if nearest is None else nearest // CURVE_SAMPLES
        if grabbed is not None and not scene["epsilon"]:  # both edges are one line
            grabbed = int(stroke.end[1] < stroke.start[1])
    if grabbed is None or grabbed >= len(SIDES):
        return draw_on_own_axes(scene, stroke)
    rise = (stroke.end - stroke.start)[1] / units.size[1]
    outward = SIDES[grabbed] * rise
    widest = max(WIDEST_TUBE, scene["epsilon"])
    return scene.set(epsilon=round(float(np.clip(scene["epsilon"] + outward, 0, widest)), 3))
