"""What the first lesson draws on the plane."""

import math
from collections.abc import Sequence

import numpy as np

from svm_engine import Vector
from svm_explainer.figures.annotations import Ruler
from svm_explainer.figures.chart import Trace, arrows, labels, line, strokes
from svm_explainer.figures.fit import Fit
from svm_explainer.figures.plane import view_of
from svm_explainer.figures.theme import colour
from svm_explainer.live import Condition, Live, Text, Value, Values, text
from svm_explainer.scene import Scene

from .mathematics import Separators

MOST_CIRCLES = 60


def lines(scene: Scene, found: Separators, shown: Condition) -> list[Live]:
    """Return x and y of the separators that are `shown`, each far longer than the window."""
    centre = np.reshape(scene.window, (2, 2)).mean(axis=1)
    feet = centre - found.normals * found.scores(centre)[:, None]
    along = 8 * scene.span * found.normals @ [[0, 1], [-1, 0]]
    return strokes(*(np.extract(shown, end) for end in (*(feet - along).T, *(feet + along).T)))


def error_circles(scene: Scene, margins: Values, radius: Value) -> Trace:
    """Where each point might really be. In a crowd, only those nearest to the boundary."""
    X = scene.points.X[np.argsort(margins)[:MOST_CIRCLES]]
    turn = np.append(np.linspace(0, 2 * np.pi, 37), math.nan)
    x, y = (
        np.repeat(X[:, k], len(turn)) + radius * np.tile(wave(turn), len(X))
        for k, wave in enumerate((np.cos, np.sin))
    )
    return line((x, y), "muted", 1, fill=colour("glow", 0.16), meta="errors")


def measure(
    scene: Scene,
    start: Vector | Sequence[Value],
    end: Vector | Sequence[Value],
    words: Text,
    share: float = 0.5,
) -> list[Trace]:
    """A double arrow between two places, with its length written this share of the way along."""
    ends = [np.concatenate([[a], [b]]) for a, b in zip(start, end, strict=True)]
    back = [np.concatenate([[b], [a]]) for a, b in zip(start, end, strict=True)]
    middle = [[a + share * (b - a)] for a, b in zip(start, end, strict=True)]
    return [
        line(arrows(*ends, *back, head=0.02 * scene.span), "ink", 1.5, meta="measure"),
        labels(middle, [words], "ink", "top left" if share < 1 else "top right", 14),
    ]


def margin_measure(scene: Scene, fit: Fit) -> list[Trace]:
    ruler = Ruler(fit, view_of(scene))
    start = ruler.place(0, 0.6)
    end = [start[k] + fit.margin * ruler.normal[k] for k in (0, 1)]
    return measure(scene, start, end, text("margin {margin}", margin=fit.margin), share=1)
