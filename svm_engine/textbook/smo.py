"""Two solvers that climb the dual objective, one or two multipliers at a time.

Without a bias each αᵢ can move alone, which is coordinate ascent. With a bias, Σ αᵢ yᵢ = 0 must
stay true, so two move together. That is sequential minimal optimisation (SMO): a step of length t
adds t to αᵢ yᵢ and takes t from αⱼ yⱼ. Along that line the dual is a parabola, with

    slope        gᵢ − gⱼ, where gᵢ = yᵢ − wᵀxᵢ is the dual's derivative by αᵢ yᵢ
    curvature    Kᵢᵢ + Kⱼⱼ − 2 Kᵢⱼ, the squared distance between the two points

so its top is at t = slope / curvature. SMO takes the pair with the steepest slope. When no pair
has a slope above 0, the KKT conditions hold.

Both solvers stop after `steps` steps at the latest: if no hard margin exists, α grows for ever.
"""

import numpy as np

from ..arrays import Matrix, Vector

TOL = 1e-9  # A slope this small is as good as 0, and still well above rounding error.
TINY = 1e-12  # The least curvature that we divide by. Two points on one spot have none.


# The lines are short, so that a lesson can show them beside its plot.
# fmt: off
def smo(K: Matrix, y: Vector, C: float,
        tol: float = TOL, steps: int = 100_000) -> Vector:
    """Maximise the dual, keeping 0 ≤ α ≤ C and Σ α y = 0."""
    alpha = np.zeros(len(y))
    for _ in range(steps):
        g = y - K @ (alpha * y)  # the bias each asks for
        up = np.where(y > 0, C - alpha, alpha)  # room to rise
        down = np.where(y > 0, alpha, C - alpha)  # and to fall
        i = np.where(up > 0, g, -np.inf).argmax()  # best rise
        j = np.where(down > 0, g, np.inf).argmin()  # best fall
        if g[i] - g[j] <= tol:  # no pair can improve the dual
            break
        curvature = max(K[i, i] + K[j, j] - 2 * K[i, j], TINY)
        t = (g[i] - g[j]) / curvature  # the best step length
        t = min(t, up[i], down[j])  # clip it to the box
        alpha[[i, j]] += t * y[i], -t * y[j]  # move the pair
    return alpha


def coordinate_ascent(K: Matrix, y: Vector, C: float,
        tol: float = TOL, steps: int = 100_000) -> Vector:
    """Maximise the dual without a bias, keeping 0 ≤ α ≤ C."""
    alpha = np.zeros(len(y))
    for _ in range(steps):
        g = 1 - y * (K @ (alpha * y))  # the gradient
        room = np.where(g > 0, C - alpha, alpha)  # to go uphill
        slope = np.where(room > 0, abs(g), 0)
        i = slope.argmax()  # the steepest that can move
        if slope[i] <= tol:  # none can improve the dual
            break
        t = g[i] / max(K[i, i], TINY)  # the best step length
        alpha[i] = np.clip(alpha[i] + t, 0, C)  # clip and move
    return alpha
# fmt: on
