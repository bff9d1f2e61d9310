"""`solve`: start near the optimum, finish exactly, choose among equal answers, and certify."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..arrays import Vector
from ..certificate import certify
from ..problem import MAX_C, MIN_C, Problem
from ..solution import Solution, Status
from .active_set import SOLVED, UNBOUNDED
from .assemble import assemble, infeasible, with_uniqueness, zero_solution
from .decomposition import SMO_FINISHED, finish, finishes_by_smo
from .dual import Dual
from .min_norm import Face
from .spaces import Features
from .starts import start_cold, start_warm
from .workspace import SolverState

LARGEST_SUM = 1e11  # Terms α·K that add up to this leave f, which is about 1, five digits.
WARM_RATIO = 4  # If C or a kernel parameter changes by a larger factor, a cold start is quicker.
ESTIMATE_STEPS = 10_000  # Well under a second on 5,000 points.
ESTIMATE_BOUND = 10.0  # One point can then add at most about this much to f.
MAX_WARM_STEPS = 250  # A warm start that needs more was not near after all.
REFINING_ROUNDS = 2  # Each starts from freshly summed f. More would only reshuffle rounding.


def solve(problem: Problem, warm_start: Solution | None = None) -> Solution:
    """Return the exact optimum. A warm start from a similar problem only makes it quicker."""
    dual = Dual.of(problem)
    if is_constant(problem, dual):
        return _constant_solution(problem, dual)
    if problem.hard and (contradiction := _contradiction(problem, dual)):
        return contradiction
    if problem.hard and problem.kernel.strictly_positive_definite:
        return _solve_with_upper_bound(problem, dual, warm_start)
    return _best_attempt(problem, dual, warm_start)


def estimate(problem: Problem) -> Solution:
    """Return a sensible classifier after a small, fixed amount of work. It is seldom certified.

    It is sought with a low upper bound on α, where few steps are needed.
    """
    dual = Dual.of(problem)
    if is_constant(problem, dual):
        return _constant_solution(problem, dual)
    easier = replace(problem, c=min(problem.c, c_for(problem, dual, problem.n * ESTIMATE_BOUND)))
    work = SolverState(dual, easier.C)
    start_cold(work)
    if isinstance(work.space, Features):
        work.optimise(ESTIMATE_STEPS)
    else:
        work.run_smo(SMO_FINISHED, ESTIMATE_STEPS)
    unique = not dual.has_free_copies(work.beta, work.C)
    return _as_answer_to(problem, assemble(easier, dual, work.beta, work.space.w, unique))


def is_constant(problem: Problem, dual: Dual) -> bool:
    """Say whether α = 0 is optimal at every c, since a constant f meets all the constraints."""
    return dual.room_for_a_constant() >= -problem.constraints.rounding / problem.constraints.scale


def c_for(problem: Problem, dual: Dual, effect: float) -> float:
    """Return the c at which all multipliers together could move f by about this much."""
    return min(max(effect * problem.n * dual.natural_bound(), MIN_C), MAX_C)


def _constant_solution(problem: Problem, dual: Dual) -> Solution:
    solution = zero_solution(problem, dual)
    if dual.room_for_a_constant() > 0 or problem.kernel.strictly_positive_definite:
        return solution
    # The points that touch the tube from both sides may be able to push against each other.
    return with_uniqueness(solution, dual, np.zeros(len(dual.target)))


def solve_cold(dual: Dual, C: float, needs_basis: bool = True) -> tuple[SolverState, int]:
    """Return a workspace at the optimum, and how the active-set method ended."""
    work = SolverState(dual, C)
    start_cold(work)
    if not needs_basis and finishes_by_smo(work):
        return work, SOLVED
    outcome = finish(work, step_limit(work))
    if work.has_shrunk():
        work = SolverState(dual, C)
        outcome = finish(work, step_limit(work))
    return work, outcome


def step_limit(work: SolverState) -> int:
    """Far more pivots than any problem was seen to need, yet few enough that nothing hangs."""
    n = len(work.beta)
    return min(1000 + 50 * n, 4_000_000_000 // n)


def _best_attempt(problem: Problem, dual: Dual, earlier: Solution | None) -> Solution:
    failures = []
    for solution in _attempts(problem, dual, earlier):
        if solution.status != Status.IMPRECISE:
            return solution
        failures.append(solution)
    return min(failures, key=lambda solution: solution.certificate.relative_gap)


def _solve_with_upper_bound(problem: Problem, dual: Dual, earlier: Solution | None) -> Solution:
    """A kernel such as RBF separates any distinct points, but perhaps with α beyond float64.

    So solve with an upper bound on α. If no α reaches it, that is the hard margin. If some do, the
    hard margin could not be certified anyway, and this is the nearest answer that is not noise.
    """
    c = c_for(problem, dual, LARGEST_SUM)
    if earlier is not None and earlier.problem.hard:
        earlier = replace(earlier, problem=replace(earlier.problem, c=c))
    return _as_answer_to(problem, _best_attempt(replace(problem, c=c), dual, earlier))


def _as_answer_to(problem: Problem, soft: Solution) -> Solution:
    """Certify, for this problem, a solution that was found with a smaller upper bound on α."""
    difference = 2 * soft.certificate.stationarity * abs(soft.dual)
    linear_term = problem.constraints.linear_term(soft.alpha)
    norms = soft.norm_w**2, 2 * (linear_term - soft.dual), difference
    certificate = certify(problem, soft.alpha, soft.margins, norms)
    status = Status.OPTIMAL if certificate.holds else Status.IMPRECISE
    return replace(soft, problem=problem, status=status, certificate=certificate)


def _attempts(problem: Problem, dual: Dual, earlier: Solution | None) -> Iterator[Solution]:
    """Yield answers from ever more cautious starts. The first is nearly always certified."""
    if earlier is not None and _is_similar(problem, earlier):
        work = SolverState(dual, problem.C)
        start_warm(work, problem, earlier)
        outcome = finish(work, min(50 + problem.n // 10, MAX_WARM_STEPS))
        if outcome == SOLVED and not work.has_shrunk():
            solution = next(_answers(problem, work))
            if solution.status == Status.OPTIMAL:
                yield solution
    work, outcome = solve_cold(dual, problem.C, needs_basis=False)
    if outcome == UNBOUNDED:
        yield infeasible(problem, dual, work.beta) or zero_solution(problem, dual)
        return
    yield from _answers(problem, work)
    if problem.hard and (proven := infeasible(problem, dual, work.beta)):
        yield proven
    if not isinstance(work.space, Features) and outcome == SOLVED:
        for _ in range(REFINING_ROUNDS):
            work.recompute()
            finish(work, 100)
            yield from _answers(problem, work)


def _answers(problem: Problem, work: SolverState) -> Iterator[Solution]:
    """Yield the tidied answer and then, in case tidying cost too many digits, the raw one."""
    work.cancel_opposed()
    beta, unique = _least_optimum(work)
    yield assemble(problem, work.dual, beta, work.space.w, unique, work.space)
    if not np.array_equal(beta, work.beta):
        yield assemble(problem, work.dual, work.beta, work.space.w, unique, work.space)


def _least_optimum(work: SolverState) -> tuple[Vector, bool]:
    """Return the optimal β of least norm, and whether α could be anything else."""
    dual, (_, lower, upper) = work.dual, work.box
    beta, unique = work.tidied(), True
    tied = (np.abs(work.residuals()) <= work.tie_tolerance()) | work.basis.inside
    if np.count_nonzero(tied) > work.basis.size[0] or work.may_be_dependent():
        face = Face.of(dual, work.space, tied.nonzero()[0], np.abs(beta).max())
        bounds = lower[face.rows], upper[face.rows]
        beta[face.rows] = face.least(beta[face.rows], *bounds)
        unique = face.is_only(beta[face.rows], *bounds)
    return beta, unique and not dual.has_free_copies(beta, work.C)


def _is_similar(problem: Problem, earlier: Solution) -> bool:
    """Say whether a warm start is likely to save work."""
    before = earlier.problem
    if earlier.status != Status.OPTIMAL or before.n == 0 or before.bias != problem.bias:
        return False
    if type(before) is not type(problem):
        return False
    old, new = ({"C": p.C, **vars(p.kernel)} for p in (before, problem))
    return old.keys() == new.keys() and all(
        old[name] <= WARM_RATIO * new[name] and new[name] <= WARM_RATIO * old[name] for name in new
    )


def _contradiction(problem: Problem, dual: Dual) -> Solution | None:
    """One point with both labels rules out a hard margin under any kernel."""
    twins = (dual.points[1:] == dual.points[:-1]).all(axis=1).nonzero()[0]
    if len(twins) == 0:
        return None
    ray, pair = np.zeros(len(dual.target)), slice(twins[0], twins[0] + 2)
    ray[pair] = np.sign(dual.unit[pair])
    return infeasible(problem, dual, ray)
