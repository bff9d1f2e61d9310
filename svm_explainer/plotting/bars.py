"""The multipliers of a solution, as bars."""

import numpy as np

from svm_engine import Vector

from ..figures.chart import Trace, axis, line, markers, plot, strokes
from ..figures.multipliers import HEADROOM, MOST_BARS, multipliers, places, scale_of
from ..figures.plane import FEW_POINTS
from ..figures.theme import colour
from ..still import Evaluation
from ..still.numerals import formatted
from .finishing import Draft
from .shown import Shown, formulation


def _own_bounds(x: Vector, bounds: Vector, name: str) -> Trace:
    size = 7 if len(x) <= 100 else 3
    dual = colour("dual")
    return markers((x, bounds), dual, size, symbol="line-ew", edge=dual, edge_width=2, name=name)


def _names_a_bound(trace: Trace) -> bool:
    written = trace.get("textfont", {}).get("color") is colour("dual")
    return written or trace.get("meta") == "upper-bound"


def alpha_bars(shown: Shown) -> Draft:
    if shown.solution.proof:
        raise ValueError(
            "No hard margin separates these classes, so no multipliers are best. "
            "figure(solution) shows why."
        )
    anywhere = np.zeros((len(shown.rows), 2))
    scene, fit, evaluate = shown.scene(anywhere), shown.fit(anywhere), Evaluation()
    alpha, bounds = shown.solution.alpha[shown.rows], shown.problem.bounds[shown.rows]
    top, notes = float(evaluate(scale_of(fit))), shown.notes
    chart, x = multipliers(scene, fit, top), places(scene)
    if len(alpha) > MOST_BARS:
        x = np.asarray(places(scene, alpha / top))
        notes.append("Each class is sorted by α.")

    # The page draws shares of `top`, so that its axes hold still while c sweeps. Here α is itself.
    drawn = chart["spec"]["figure"]
    traces = [t | {"y": top * np.array(evaluate(t["y"]), float)} for t in drawn["data"]]
    if any(len(set(bounds[shown.y == label])) > 1 for label in (1, -1)):
        traces = [trace for trace in traces if not _names_a_bound(trace)]
        traces.append(_own_bounds(x, bounds, "upper bound, weight × c/n"))
    drawn["data"] = traces
    layout = drawn["layout"]
    layout["yaxis"] = axis("α", *(top * end for end in layout["yaxis"]["range"]))
    if len(alpha) <= FEW_POINTS:
        layout["xaxis"]["ticktext"] = [f"X[{shown.names.row(row)}]" for row in shown.rows]
    title, tops = formulation(shown.problem), np.column_stack([x, alpha])
    return Draft([chart], title, notes, tops, shown.tips, bars=True)


def beta_bars(shown: Shown) -> Draft:
    """A regression's β = α⁺ − α⁻, upward above the tube and downward below it."""
    x = np.array([shown.names.row(row) for row in shown.rows], dtype=float)
    beta, bounds = shown.solution.beta[shown.rows], shown.problem.bounds[shown.rows]
    left, right = -1.0, x.max() + 1
    reach = 1.2 * (min(bounds.max(), HEADROOM * np.abs(beta).max()) or bounds.max() or 1.0)
    if shown.problem.weights is None:
        levels, name = bounds[0] * np.array([1, -1]), f"bounds ±c/n = ±{formatted(bounds[0])}"
        limits = line(strokes(left, levels, right, levels), "dual", 1.2, dash="dash", name=name)
    else:
        limits = _own_bounds(np.tile(x, 2), np.append(bounds, -bounds), "bounds, ±weight × c/n")
    traces = [limits, line(strokes(x, 0, x, beta), "dual", 6 if len(x) <= 40 else 1.5, meta="beta")]
    rows = axis("row of X", left, right, showgrid=False, zeroline=False)
    chart = plot("multipliers", "", traces, rows, axis("β = α⁺ − α⁻", -reach, reach))
    title, tops = formulation(shown.problem), np.column_stack([x, beta])
    return Draft([chart], title, shown.notes, tops, shown.tips, bars=True)
