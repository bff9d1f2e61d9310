"""`trace`: the real steps of an iterative solver, thinned to a few hundred frames."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from numbers import Integral

import numpy as np

from ..arrays import Indices, Matrix, Vector
from ..certificate import GAP_TOLERANCE
from ..checkpoints import checkpoint, steps_per_piece
from ..compiled import is_compiled
from ..kernel_blocks import kernel_sum
from ..kernels import Linear
from ..problem import PastLimit, Problem, how_many
from ..qp import interior_point, smo
from ..qp.dual import NO_ROW, Dual
from ..qp.embedding import Explicit, Implicit
from ..qp.low_rank import kernel_factor
from ..qp.progress import OFFSET, PRIMAL, objectives
from ..qp.solver import is_constant, solve
from ..qp.spaces import Features, Gram
from . import subgradient

DEFAULT_STEPS = {"smo": 100_000, "interior_point": 60, "subgradient": 20_000}
UNCOMPILED_SMO_STEPS = 10_000  # The default without numba, where these take a second or two.
MAX_TRACED_ROWS = 20_000
MAX_WORK = 300_000_000  # Steps times points times cost per point: about a second.
CLOSED_GAP = 1e-13  # A traced run goes on to rounding error, so that a log axis shows it.
FIRST_STEPS = 40  # These are never thinned.
NEWTON_REFINEMENTS = 3  # For each interior-point step. `solve` stops early and needs none.
MAX_FACTOR_WORK = 1_000_000_000  # Points times rank squared, for each interior-point step.
TRUNCATED_STEPS = 15  # By then a run on an inexact factor has gained all that it can.


@dataclass(frozen=True, eq=False)
class History:
    """One entry for each kept frame. The SMO fields describe the step that leaves the frame."""

    method: str
    converged: bool  # The last frame's relative gap is at most 1e-9.
    capped: bool  # The run was stopped by its limit on steps.
    steps: Indices
    primal: Vector
    dual: Vector
    best_primal: Vector
    alpha: Matrix
    b: Vector
    pair: Indices | None = None
    violation: Vector | None = None
    unclipped: Matrix | None = None
    clipped: Matrix | None = None
    mu: Vector | None = None

    def __repr__(self) -> str:
        ending = "converged" if self.converged else "capped" if self.capped else "stopped"
        steps = how_many(self.steps[-1], "step")
        dual = "" if math.isnan(self.dual[-1]) else f", dual={self.dual[-1]:.6g}"
        primal = f"best_primal={self.best_primal[-1]:.6g}"
        return f"<History: {self.method}, {ending} after {steps}; {primal}{dual}>"


def trace(
    problem: Problem,
    method: str = "smo",
    max_steps: int | None = None,
    max_frames: int = 300,
    seed: int = 0,
) -> History:
    """Record a run of "smo", "interior_point" or "subgradient". Only the last uses the seed."""
    if method not in DEFAULT_STEPS:
        raise ValueError(f"method must be one of {', '.join(DEFAULT_STEPS)}, not {method!r}")
    if max_steps is None:
        slow = method == "smo" and not is_compiled()
        max_steps = UNCOMPILED_SMO_STEPS if slow else DEFAULT_STEPS[method]
    if not (isinstance(max_steps, Integral) and max_steps >= 1):
        raise ValueError(f"max_steps must be a whole number of at least 1, not {max_steps!r}")
    if not (isinstance(max_frames, Integral) and max_frames >= 2):
        raise ValueError(f"max_frames must be a whole number of at least 2, not {max_frames!r}")
    if problem.n > MAX_TRACED_ROWS:
        raise PastLimit(f"{problem.n:,} points are past a trace's limit of {MAX_TRACED_ROWS:,}")
    if method == "subgradient" and problem.hard:
        raise ValueError("subgradient descent needs a soft margin: a hard one has no hinge loss")
    dual = Dual.of(problem, merge=False)
    if is_constant(problem, dual):
        return _already_solved(problem, method)
    if method == "interior_point":
        history = _trace_interior_point(problem, dual, max_steps, max_frames)
    else:
        cost = len(dual.points) * (1 + problem.X.shape[1] // 8) + 100
        max_steps = min(max_steps, MAX_WORK // cost)
        if method == "smo":
            history = _trace_smo(problem, dual, max_steps, max_frames)
        else:
            history = _trace_subgradient(problem, dual, max_steps, max_frames, seed)
    return _in_problem_units(history, problem, dual)


def _in_problem_units(history: History, problem: Problem, dual: Dual) -> History:
    """Turn a run on the dual's rows into one on the problem's constraints."""
    scale = problem.constraints.scale
    powers = {"primal": 2, "dual": 2, "best_primal": 2, "mu": 2}
    powers |= {"violation": 1, "unclipped": 1, "clipped": 1}
    changes = {
        name: values * scale**power
        for name, power in powers.items()
        if (values := getattr(history, name)) is not None
    }
    if history.pair is not None:
        changes["pair"] = np.append(np.flatnonzero(dual.row_of != NO_ROW), -1)[history.pair]
    alpha, b = scale * dual.by_constraint(history.alpha), scale * history.b
    return replace(history, alpha=alpha, b=b + problem.constraints.centre, **changes)


def _trace_smo(problem: Problem, dual: Dual, max_steps: int, max_frames: int) -> History:
    space = dual.space()
    gram = Gram.of(Linear(), space.Z.T.copy(), False) if isinstance(space, Features) else space
    n, log = len(dual.points), np.zeros((max_steps + 1, smo.SMO_COLUMNS))
    state = np.zeros((2, len(dual.target)))
    programme = dual.box(problem.C), dual.unit, problem.C, dual.anchored
    arguments = gram, *programme, CLOSED_GAP, state, log
    for piece in _pieces(len(log), gram):
        if (last := smo.record(*arguments, piece)) >= 0:
            break
    steps = _thinned(last, max_frames)
    pairs = log[: last + 1, smo.FIRST : smo.SECOND + 1].astype(np.int64)

    # Each frame takes, for each point, the value that its latest step gave it.
    changes = log[:last, smo.CLIPPED : smo.CLIPPED + 2].ravel()
    latest = np.zeros((len(steps), len(dual.target)), np.int64)
    frame = steps.searchsorted(np.arange(last), side="right").repeat(2)
    np.maximum.at(latest, (frame, pairs[:last].ravel()), np.arange(1, 2 * last + 1))
    beta = np.append(0.0, changes)[np.maximum.accumulate(latest[:, :n])]

    kept, pair = log[steps], pairs[steps]
    pair[pair == n], pair[-1] = -1, -1
    signs = np.where(pair < 0, math.nan, np.sign(dual.unit[pair]))
    return History(
        "smo",
        *_ending(kept[-1, PRIMAL], kept[-1, smo.DUAL], last == max_steps),
        steps,
        kept[:, PRIMAL],
        kept[:, smo.DUAL],
        np.minimum.accumulate(log[: last + 1, PRIMAL])[steps],
        np.abs(beta),
        _bias(dual, beta, kept[:, OFFSET]),
        pair=pair,
        violation=kept[:, smo.VIOLATION],
        unclipped=signs * kept[:, smo.UNCLIPPED : smo.UNCLIPPED + 2] + 0.0,
        clipped=signs * kept[:, smo.CLIPPED : smo.CLIPPED + 2] + 0.0,
    )


def _trace_interior_point(problem: Problem, dual: Dual, max_steps: int, max_frames: int) -> History:
    n = len(dual.points)
    target, unit = dual.target[:n], dual.unit[:n]
    y, bound = np.sign(unit), problem.C * unit
    gram, max_rank = _gram(dual, centred=problem.bias), min(n, math.isqrt(MAX_FACTOR_WORK // n))
    explicit = isinstance(dual.embedding, Explicit) and len(gram.columns) <= max_rank
    Z = gram.columns if explicit else kernel_factor(gram, max_rank)
    if not explicit and len(Z) == max_rank < n:
        max_steps = min(max_steps, TRUNCATED_STEPS)  # ZᵀZ is not quite K: the gap cannot close.
    rows: list[tuple[float, ...]] = []
    alphas = []
    with np.errstate(all="ignore"):
        run = interior_point.iterates(Z, target, bound, problem.bias, NEWTON_REFINEMENTS)
        for iterate in islice(run, max_steps + 1):
            beta = y * iterate.alpha
            f = (
                Z @ beta @ Z
                if explicit
                else kernel_sum(gram.formula, gram.points, beta, gram.columns)
            )
            primal, value = objectives(target, unit, beta, f, iterate.offset, problem.C)
            if rows and not math.isfinite(value):
                break
            rows.append((primal, value, iterate.offset, iterate.mu))
            alphas.append(np.minimum(iterate.alpha, np.abs(bound)))
            if not min(primal - value, 2 * n * iterate.mu) > CLOSED_GAP * abs(target @ beta):
                break
    log = np.array(rows)
    # Once rounding has taken over, further steps make things worse. The run ends at its best.
    gaps = log[:, 0] - log[:, 1]
    capped = len(log) > max_steps
    last = len(log) - 1 if capped or np.isinf(gaps).all() else int(np.nanargmin(gaps))
    steps = _thinned(last, max_frames)
    alpha, (primals, duals, offsets, mu) = np.array(alphas)[steps], log[steps].T
    return History(
        "interior_point",
        *_ending(primals[-1], duals[-1], capped),
        steps,
        primals,
        duals,
        np.minimum.accumulate(log[:, 0])[steps],
        alpha,
        _bias(dual, alpha * y, offsets),
        mu=mu,
    )


def _trace_subgradient(
    problem: Problem, dual: Dual, max_steps: int, max_frames: int, seed: int
) -> History:
    n, gram = len(dual.points), _gram(dual, centred=False)
    draws = np.random.default_rng(seed).integers(n, size=max_steps)
    log = np.zeros((max_steps + 1, subgradient.SUBGRADIENT_COLUMNS))
    mean_weight = float(np.abs(dual.unit[:n]).mean())
    c = problem.c * mean_weight * (n / problem.n)
    programme = dual.target[:n], dual.unit[:n] / mean_weight, c, problem.bias
    arguments = gram, *programme, draws, np.zeros((2, n)), log
    for piece in _pieces(max_steps, gram):
        subgradient.descend(*arguments, piece)
    steps = _thinned(max_steps, max_frames)
    hits = np.zeros((len(steps), n))
    frame = steps.searchsorted(np.arange(max_steps), side="right")
    np.add.at(hits, (frame, draws), np.abs(log[1:, subgradient.HIT]))
    return History(
        "subgradient",
        False,
        True,
        steps,
        log[steps, PRIMAL],
        np.full(len(steps), math.nan),
        np.minimum.accumulate(log[:, PRIMAL])[steps],
        hits.cumsum(axis=0) * (c / np.maximum(steps, 1))[:, None],
        log[steps, OFFSET],
    )


def _pieces(steps: int, gram: Gram) -> Iterator[tuple[int, int]]:
    """Cut a run into ranges of steps, with a checkpoint before each."""
    length = steps_per_piece(len(gram.applied) * (8 + len(gram.columns)))
    for begin in range(0, steps, length):
        checkpoint()
        yield begin, min(begin + length, int(steps))


def _gram(dual: Dual, centred: bool) -> Gram:
    """Return the points' inner products. With a bias, the better scaled centred ones do too."""
    embedding = dual.embedding
    if isinstance(embedding, Implicit):
        return Gram.of(embedding.kernel, dual.points, False)
    features = embedding(dual.points).T - (0.0 if centred else embedding.origin)
    return Gram.of(Linear(), np.array(features, order="C"), False)


def _already_solved(problem: Problem, method: str) -> History:
    """Where α = 0 is optimal, there is no step to take."""
    zero, no_pair = np.zeros(1), np.full((1, 2), math.nan)
    extras: dict[str, dict] = {
        "smo": {
            "pair": np.full((1, 2), -1),
            "violation": zero,
            "unclipped": no_pair,
            "clipped": no_pair,
        },
        "interior_point": {"mu": zero},
        "subgradient": {},
    }
    dual = zero + (math.nan if method == "subgradient" else 0.0)
    alpha, b = np.zeros((1, len(problem.constraints))), zero + solve(problem).b
    return History(
        method, True, False, np.zeros(1, int), zero, dual, zero, alpha, b, **extras[method]
    )


def _ending(primal: float, dual: float, out_of_steps: bool) -> tuple[bool, bool]:
    converged = bool(abs(primal - dual) <= GAP_TOLERANCE * dual)
    return converged, out_of_steps and not converged


def _bias(dual: Dual, beta: Matrix, offsets: Vector) -> Vector:
    """Turn offsets in the embedding's shifted coordinates into b."""
    if dual.anchored:
        return np.zeros(len(offsets))
    if isinstance(dual.embedding, Explicit):
        return offsets + beta @ dual.embedding(dual.points).T @ dual.embedding.origin
    return offsets


def _thinned(last: int, max_frames: int) -> Indices:
    """Keep the first steps, then ever fewer, and always the last."""
    if last < max_frames:
        return np.arange(last + 1)
    dense = min(FIRST_STEPS, max_frames // 2)
    later = np.geomspace(last, dense, max_frames - dense).round().astype(np.int64)
    return np.union1d(np.arange(dense), later)
