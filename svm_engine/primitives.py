"""The few operations that have two bodies: one for compiled code, and one in numpy.

They let a loop over points be written once:

    for i in each(len(f)):
        f[i] += step * df[i]

Compiled, i counts through the points. Uncompiled, the body runs a single time and i is a slice of
them all. So such a body has no `if`: it chooses with `where`, `larger` and `smaller`, and it adds
up or searches with `total`, `largest`, `smallest` and `ranked`. Beware that `f[i]` is then a view.
"""

import time
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from .arrays import Vector
from .checkpoints import PIECE_SECONDS, checkpoint
from .compiled import compiled_as, inner, summing

INDEX_MASK = (1 << 21) - 1  # Room for the index of any point that the engine accepts.
_SCORE_MASK = np.int64(~INDEX_MASK)
_ALL_BUT_SIGN = (1 << 63) - 1


@compiled_as(range)
def each(count: int) -> Iterable[Any]:
    """Go through the indices below `count`, for a body whose turns do not depend on each other."""
    return (slice(count),) if count else ()


@compiled_as(range)
def paced(count: int) -> Iterator[int]:
    """Count like `range`. Uncompiled steps are slow, so they pass checkpoints by the clock."""
    due = time.perf_counter() + PIECE_SECONDS
    for step in range(count):
        if time.perf_counter() > due:
            checkpoint()
            due = time.perf_counter() + PIECE_SECONDS
        yield step


@inner
def _either(condition: bool, chosen: float, other: float) -> float:
    return chosen if condition else other


@compiled_as(_either)
def where(condition: Any, chosen: Any, other: Any) -> Any:
    return np.where(condition, chosen, other)


@compiled_as(max)
def larger(a: Any, b: Any) -> Any:
    return np.maximum(a, b)


@compiled_as(min)
def smaller(a: Any, b: Any) -> Any:
    return np.minimum(a, b)


@inner
def _itself(value: Any) -> Any:
    return value


@compiled_as(_itself)
def total(values: Any) -> Any:
    return np.add.reduce(values)


@compiled_as(_itself)
def count(conditions: Any) -> Any:
    return np.count_nonzero(conditions)


@compiled_as(_itself)
def largest(values: Any) -> Any:
    return values[values.argmax()]  # On short arrays this is quicker than `max`.


@compiled_as(_itself)
def smallest(values: Any) -> Any:
    return values[values.argmin()]


@inner
def _packed(bits: int, index: int) -> int:
    """Floats sort like their bit patterns, once those of the negative ones are flipped."""
    return ((bits ^ ((bits >> 63) & _ALL_BUT_SIGN)) & ~INDEX_MASK) | index


@inner
def _rank_of_one(score: float, index: int) -> int:
    bits: Any = np.float64(score).view(np.int64)
    return _packed(bits, index)


@compiled_as(_rank_of_one)
def ranked(scores: Any, index: Any) -> int:
    """Pack an index into the last bits of a score, so that an integer maximum finds the best.

    The compiler can vectorise a maximum of integers, which it cannot do for an argmax. Of scores
    that differ only in those bits the last wins, and numpy makes the same choice.
    """
    backwards = scores.view(np.int64)[::-1] & _SCORE_MASK
    best = int(backwards.view(np.float64).argmax())
    return _packed(backwards.item(best), len(scores) - 1 - best)


@summing
def _dot_loop(a: Vector, b: Vector) -> float:
    result = 0.0
    for i in range(len(a)):
        result += a[i] * b[i]
    return result


@compiled_as(_dot_loop)
def dot(a: Vector, b: Vector) -> float:
    return a.dot(b)


@inner
def _add_scaled_loop(target: Vector, factor: float, source: Vector) -> None:
    for i in range(len(target)):
        target[i] += factor * source[i]


@compiled_as(_add_scaled_loop)
def add_scaled(target: Vector, factor: float, source: Vector) -> None:
    target += factor * source
