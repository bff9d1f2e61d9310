"""The arrays that one run of the active-set method works on, and their housekeeping."""

import numpy as np

from ..arrays import Indices, Vector
from ..checkpoints import checkpoint, steps_per_piece
from . import smo
from .active_set import BASIS_FULL, DRIFTED, OUT_OF_STEPS, SOLVED, admit, pivot, settle
from .basis import empty_basis, enlarged, start
from .bias import offset_interval
from .dual import Dual, free_rows
from .embedding import Implicit
from .low_rank import admit_block
from .model import exact_sum
from .rounding import TIE_TOLERANCE, tidied
from .spaces import Features, Gram

FIRST_CAPACITY = 128
MAX_CAPACITY = 6000  # The factor of this many members takes 290 MB.
MAX_SETTLINGS = 5  # Each gains many digits, unless the basis is too ill-conditioned for any.
MIN_SETTLING_STEPS = 8  # Each piece begins by renewing f, which costs as much as a few steps.
BLOCK_SEEDS = 150  # From here on, LAPACK factors the first basis faster than a loop.
MAX_SHRINKAGE = 100  # This costs two digits of β.


class SolverState:
    """A feasible β for one C, with f = w·φ on every row and the basis. One thread owns it."""

    def __init__(self, dual: Dual, C: float) -> None:
        n = len(dual.target)
        self.dual, self.C, self.box = dual, float(C), dual.box(C)
        self.space = dual.space()
        self.beta, self.f = np.zeros(n), np.zeros(n)
        self.steps, self.size_at_start = 0, 0.0
        self.most_members = min(n, len(self.space.w) + 1) if len(self.space.w) else n
        self.basis = empty_basis(n, min(self.most_members, FIRST_CAPACITY) + 3)

    def set_C(self, C: float) -> None:
        self.C, self.box = C, self.dual.box(C)

    def tidied(self) -> Vector:
        return tidied(self.beta, self.box, self.dual.unit, self.C, self.space)

    def cancel_opposed(self) -> None:
        """Take what they have in common from opposed multipliers. That changes neither w nor f."""
        beta, inside, first = self.beta, self.basis.inside, self.dual.opposed
        if len(first) == 0:
            return
        common = np.minimum(-beta[first], beta[first + 1])
        beta[first] += common
        beta[first + 1] -= common
        for own, other in ((first, first + 1), (first + 1, first)):
            # Both are the same point, so the one that is left can take the other's place.
            emptied = inside[own] & ~inside[other] & (beta[own] == 0) & (beta[other] != 0)
            for old, new in zip(own[emptied], other[emptied], strict=True):
                self.members[self.members == old] = new
                inside[old], inside[new] = False, True

    def has_shrunk(self) -> bool:
        """Say whether the start was so much too large that its rounding error spoils β."""
        return bool(
            self.size_at_start and self.size_at_start > MAX_SHRINKAGE * np.abs(self.beta).max()
        )

    def offset(self) -> float:
        """Return the offset that `assemble` would choose."""
        if self.dual.anchored:
            return -float(self.f[-1])
        low, high = offset_interval(self.dual.target, self.dual.unit, self.beta, self.f, self.C)
        return (low + high) / 2

    @property
    def members(self) -> Indices:
        return self.basis.members[: self.basis.size[0]]

    def kernel_times(self, beta: Vector) -> Vector:
        """Return Kβ on every row, for a kernel without coordinates."""
        dual, m = self.dual, len(self.dual.points)
        assert isinstance(dual.embedding, Implicit) and isinstance(self.space, Gram)
        if self.space.complete:
            return self.space.times(beta)
        f = dual.embedding.expand_among(dual.points, beta[:m])
        if dual.anchored:
            level = dual.embedding.level
            return np.append(f - level * beta[m], -level * exact_sum(beta))
        return f

    def take(self, beta: Vector, f: Vector) -> None:
        """Adopt a β together with its f, for a kernel without coordinates."""
        assert isinstance(self.space, Gram)
        self.beta[:], self.space.applied[:], self.f[:] = beta, beta, f

    def recompute(self) -> None:
        """Work out w or f from β alone."""
        if isinstance(self.space, Features):
            self.space.w[:] = self.space.Z @ self.beta
        else:
            self.take(self.beta, self.kernel_times(self.beta))

    def optimise(self, max_steps: int) -> int:
        """Run the active-set method from here, giving its basis room as it grows."""
        if self.basis.size[0] == 0:
            self._first_basis()
        limit, settlings = self.steps + max_steps, 0
        while True:
            checkpoint()
            piece = min(self.pivots_per_piece(), limit - self.steps)
            outcome, steps = pivot(self.space, self.basis, self.box, self.beta, self.f, piece)
            self.steps += steps
            if outcome == OUT_OF_STEPS and self.steps < limit:
                continue
            if outcome == DRIFTED and settlings < MAX_SETTLINGS:
                self.settle()
                settlings += 1
            elif outcome != BASIS_FULL or not self.reserve(2 * len(self.basis.members)):
                return SOLVED if outcome == DRIFTED else outcome

    def pivots_per_piece(self) -> int:
        return steps_per_piece(len(self.basis.members) * len(self.beta))

    def run_smo(self, tolerance: float, max_steps: int) -> None:
        assert isinstance(self.space, Gram)
        arguments = self.space, self.box, self.beta, self.f, self.dual.anchored, float(tolerance)
        while max_steps > 0:
            checkpoint()
            piece = min(steps_per_piece(8 * len(self.beta)), max_steps)
            if smo.improve(*arguments, piece) < piece:
                break
            max_steps -= piece
        self.space.applied[:] = self.beta

    def settle(self) -> None:
        arguments = self.space, self.basis, self.box, self.beta, self.f
        while not settle(*arguments, MIN_SETTLING_STEPS + self.pivots_per_piece()):
            checkpoint()

    def _first_basis(self) -> None:
        self.cancel_opposed()
        seeds = free_rows(self.box, self.beta)
        start(self.basis, seeds[0] if len(seeds) else len(self.dual.points) // 2)
        if len(seeds) > 1:
            self.reserve(len(seeds) + 16)
            if isinstance(self.space, Gram) and len(seeds) > BLOCK_SEEDS:
                admit_block(self.space, self.basis, seeds[1 : len(self.basis.members) - 2])
            else:
                admit(self.space, self.basis, seeds[1:])
            self.settle()

    def reserve(self, members: int) -> bool:
        """Make room for this many members, within the limit. Say whether the basis grew."""
        capacity = min(members, self.most_members + 3, MAX_CAPACITY)
        if isinstance(self.space, Gram):
            self.space = self.space.with_room_for(capacity)
        if capacity <= len(self.basis.members):
            return False
        self.basis = enlarged(self.basis, capacity)
        return True

    def residuals(self) -> Vector:
        """Return target − (f + b) for each row."""
        target = self.box.target
        if self.basis.size[0] == 0:
            return target - self.f - self.offset()
        origin = self.basis.members[0]
        return (target - target[origin]) - (self.f - self.f[origin])

    def may_be_dependent(self) -> bool:
        """Under a polynomial kernel without coordinates, a member's height can be pure rounding."""
        if isinstance(self.space, Features) or self.space.independent:
            return False
        heights = self.basis.R.diagonal()[1 : self.basis.size[0]]
        return bool((heights**2 < TIE_TOLERANCE * self.space.magnitude).any())

    def tie_tolerance(self) -> float:
        """Return how near the margin counts as on it; negative if α is unique anyway."""
        if isinstance(self.space, Features):
            return TIE_TOLERANCE * self.space.floor[0]
        if self.space.independent:
            return -1.0
        return TIE_TOLERANCE * min(1.0, self.space.magnitude * float(np.abs(self.beta).max()))
