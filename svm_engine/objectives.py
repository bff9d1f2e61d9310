"""The objectives. They use only operators, np.maximum and np.sum, so any array-like works.

Compiled loops add up the losses and the multipliers themselves, and then use the same formulas.
"""

import math
from typing import Any

import numpy as np

from .compiled import inner


@inner
def hinge(margins: Any) -> Any:
    """Return max(0, 1 − y·f) for each point."""
    return np.maximum(1 - margins, 0)


def primal_value(norm_squared: Any, margins: Any, C: Any) -> Any:
    """Return ½‖w‖² + C Σ hinge, for a finite C."""
    return primal_from_total(norm_squared, np.sum(hinge(margins)), C)


def dual_value(norm_squared: Any, alpha: Any) -> Any:
    """Return Σ α − ½‖w‖², where w = Σ α y φ(x)."""
    return dual_from_total(norm_squared, np.sum(alpha))


@inner
def primal_from_total(norm_squared: Any, total_loss: Any, C: Any) -> Any:
    return norm_squared / 2 + C * total_loss


@inner
def dual_from_total(norm_squared: Any, total_alpha: Any) -> Any:
    return total_alpha - norm_squared / 2


@inner
def hard_primal_value(norm_squared: float, least_margin: float) -> float:
    """Return ½‖w‖² once w is rescaled to a least margin of 1, or ∞ if w does not separate."""
    return norm_squared / 2 / (least_margin * least_margin) if least_margin > 0 else math.inf
