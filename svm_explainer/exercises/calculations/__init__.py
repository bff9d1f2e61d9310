"""Problems that are worked in parts, with one exact value for each box.

To add one, write a function from `Dice` to a `Calculation`, list it here, and give its `Kind` a
title in catalogue.py. Links hold only a kind and a number, so a released one must never change.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from ..exercise import Kind
from ..generator import Dice
from . import classes, duality, kernels, kkt, losses
from .parts import Calculation

BUILDERS: dict[Kind, Callable[[Dice], Calculation]] = {
    Kind.HINGE: losses.hinge,
    Kind.LAGRANGIAN: duality.lagrangian,
    Kind.DUAL: duality.dual,
    Kind.KKT: kkt.candidate,
    Kind.RECOVER: kkt.recover,
    Kind.GRAM: kernels.gram,
    Kind.SCORE: kernels.score,
    Kind.VOTES: classes.votes,
    Kind.PRECISION: classes.precision,
    Kind.TUBE: losses.tube,
    Kind.NU: kkt.nu,
}


@lru_cache(maxsize=512)
def calculation(kind: Kind, seed: int) -> Calculation:
    return replace(BUILDERS[kind](Dice(f"{kind} {seed:d}")), seed=seed)
