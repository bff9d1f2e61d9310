"""Platt scaling: the S-shaped curve that turns scores into probabilities."""

import math
from dataclasses import dataclass

import numpy as np

from svm_engine import Vector
from svm_engine.arrays import Mask
from svm_engine.certificate import MARGIN_TOLERANCE

MOST_NEWTON_STEPS = 100
NEGLIGIBLE_GAIN = 1e-13  # as a share of the loss; a step that promises less is lost in rounding


def _logistic(z: Vector) -> Vector:
    return np.exp(-np.logaddexp(0, -z))  # 1/(1 + e⁻ᶻ), which cannot overflow in this form


@dataclass(frozen=True)
class Sigmoid:
    """p(f) = 1/(1 + exp(−(slope·f + offset)))."""

    slope: float
    offset: float

    def probability(self, f: Vector) -> Vector:
        return _logistic(self.slope * f + self.offset)

    def score(self, probability: float) -> float:
        """Return the f that has this probability, or NaN if the curve is flat."""
        log_odds = math.log(probability / (1 - probability))
        return (log_odds - self.offset) / self.slope if self.slope else math.nan


def fit_sigmoid(f: Vector, belongs: Mask) -> Sigmoid:
    """Return the curve of least logistic loss, for the probability that a point `belongs`."""
    members, others = np.sum(belongs), np.sum(~belongs)
    # Platt's targets stop short of 1 and 0, so the slope is finite even if f separates the classes.
    target = np.where(belongs, (members + 1) / (members + 2), 1 / (others + 2))
    flat = Sigmoid(0.0, math.log(target.mean() / (1 - target.mean())))
    if np.ptp(f) <= MARGIN_TOLERANCE:
        return flat
    terms = np.column_stack([(f - f.mean()) / f.std(), np.ones(len(f))])

    def loss(parameters: Vector) -> float:
        z = terms @ parameters
        return float(np.sum(np.logaddexp(0, z) - target * z))

    now = np.array([flat.slope, flat.offset])
    for _ in range(MOST_NEWTON_STEPS):
        p = _logistic(terms @ now)
        gradient, curvature = terms.T @ (p - target), (terms.T * (p * (1 - p))) @ terms
        step = np.linalg.lstsq(curvature, gradient, rcond=None)[0]
        if gradient @ step <= NEGLIGIBLE_GAIN * loss(now):
            break
        while loss(now - step) > loss(now):
            step /= 2
        now = now - step
    slope = float(now[0] / f.std())
    return Sigmoid(slope, float(now[1] - slope * f.mean()))
