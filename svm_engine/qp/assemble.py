"""From a solver's numbers to a `Solution`. Everything is evaluated afresh from the data."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from ..arrays import EPSILON, ROUNDED_ZERO, Vector
from ..certificate import MARGIN_TOLERANCE, NO_CERTIFICATE, certify
from ..kernels import Kernel, Linear
from ..problem import Problem
from ..solution import PointClass, Proof, Solution, Status
from .bias import offset_interval
from .dual import NO_ROW, Dual
from .embedding import Explicit
from .min_norm import Face
from .model import Expansion, Hyperplane, Model, exact_sum
from .rounding import TIE_TOLERANCE
from .spaces import Gram, Space

ZERO_SPREAD = 1e-12  # w is 0 if f varies by less than this share of what α could give.
TIGHT_GAP = 1e-11  # Above this it is worth trying to lift the margins clear of rounding.
PROOF_TOLERANCE = 1e-12  # How nearly a proof's two sums must agree, relative to their terms.


def assemble(
    problem: Problem, dual: Dual, beta: Vector, w: Vector, unique: bool, space: Space | None = None
) -> Solution:
    """Build and certify the solution for a β on the dual's rows.

    `w` is for explicit features. If the solver's `space` holds the whole kernel matrix, f is summed
    from that.
    """
    given, m, C = problem.constraints, len(dual.points), problem.C
    alpha, beta = dual.alpha(beta, C, given.weights), beta[:m]
    model, f, norms = _evaluate(dual, beta, w, space)
    at_origin = model.at_origin
    if problem.bias:
        low, high = offset_interval(dual.target, dual.unit, beta, f, C)
    else:
        low = high = -at_origin
    ends = [end for end in (low, high) if math.isfinite(end)]
    offset = sum(ends) / len(ends) if ends else 0.0
    unique = unique and not _has_opposed_room(dual, beta, f + offset, C)
    f = dual.by_constraint(f)
    if not given.all_count:
        f[dual.row_of == NO_ROW] = model(given.points[dual.row_of == NO_ROW])

    scale = given.scale  # From here on, all is in the problem's own units.
    margins = given.margins(scale * (f + offset))
    norms = scale**2 * norms[0], scale**2 * norms[1], scale**2 * norms[2]
    certificate, norm_w = certify(problem, alpha, margins, norms), math.sqrt(norms[0])

    # A margin that is rounded to just below 1 costs C times that error. Stretching f removes it.
    if certificate.relative_gap > TIGHT_GAP and norm_w and given.required > 0 and not problem.hard:
        least = float(margins[alpha < problem.bounds].min(initial=1.0))
        if least > 1 - MARGIN_TOLERANCE:
            stretch = 1 / least + 4 * EPSILON * min(1 + abs(offset + at_origin), 1e3)
            stretched = (norms[0] * stretch**2, *norms[1:])
            better = certify(problem, alpha, margins * stretch, stretched)
            if better.gap < certificate.gap:
                certificate, margins = better, stretch * margins
                scale, norm_w = stretch * scale, stretch * norm_w

    def bias(end: float) -> float:
        b = given.centre + scale * (end + at_origin)
        return 0.0 if abs(b) <= ROUNDED_ZERO * scale else b

    return Solution(
        problem,
        Status.OPTIMAL if certificate.holds else Status.IMPRECISE,
        alpha,
        unique,
        b=bias(offset),
        b_interval=(bias(low), bias(high)),
        norm_w=norm_w,
        margins=margins,
        certificate=certificate,
        model=model if scale == 1 else model.scaled(scale),
        offset=given.centre + scale * offset,
    )


def zero_solution(problem: Problem, dual: Dual) -> Solution:
    return assemble(problem, dual, np.zeros(len(dual.target)), dual.embedding.zero_w(), True)


def with_uniqueness(solution: Solution, dual: Dual, beta: Vector) -> Solution:
    """Find out whether α is unique, for an optimum β that no run of a solver has led to."""
    given, box = solution.problem.constraints, dual.box(solution.problem.C)
    tied = np.abs(solution.margins - given.required) <= TIE_TOLERANCE * given.scale
    rows = np.setdiff1d(dual.row_of[tied | (solution.classes == PointClass.FREE)], NO_ROW)
    if not solution.alpha_unique or len(rows) == 0:
        return solution
    face = Face.of(dual, dual.space(), rows, np.abs(beta).max())
    unique = face.is_only(beta[rows], box.lower[rows], box.upper[rows])
    return replace(solution, alpha_unique=unique)


def _has_opposed_room(dual: Dual, beta: Vector, f: Vector, C: float) -> bool:
    """Say whether two opposed multipliers on the margin could both rise."""
    first = dual.opposed
    if len(first) == 0:
        return False
    below_bound = np.abs(beta) < C * np.abs(dual.unit[: len(beta)])
    on_margin = np.abs(dual.target[first] - f[first]) <= MARGIN_TOLERANCE
    return bool((below_bound[first] & below_bound[first + 1] & on_margin).any())


def infeasible(problem: Problem, dual: Dual, ray: Vector) -> Solution | None:
    """Build the answer "no hard margin" if this β proves it: balanced, and with w = 0."""
    m = len(dual.points)
    if not (isinstance(dual.embedding, Explicit) or problem.kernel.strictly_positive_definite):
        ray = _refined_ray(problem.kernel, dual, ray[:m])
    unit = dual.unit[:m]
    total, positive = np.maximum(ray[:m] * np.sign(unit), 0.0), unit > 0
    if not total.any() or (problem.bias and not (total @ positive and total @ ~positive)):
        return None
    total /= np.bincount(positive, total, 2)[positive.astype(int)] if problem.bias else total.sum()
    if not _cancels(dual, total * np.sign(unit)):
        return None
    weights, point = dual.alpha(total, math.inf, problem.constraints.weights), None
    if isinstance(problem.kernel, Linear):
        point = weights @ problem.X / 2 if problem.bias else np.zeros(problem.X.shape[1])
    return replace(
        zero_solution(problem, dual),
        status=Status.INFEASIBLE,
        certificate=NO_CERTIFICATE,
        proof=Proof(weights, point),
    )


def _evaluate(
    dual: Dual, beta: Vector, w: Vector, space: Space | None
) -> tuple[Model, Vector, tuple[float, float, float]]:
    """Return the model, its values on the rows, and the norms that the certificate needs."""
    model: Model
    if isinstance(dual.embedding, Explicit):
        Z = dual.embedding(dual.points)
        model, f, dual_w = Hyperplane(dual.embedding, w.copy()), w @ Z, Z @ beta
        terms = np.abs(Z) @ np.abs(beta)
        if dual.anchored:
            from_origin = exact_sum(beta) * dual.embedding.origin
            dual_w, terms = dual_w - from_origin, terms + np.abs(from_origin)
        # The sum's own rounding counts against it: when huge terms cancel, it can hide a real miss.
        miss = np.abs(w - dual_w) + EPSILON * terms
        norms = float(w @ w), float(dual_w @ dual_w), float(miss @ miss)
    else:
        model = Expansion(dual.embedding, dual.points, beta.copy())
        if isinstance(space, Gram) and space.complete:
            f = space.times(beta)[: len(beta)]
        else:
            f = dual.embedding.expand_among(dual.points, beta)
        norm = max(float(beta @ (f - model.at_origin if dual.anchored else f)), 0.0)
        norms = norm, norm, 0.0
    spread = float(np.abs(f - model.at_origin if dual.anchored else f).max(initial=0.0))
    if spread <= ZERO_SPREAD and spread <= ZERO_SPREAD * np.abs(beta).sum() * dual.magnitude():
        return model.scaled(0.0), np.zeros(len(f)), (0.0, norms[1], norms[1])
    return model, f, norms


def _refined_ray(kernel: Kernel, dual: Dual, ray: Vector) -> Vector:
    """Refine a ray that was found from kernel values, with a residual in extended precision."""
    used = np.abs(ray) > EPSILON * np.abs(ray).max()
    points: Any = dual.points[used].astype(np.longdouble)
    K = kernel.gram(points, points)
    K += 0.0 if dual.anchored else K.max(initial=0.0)  # This makes Σβ = 0 part of Kβ = 0.
    ray = ray * used
    ray[used] -= np.linalg.lstsq(K.astype(float), (K @ ray[used]).astype(float))[0]
    return ray


def _cancels(dual: Dual, beta: Vector) -> bool:
    """Say whether Σ β φ(x) = 0, up to the rounding of its terms."""
    if isinstance(dual.embedding, Explicit):
        space = dual.embedding.space(dual.points, dual.anchored)
        beta = np.append(beta, -exact_sum(beta)) if dual.anchored else beta
        units = np.abs(space.Z[:, beta != 0]).max(axis=1) + space.units
        return bool((np.abs(space.Z @ beta) <= PROOF_TOLERANCE * units).all())
    f = dual.embedding.expand(dual.points, beta, dual.points)
    return bool(np.abs(f).max() <= PROOF_TOLERANCE * dual.magnitude())
