"""Many lines that all separate the same two classes."""

from dataclasses import dataclass

import numpy as np

from svm_engine import Matrix, Solution, Vector

OTHERS = 11  # lines beside the widest
NARROWER = 0.85  # no other line has more than this share of the widest margin
GOLDEN = 0.618  # its multiples spread evenly between 0 and 1, without a visible pattern
LEAST_TURN = 1e-5  # radians from the optimum; a thin margin leaves only lines very near it


@dataclass(frozen=True)
class Separators:
    """Lines normal·x = level, with unit normals. The last is the widest."""

    normals: Matrix
    levels: Vector
    margins: Vector

    def scores(self, place: Vector) -> Vector:
        return self.normals @ place - self.levels


def separators(best: Solution) -> Separators:
    """Return lines spread over all the directions that separate the classes, and the widest."""
    assert best.w is not None
    X, y = best.problem.X, best.problem.y
    turns = np.geomspace(LEAST_TURN, np.pi / 2, 120)
    angles = np.arctan2(best.w[1], best.w[0]) + np.concatenate([-turns[::-1], turns])

    def gaps(angles: Vector) -> tuple[Matrix, Vector, Vector]:
        normals = np.column_stack([np.cos(angles), np.sin(angles)])
        heights = normals @ X.T
        low = heights[:, y < 0].max(axis=1, initial=-np.inf)
        return normals, low, heights[:, y > 0].min(axis=1, initial=np.inf)

    _, low, high = gaps(angles)
    possible = angles[np.isfinite(high - low) & (high > low)]
    spread = np.linspace(possible[0], possible[-1], OTHERS + 2)[1:-1] if len(possible) else possible
    normals, low, high = gaps(spread)
    levels = low + (high - low) * (0.12 + 0.76 * (GOLDEN * np.arange(len(low)) % 1))
    margins = np.minimum(levels - low, high - levels)
    kept = margins < NARROWER * best.margin
    return Separators(
        np.vstack([normals[kept], best.w / best.norm_w]),
        np.append(levels[kept], -best.b / best.norm_w),
        np.append(margins[kept], best.margin),
    )
