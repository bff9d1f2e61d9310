"""Among many optimal multipliers, the one of least norm.

When the points on the margin are affinely dependent, β can change along them without moving w.
The choice of least Σα²/weight depends on the data alone, treats symmetric points alike, and treats
a point of weight 2 like two copies of it.
"""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Indices, Mask, Matrix, Vector
from ..checkpoints import checkpoint
from ..kernel_blocks import kernel_matrix
from .dual import Dual
from .least_squares import non_negative_least_squares
from .rounding import resolution, snapped
from .spaces import Features, Space

GRAM_RANK_TOLERANCE = 1e-13  # Eigenvalues of K are squares of lengths, and carry more noise.
RANK_TOLERANCE = 1e-8  # Between the noise in Q and the least share that a real point has in it.
NEWTON_TOLERANCE = 2e-15  # Relative to ‖β‖, the constraints cannot be met more finely.
ZERO_EIGENVALUE = 1e-13  # A smaller eigenvalue of the Newton system is a rounded zero.
ZERO_COMPONENT = 1e-12  # A smaller share of the Newton direction is a rounded zero.
MAX_NEWTON_STEPS = 100


@dataclass(frozen=True)
class Face:
    """The points on the margin. Their β may change in any way that leaves Q β as it is."""

    rows: Indices
    Q: Matrix  # Orthonormal rows.
    weights: Vector
    space: Space

    @classmethod
    def of(cls, dual: Dual, space: Space, rows: Indices, size: float) -> "Face":
        """Describe these rows. `size` is about that of the largest β."""
        checkpoint()
        rows = rows[rows < len(dual.points)]
        Q = _row_space(dual, space, rows, resolution(size, space))
        if dual.anchored:
            # The anchor's β can take any value, so keep only the constraints that are without it.
            Q = np.linalg.svd(Q[:, -1:])[0][:, 1:].T @ Q[:, :-1]
        weights = np.abs(dual.unit[rows])
        return cls(rows, Q, weights / weights.min(initial=math.inf), space)

    @property
    def is_point(self) -> bool:
        return len(self.Q) == len(self.rows)

    def least(self, beta: Vector, lower: Vector, upper: Vector) -> Vector:
        """Minimise Σ β²/weights over the face, by Newton's method on that problem's own dual."""
        if self.is_point or not beta.any():
            return beta
        Q, scaled = self.Q, self.Q * self.weights
        wanted = np.linalg.solve(scaled @ Q.T, Q @ beta) @ scaled
        size = np.abs(beta).max()
        # Rounding can leave the face just short of feasible, so a near miss has to do.
        best, least_miss = beta, max(resolution(size, self.space), NEWTON_TOLERANCE)
        for _ in range(MAX_NEWTON_STEPS):
            checkpoint()
            clipped = np.clip(wanted, lower, upper)
            shortfall = Q @ (beta - clipped)
            miss = math.hypot(*shortfall) / (size * len(beta) ** 0.5)
            if miss < least_miss:
                best, least_miss = clipped, miss
            elif best is not beta:  # What is left is rounding error.
                break
            if miss <= NEWTON_TOLERANCE:
                break
            free = clipped == wanted
            direction = _newton_direction(scaled[:, free] @ Q[:, free].T, shortfall) @ Q
            wanted = _line_search(wanted, direction, self.weights, beta, lower, upper)
        return snapped(best, lower, upper, self.space)

    def is_only(self, beta: Vector, lower: Vector, upper: Vector) -> bool:
        """Say whether the box leaves no other β on the face."""
        if self.is_point:
            return True
        free = (lower < beta) & (beta < upper)
        if free.sum() > len(self.Q):
            return False
        axes, lengths, _ = np.linalg.svd(self.Q[:, free])
        if np.count_nonzero(lengths > RANK_TOLERANCE) < free.sum():
            return False
        # Can some of the others leave their bounds in a way that the free ones make up for?
        inward = axes[:, free.sum() :].T @ (self.Q * np.where(beta == lower, 1, -1))[:, ~free]
        system = np.vstack([inward, np.ones(inward.shape[1])])
        target = np.eye(len(system))[-1]
        mix = non_negative_least_squares(system, target)
        return bool(np.linalg.norm(system @ mix - target) > RANK_TOLERANCE)

    def slope(self, free: Mask, forced: Vector, change: Vector) -> Vector:
        """Return how the least β moves with `change`, when the fixed ones move as `forced` says."""
        root, slope = np.sqrt(self.weights[free]), np.where(free, 0.0, forced)
        shares = np.linalg.lstsq(self.Q[:, free] * root, self.Q @ (change - slope), RANK_TOLERANCE)[
            0
        ]
        slope[free] = root * shares
        return slope


def _row_space(dual: Dual, space: Space, rows: Indices, tolerance: float) -> Matrix:
    """Return orthonormal rows that span 1 and every feature, on these points and the anchor."""
    chosen = np.append(rows, len(dual.points)) if dual.anchored else rows
    if isinstance(space, Features):
        units = np.abs(space.Z).max(axis=1, keepdims=True)
        table = np.vstack([space.Z[:, chosen] / np.where(units, units, 1), np.ones(len(chosen))])
        _, lengths, axes = np.linalg.svd(table, full_matrices=False)
        return axes[lengths > tolerance * lengths[0]]
    points, K = dual.points[rows], np.zeros((len(chosen), len(chosen)))
    K[: len(rows), : len(rows)] = kernel_matrix(space.formula, points, points.T.copy())
    values, vectors = np.linalg.eigh(K + (K.max() or 1.0))
    return vectors.T[values > GRAM_RANK_TOLERANCE * values[-1]]


def _newton_direction(hessian: Matrix, shortfall: Vector) -> Vector:
    """Take Newton's step on the free points. If that gains little, move to free other points."""
    values, vectors = np.linalg.eigh(hessian)
    parts, curved = shortfall @ vectors, values > ZERO_EIGENVALUE * max(values[-1], 1.0)
    if np.abs(parts[curved]).max(initial=0.0) >= np.abs(parts).max() / 10:
        return vectors[:, curved] @ (parts[curved] / values[curved])
    return vectors[:, ~curved] @ parts[~curved]


def _line_search(
    wanted: Vector, direction: Vector, weights: Vector, beta: Vector, lower: Vector, upper: Vector
) -> Vector:
    """Move `wanted` to the dual's maximum along a line. The slope falls, piecewise linearly."""
    # A rounded zero would put a kink so far away that going there leaves no digit of `wanted`.
    size = np.abs(direction).max()
    direction = np.where(np.abs(direction) > ZERO_COMPONENT * size, direction, 0.0)
    speed, direction = direction * weights, direction / size
    moving = speed != 0
    kinks = np.concatenate([(bound - wanted)[moving] / speed[moving] for bound in (lower, upper)])
    kinks = np.sort(np.append(kinks[(kinks > 0) & (kinks < np.inf)], [0.0, 1.0]))
    kinks = np.append(kinks, 2 * kinks[-1])

    def slope(step: float) -> float:
        return float(direction @ (beta - np.clip(wanted + step * speed, lower, upper)))

    flat = NEWTON_TOLERANCE * float(np.abs(direction) @ np.abs(beta)) / 10
    low, high = 0, len(kinks) - 1
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if slope(kinks[middle]) > flat else (low, middle)
    before, after = slope(kinks[low]), slope(kinks[high])
    share = min(before / (before - after), 1.0) if before > after else 0.0
    return wanted + (kinks[low] + share * (kinks[high] - kinks[low])) * speed
