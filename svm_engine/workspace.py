"""The arrays that one run of the active-set method works on, and their housekeeping."""

import numpy as np

from .arrays import Indices, Vector
from .assemble import offset_interval
from .basis import empty_basis, enlarged, start
from .dual import Dual
from .embedding import Implicit
from .model import exact_sum
from .rounding import tidied
from .solvers.active_set import BASIS_FULL, DRIFTED, SOLVED, admit, free_rows, pivot, settle
from .spaces import Features

FIRST_CAPACITY = 128
MAX_CAPACITY = 6000  # The factor of this many members takes 290 MB.
MAX_SETTLINGS = 5  # Each gains many digits, unless the basis is too ill-conditioned for any.
TIE = 1e-10  # A point this near the margin, relative to the size of f, may share in α.


class Workspace:
    """A feasible β for one C, with f = w·φ on every row and the basis. One thread owns it."""

    def __init__(self, dual: Dual, C: float) -> None:
        n = len(dual.y)
        self.dual, self.C, self.box = dual, C, dual.box(C)
        self.space = dual.embedding.space(dual.points, dual.anchored)
        self.beta, self.f = np.zeros(n), np.zeros(n)
        self.most_members = min(n, len(self.space.w) + 1) if len(self.space.w) else n
        self.basis = empty_basis(n, min(self.most_members, FIRST_CAPACITY) + 3)

    def set_C(self, C: float) -> None:
        self.C, self.box = C, self.dual.box(C)

    def tidied(self) -> Vector:
        return tidied(self.beta, self.box, self.C, self.space.magnitude)

    def offset(self) -> float:
        """Return the offset that `assemble` would choose."""
        if self.dual.anchored:
            return -float(self.f[-1])
        low, high = offset_interval(self.dual.y, self.beta, self.C * self.dual.copies, self.f)
        return (low + high) / 2

    @property
    def members(self) -> Indices:
        return self.basis.members[: self.basis.size[0]]

    def recompute(self) -> None:
        """Work out w or f from β alone."""
        dual, space, m = self.dual, self.space, len(self.dual.points)
        if isinstance(space, Features):
            space.w[:] = space.Z @ self.beta
        elif isinstance(dual.embedding, Implicit):
            self.f[:m] = dual.embedding.expand(dual.points, self.beta[:m], dual.points)
            if dual.anchored:
                self.f[:m] -= space.formula.level * self.beta[m]
                self.f[m] = -space.formula.level * exact_sum(self.beta)
            space.applied[:] = self.beta

    def optimise(self, max_steps: int) -> int:
        """Run the active-set method from here, giving its basis room as it grows."""
        if self.basis.size[0] == 0:
            self._first_basis()
        outcome, settlings = DRIFTED if self.basis.size[0] > 1 else SOLVED, 0
        while True:
            if outcome == DRIFTED:
                settle(self.space, self.basis, self.box, self.beta, self.f)
                settlings += 1
            outcome, steps = pivot(self.space, self.basis, self.box, self.beta, self.f, max_steps)
            max_steps -= steps
            if outcome == DRIFTED and settlings < MAX_SETTLINGS:
                continue
            if outcome != BASIS_FULL or not self.reserve(2 * len(self.basis.members)):
                return SOLVED if outcome == DRIFTED else outcome

    def _first_basis(self) -> None:
        seeds = free_rows(self.box, self.beta)
        start(self.basis, seeds[0] if len(seeds) else len(self.dual.points) // 2)
        if len(seeds) > 1:
            self.reserve(len(seeds) + 16)
            admit(self.space, self.basis, seeds[1:])

    def reserve(self, members: int) -> bool:
        """Make room for this many members, within the limit. Say whether the basis grew."""
        capacity = min(members, self.most_members + 3, MAX_CAPACITY)
        if capacity <= len(self.basis.members):
            return False
        self.basis = enlarged(self.basis, capacity)
        return True

    def residuals(self) -> Vector:
        """Return y − (f + b) for each row."""
        origin, y = self.basis.members[0], self.box.y
        return (y - y[origin]) - (self.f - self.f[origin])

    def tie_tolerance(self) -> float:
        """Return how near the margin counts as on it; negative if α is unique anyway."""
        if isinstance(self.space, Features):
            return TIE * self.space.floor[0]
        if self.space.formula.degree == 0:
            return -1.0  # Distinct points are always independent under the RBF kernel.
        return TIE * min(1.0, self.space.magnitude * float(np.abs(self.beta).max()))
