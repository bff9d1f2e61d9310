"""The two objectives. They use only operators, np.maximum and np.sum, so any array-like works."""

from typing import Any

import numpy as np


def hinge(margins: Any) -> Any:
    """Return max(0, 1 − y·f) for each point."""
    return np.maximum(1 - margins, 0)


def primal_value(norm_squared: Any, margins: Any, C: Any) -> Any:
    """Return ½‖w‖² + C Σ hinge, for a finite C."""
    return norm_squared / 2 + C * np.sum(hinge(margins))


def dual_value(norm_squared: Any, alpha: Any) -> Any:
    """Return Σ α − ½‖w‖², where w = Σ α y φ(x)."""
    return np.sum(alpha) - norm_squared / 2
