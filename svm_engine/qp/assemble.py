"""From a solver's numbers to a `Solution`. Everything is evaluated afresh from the data."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from ..arrays import EPSILON, ROUNDED_ZERO, Vector
from ..certificate import MARGIN_TOLERANCE, NO_CERTIFICATE, certify
from ..kernels import Kernel, Linear
from ..problem import Problem
from ..solution import Proof, Solution, Status
from .bias import offset_interval
from .dual import Dual
from .embedding import Explicit
from .model import Expansion, Hyperplane, Model, exact_sum

ZERO_SPREAD = 1e-12  # w is 0 if f varies by less than this share of what α could give.
TIGHT_GAP = 1e-11  # Above this it is worth trying to lift the margins clear of rounding.
PROOF_TOLERANCE = 1e-12  # How nearly a proof's two sums must agree, relative to their terms.


def assemble(problem: Problem, dual: Dual, beta: Vector, w: Vector, unique: bool) -> Solution:
    """Build and certify the solution for a β on the dual's rows; `w` is for explicit features."""
    m, C = len(dual.points), problem.C
    alpha, beta, y = dual.alpha(beta, C), beta[:m], dual.y[:m]
    model, f, norms = _evaluate(dual, beta, w)
    at_origin = model.at_origin
    if problem.bias:
        low, high = offset_interval(y, dual.unit, beta, f, C)
    else:
        low = high = -at_origin
    ends = [end for end in (low, high) if math.isfinite(end)]
    offset = sum(ends) / len(ends) if ends else 0.0
    margins = (y * (f + offset))[dual.row_of]
    certificate, scale = certify(problem, alpha, margins, norms), 1.0

    # A margin that is rounded to just below 1 costs C times that error. Stretching f removes it.
    if certificate.relative_gap > TIGHT_GAP and norms[0] and not problem.hard:
        least = float(margins[alpha < C].min(initial=1.0))
        if least > 1 - MARGIN_TOLERANCE:
            stretch = 1 / least + 4 * EPSILON * min(1 + abs(offset + at_origin), 1e3)
            stretched = (norms[0] * stretch**2, *norms[1:])
            better = certify(problem, alpha, margins * stretch, stretched)
            if better.gap < certificate.gap:
                certificate, scale, model = better, stretch, model.scaled(stretch)
    return Solution(
        problem,
        Status.OPTIMAL if certificate.holds else Status.IMPRECISE,
        alpha,
        unique,
        b=scale * _bias(offset, at_origin),
        b_interval=(scale * _bias(low, at_origin), scale * _bias(high, at_origin)),
        norm_w=scale * math.sqrt(norms[0]),
        margins=scale * margins,
        certificate=certificate,
        model=model,
        offset=scale * offset,
    )


def zero_solution(problem: Problem, dual: Dual) -> Solution:
    return assemble(problem, dual, np.zeros(len(dual.y)), dual.embedding.zero_w(), True)


def infeasible(problem: Problem, dual: Dual, ray: Vector) -> Solution | None:
    """Build the answer "no hard margin" if this β proves it: balanced, and with w = 0."""
    m = len(dual.points)
    if not (isinstance(dual.embedding, Explicit) or problem.kernel.strictly_positive_definite):
        ray = _refined_ray(problem.kernel, dual, ray[:m])
    total = np.maximum(ray[:m] * dual.y[:m], 0.0)
    if not total.any() or (problem.bias and not (total @ (dual.y > 0) and total @ (dual.y < 0))):
        return None
    if problem.bias:
        sums = np.bincount(dual.y > 0, total, 2)
        total /= sums[(dual.y > 0).astype(int)]
    else:
        total /= total.sum()
    if not _cancels(dual, total * dual.y[:m]):
        return None
    weights, point = (total / dual.copies[:m])[dual.row_of], None
    if isinstance(problem.kernel, Linear):
        point = weights @ problem.X / 2 if problem.bias else np.zeros(problem.X.shape[1])
    return replace(
        zero_solution(problem, dual),
        status=Status.INFEASIBLE,
        certificate=NO_CERTIFICATE,
        proof=Proof(weights, point),
    )


def _evaluate(
    dual: Dual, beta: Vector, w: Vector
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
        f = model(dual.points)
        norm = max(float(beta @ (f - model.at_origin if dual.anchored else f)), 0.0)
        norms = norm, norm, 0.0
    spread = float(np.abs(f - model.at_origin if dual.anchored else f).max(initial=0.0))
    if spread <= ZERO_SPREAD and spread <= ZERO_SPREAD * np.abs(beta).sum() * dual.magnitude():
        return model.scaled(0.0), np.zeros(len(f)), (0.0, norms[1], norms[1])
    return model, f, norms


def _bias(offset: float, at_origin: float) -> float:
    b = offset + at_origin
    return 0.0 if abs(b) <= ROUNDED_ZERO else b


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
