"""An SVM that shares no code with the app: its dual, handed to Clarabel."""

import clarabel
import numpy as np
from scipy import sparse


def linear(A, B):
    return A @ B.T


def rbf(gamma):
    return lambda A, B: np.exp(-gamma * ((A[:, None] - B[None]) ** 2).sum(axis=2))


def polynomial(degree, gamma=1.0):
    return lambda A, B: (gamma * A @ B.T + 1) ** degree


class SVM:
    def __init__(self, X, y, c=np.inf, bias=True, kernel=linear):
        self.X, self.y, self.kernel, self.C = X, y, kernel, c / len(y)
        n, Q = len(y), np.outer(y, y) * kernel(X, X)
        rows = [y[None]] * bias + [-np.eye(n)] + [np.eye(n)] * bool(c < np.inf)
        limits = np.concatenate([np.zeros(bias + n), np.full(n * bool(c < np.inf), self.C)])
        cones = [clarabel.ZeroConeT(int(bias)), clarabel.NonnegativeConeT(len(limits) - bias)]
        settings = clarabel.DefaultSettings()
        settings.verbose = False
        P, A = sparse.csc_matrix(np.triu(Q)), sparse.csc_matrix(np.vstack(rows))
        found = clarabel.DefaultSolver(P, -np.ones(n), A, limits, cones, settings).solve()
        self.exists = "Solved" in str(found.status)
        self.alpha, self.objective = np.array(found.x), -found.obj_val
        self.b = found.z[0] if bias else 0.0  # the multiplier of Σ α y = 0
        self.w = (self.alpha * y) @ X
        self.norm = np.sqrt(self.alpha @ Q @ self.alpha)
        self.margins = y * self.f(X)
        self.support = self.alpha > 1e-4 * self.alpha.max()
        self.bound = self.alpha > (1 - 1e-4) * self.C
        self.errors = int(np.sum(self.margins <= 0))

    def f(self, places):
        return self.kernel(np.atleast_2d(places), self.X) @ (self.alpha * self.y) + self.b

    def distance(self, places):
        """Return how far places are from the boundary, to first order."""
        slopes = [(self.f(places + 1e-4 * way) - self.f(places)) / 1e-4 for way in np.eye(2)]
        return np.abs(self.f(places)) / np.hypot(*slopes)

    def is_drawn(self, drawing, name="boundary"):
        """Say whether this trace is our boundary, to within a pixel or two."""
        curve = drawing.curve(name)
        return len(curve) > 20 and np.quantile(self.distance(curve), 0.98) < 1.5 * drawing.pixel


def hinge(margins):
    return np.maximum(0, 1 - margins)


def objective(X, y, c, w, b):
    return w @ w / 2 + c * hinge(y * (X @ w + b)).mean()


def unit(vector):
    return vector / np.linalg.norm(vector)
