"""Curves: a solver's objectives along its steps, and the multipliers along the path."""

import math

import numpy as np

from svm_engine import History, Path, Regression, Vector

from ..common import counted
from ..figures.chart import ROLES, Trace, axis, class_of, legend_entry, line, markers, plain, plot
from ..figures.convergence import gap, objectives
from ..figures.theme import colour
from .finishing import Draft
from .shown import Names, formulation

METHODS = {"smo": "SMO", "interior_point": "Interior point", "subgradient": "Pegasos"}
CURVES = {"each primal": "primal", "primal": "best primal so far", "dual": "dual"}
MOST_PATHS = 250  # multipliers
NODES_A_DECADE = 24  # between knots α is linear in c, which log axes bend
DECADES_BELOW = 1.5  # how far the axis of α reaches below the first bound


def _with_steps(trace: Trace, history: History, name: str) -> Trace:
    """A log axis has no step 0, so the pointer is told the true steps."""
    template = f"step %{{customdata:,}}<br>{name} = %{{y:.6~g}}<extra></extra>"
    return trace | {"customdata": history.steps, "hovertemplate": template}


def convergence(history: History) -> Draft:
    last, steps = len(history.steps) - 1, int(history.steps[-1])
    level = history.best_primal[-1]
    bounded, has_dual = math.isfinite(level), np.isfinite(history.dual).any()
    chart = objectives(history, last, level if bounded else history.dual.max() / 2)
    drawn, traces = chart["spec"]["figure"], []
    for trace in drawn["data"]:
        if name := CURVES.get(trace.get("meta")):
            traces.append(_with_steps(trace, history, name) | legend_entry(name))
        elif trace["mode"] == "markers":
            traces.append(trace)
        elif trace["mode"] == "lines" and history.converged:  # or its level is not known
            traces.insert(0, trace | legend_entry("optimum"))
    drawn["data"], drawn["layout"]["yaxis"]["title"]["text"] = traces, "objective"
    charts, notes = [chart], []
    if not has_dual:
        notes.append("It has no dual, so it cannot tell its own error.")
    elif not bounded:
        notes.append("No step separated the classes, so the primal is ∞.")
    elif level > 0:
        charts.append(gap(history, last))
        curve = charts[1]["spec"]["figure"]["data"]
        curve[0] = _with_steps(curve[0], history, "relative gap")
    ending = "converged" if history.converged else "stopped"
    title = f"{METHODS[history.method]} {ending} after {counted(steps, 'step')}"
    return Draft(charts, title, notes)


def _multiplier(path: Path, index: int, samples: Vector) -> tuple[Vector, Vector]:
    """Return c and α along one multiplier's curve, with all of its corners and jumps."""
    entries = slice(path.starts[index], path.starts[index + 1])
    knots, values = path.knots[path.knot_index[entries]], path.values[entries]
    between = np.setdiff1d(samples, knots)
    c, alpha = np.append(knots, between), np.append(values, np.interp(between, knots, values))
    order = np.argsort(c, kind="stable")
    return np.append(c[order], math.nan), np.append(alpha[order], math.nan)


def path_draft(path: Path, names: Names) -> Draft:
    problem, low, high = path.problem, path.c_min, path.c_max
    if not problem.n:
        raise ValueError("This problem has no points, so there is nothing to draw.")
    if low == high:
        raise ValueError("This path has only one c. Draw its solution with figure(path.at(c)).")
    samples = np.geomspace(low, high, round(NODES_A_DECADE * math.log10(high / low)) + 2)[1:-1]
    used = np.flatnonzero(np.maximum.reduceat(path.values, path.starts[:-1]) > 0)
    drawn = used[np.linspace(0, len(used) - 1, min(len(used), MOST_PATHS)).astype(int)]
    notes = []
    if len(drawn) < len(used):
        notes.append(f"{len(drawn)} of the {len(used):,} multipliers are drawn.")
    if not len(used):
        notes.append("Every multiplier is 0 throughout.")
    top = 2 * (path.values.max() or high / problem.n)
    firsts = path.values[path.starts[:-1]]
    bottom = min(np.max(firsts) or top, low / problem.n) / 10**DECADES_BELOW

    bound = "upper bound c/n" if problem.weights is None else "c/n, the bound at weight 1"
    ends = np.array([low, high])
    traces = [line((ends, ends / problem.n), "dual", 6, opacity=0.35, name=bound)]
    for label, role in ROLES.items():
        if not len(own := drawn[problem.constraints.signs[drawn] == label]):
            continue
        curves = [_multiplier(path, index, samples) for index in own]
        c, alpha = np.hstack(curves)
        rows = np.repeat(own % problem.n, [len(curve[0]) for curve in curves])
        name = f"class {plain(class_of(label, names.classes))}"
        if isinstance(problem, Regression):
            name = "α⁺, above the tube" if label > 0 else "α⁻, below it"
        # A log axis has no 0, so a multiplier that reaches it dives out of sight.
        curve = line((c, np.maximum(alpha, bottom / 10)), role, 1.5, name=name, meta=role)
        template = "X[%{customdata[0]}]<br>c = %{x:.4~g} · α = %{customdata[1]:.4~g}<extra></extra>"
        details = {"customdata": np.column_stack([rows, alpha]), "hovertemplate": template}
        traces.append(curve | details)
    breaks = path.breakpoints
    if len(breaks) <= MOST_PATHS:
        marks = markers((breaks, 0 * breaks + 1.3 * bottom), colour("ink"), 5, name="breakpoint")
        traces.append(marks | {"hovertemplate": "breakpoint at c = %{x:.4~g}<extra></extra>"})
    axes = axis("c", low, high, log=True), axis("α", bottom, top, log=True)
    return Draft([plot("path", "", traces, *axes)], formulation(problem, with_c=False), notes)
