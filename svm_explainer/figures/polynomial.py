"""f as a polynomial around the points, for kernels whose values are too large to add up.

On measurements such as 40 mm, a kernel of degree 8 has values near 1e28, and the sum Σ α y K that
gives f ≈ 1 is all rounding error. The engine keeps f accurate through w. So we sample its f, find
the same polynomial in coordinates centred on the points, and let the browser evaluate that.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from svm_engine import Matrix, Problem
from svm_engine.qp.embedding import MAX_EXPLICIT_MONOMIALS

LARGE_KERNEL = 1e6  # below this, the plain sum keeps more digits than a picture needs
FLATTEST_BOX = 0.05  # of its longer side; points on one line still need samples beside that line


@dataclass(frozen=True, eq=False)
class LocalMonomials:
    """The terms uⁱ vʲ with i + j ≤ degree, where u and v run from −1 to 1 across the points."""

    degree: int
    centre: Any
    radius: Any

    @classmethod
    def needed_for(cls, problem: Problem) -> "LocalMonomials | None":
        """Return the terms, unless the kernel's own sum will do."""
        X, kernel = problem.X, problem.kernel
        features = kernel.as_monomials(X.shape[1], MAX_EXPLICIT_MONOMIALS)
        if not features or X.shape[1] != 2 or kernel.diagonal(X).max(initial=0) < LARGE_KERNEL:
            return None
        radius = np.ptp(X, axis=0) / 2
        radius = np.maximum(radius, FLATTEST_BOX * radius.max() or 1.0)
        return cls(features.degree, (X.min(axis=0) + X.max(axis=0)) / 2, radius)

    @property
    def powers(self) -> Matrix:
        """i and j of each term, as two rows."""
        orders = range(self.degree + 1)
        return np.array([(i, j) for i in orders for j in orders if i + j <= self.degree], float).T

    @property
    def samples(self) -> Matrix:
        """Where to sample f: a grid of Chebyshev nodes, on which fitting loses few digits."""
        nodes = np.polynomial.chebyshev.chebpts1(self.degree + 1)
        return self.centre + self.radius * np.dstack(np.meshgrid(nodes, nodes)).reshape(-1, 2)

    def coefficients(self, f: Matrix) -> Matrix:
        """Return the factor of each term, from f at the samples. Each column is one f."""
        (u, v), (i, j) = ((self.samples - self.centre) / self.radius).T, self.powers
        return np.linalg.lstsq(u[:, None] ** i * v[:, None] ** j, f)[0]

    def terms(self) -> tuple[Any, ...]:
        """Return what decision.js takes in place of a kernel and its points."""
        (x1, x2), (r1, r2) = self.centre.tolist(), self.radius.tolist()
        return {"name": "monomial", "x1": x1, "x2": x2, "r1": r1, "r2": r2}, *self.powers
