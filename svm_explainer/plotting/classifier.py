"""A classifier on one feature, on two, or on many."""

import math
from dataclasses import replace

import numpy as np

from svm_engine import Linear, Matrix, Proof, Vector

from ..common.scaling import unevenly_scaled
from ..figures.chart import Trace, axis, by_class, legend_entry, line, plain, plot
from ..figures.fit import sampled
from ..figures.optimum import Optimum
from ..figures.plane import (
    classifier,
    dot_size,
    faded,
    obstacle,
    plane,
    rings,
    separator,
    view_of,
)
from ..figures.tube import slack_strokes
from ..live import Element, Live
from ..scene import Scene
from ..still import Evaluation
from ..your_data.figures import many_features
from ..your_data.projection import Projection, upward
from ..your_data.study import Study
from .finishing import Draft, Look
from .shown import Shown, formulation
from .tube import curve_through, padded

LINES = {
    "boundary": legend_entry("boundary") | {"legendrank": 2},
    "margin": legend_entry("margin, f = ±1") | {"legendrank": 3},
}
GRID_TERMS = 1e8  # nodes times support vectors: about a second
GRID_SIDES = (70, 240)  # nodes
SCORE_REACH = 3.0  # the axis of f, on which the labels ±1 must stay well apart


def classifier_draft(shown: Shown, look: Look) -> Draft:
    problem, solution, notes = shown.problem, shown.solution, shown.notes
    features = problem.X.shape[1]
    if not solution.norm_w and not solution.proof:
        notes.append("Here w = 0, so there is no boundary.")
    elif not problem.bias and (problem.y > 0).all():
        notes.append("With one class, the normal region is f ≥ 1.")
    if features == 1:
        chart, places = _on_a_line(shown)
    elif features == 2:
        chart, places = _in_the_plane(shown, look), shown.X
        if unevenly_scaled(shown.X):
            notes.append("The features' scales differ widely.")
    else:
        chart, places = _projected(shown)
        seen = "with the boundary edge-on" if solution.norm_w else "along their main directions"
        notes.append(f"{features:,} features, seen {seen}.")
    title = formulation(problem)
    return Draft([chart], title, notes, places, shown.tips, equal_scales=features == 2)


def _proof(shown: Shown, places: Matrix, meeting: Vector | None = None) -> list[Trace]:
    """The points that no hard margin separates. Those of weight 0 are in neither hull."""
    if shown.solution.proof is None:
        return []
    counted = shown.counted
    problem = replace(shown.problem, X=places[counted], y=shown.y[counted], weights=None)
    proof = Proof(shown.solution.proof.weights[shown.rows][counted], meeting)
    return obstacle(replace(shown.solution, problem=problem, proof=proof))


def _left_out(shown: Shown, scene: Scene) -> list[Trace]:
    return [] if shown.counted.all() else [faded(scene, ~shown.counted, "weight 0")]


def _in_the_legend(traces: list[Trace]) -> list[Trace]:
    """A page writes the names on the lines, at places that suit only one size and zoom."""
    return [t | LINES.get(t.get("meta", ""), {}) for t in traces if t.get("meta") != "names"]


def _in_the_plane(shown: Shown, look: Look) -> Element:
    solution, scene, proof = shown.solution, shown.scene(shown.X), shown.solution.proof
    # With a kernel, the origin that matters lies in feature space, so the plane's is not marked.
    if not shown.problem.bias and isinstance(shown.problem.kernel, Linear):
        mirrored = np.vstack([shown.X, shown.y[:, None] * shown.X]) if proof else shown.X
        window = replace(scene.points, X=mirrored).window(with_origin=True)
        scene = replace(scene, bias=False, window=window)
    grid = None
    if solution.w is None:
        width, height = look.drawn_size
        view = Evaluation({"plane.width": width, "plane.height": height})(view_of(scene))
        nodes = int(np.clip(math.sqrt(GRID_TERMS / max(len(solution.support), 1)), *GRID_SIDES))
        grid = sampled(view, lambda *z: solution.decision_function(np.column_stack(z)), nodes)
    fit = shown.fit(shown.X, grid)
    under = _proof(shown, shown.X, proof.point) if proof else _in_the_legend(classifier(scene, fit))
    return plane(scene, fit, under, _left_out(shown, scene))


def _on_a_line(shown: Shown) -> tuple[Element, Matrix]:
    """Each point stands at the height of its label, so its slack is its distance from f."""
    x, y = shown.X[:, 0], shown.y
    places, span = np.column_stack([x, y]), padded(x)
    scene, (xs, f) = shown.scene(places), curve_through(shown, span)
    heights = np.array([-2 * SCORE_REACH, 2 * SCORE_REACH])
    fit = shown.fit(places, Live("sampled_grid", xs, heights, np.tile(f, 2)))
    traces = _proof(shown, places)
    if not traces:
        curve = line((xs, np.clip(f, *10 * heights)), "primal", 2.5, name="f(x)")
        traces = [*_in_the_legend(separator(scene, fit)), curve, *rings(fit)]
        traces += slack_strokes(x, y, shown.f, np.asarray(fit.slack) > 0)
    dots = by_class((x, y), y, dot_size(len(y)), shown.names.classes)
    traces += [*(dot | {"legendrank": 1, "meta": "points"} for dot in dots)]
    across = axis(plain(shown.names.features[0]) if shown.names.features else "x", *span)
    up = axis("the label y, and f(x)", -SCORE_REACH, SCORE_REACH)
    return plot("plane", "", [*traces, *_left_out(shown, scene)], across, up), places


def _projected(shown: Shown) -> tuple[Element, Matrix]:
    """The Data page's picture, in which each point is at its true distance from the boundary."""
    solution, n = shown.solution, len(shown.rows)
    study = Study((), shown.names.classes, shown.X, shown.y, n, False, shown.rows)
    if solution.norm_w:
        across, centred = shown.f / solution.norm_w, (shown.f - solution.b) / solution.norm_w
    else:  # there is no w to look along
        centred = upward(study, shown.problem.kernel, np.zeros(n))
        across = centred - centred.mean()
    up = upward(study, shown.problem.kernel, centred)
    up -= up.mean()
    places = np.column_stack([across, up])
    scene, best = shown.scene(places), Optimum(solution, shown.fit(places), None, False)
    chart = many_features(scene, study, Projection(best, shown.f, across, up, up))
    drawn = chart["spec"]["figure"]
    drawn["data"] = [*_proof(shown, places), *drawn["data"], *_left_out(shown, scene)]
    if not solution.norm_w:
        drawn["layout"]["xaxis"] = axis("the main direction", *padded(across), zeroline=False)
    return chart, places
