"""The few operations that have two bodies: one for compiled code, and one in numpy.

They let a loop over points be written once:

    for i in each(len(f)):
        f[i] += step * df[i]

Compiled, i counts through the points. Uncompiled, the body runs a single time and i is a slice of
them all. So such a body does not branch on a point's values: it chooses with `where`, `larger` and
`smaller`, and it adds up or searches with `total`, `count`, `largest` and their like. Beware that
`f[i]` is then a view, which changes with f.
"""

import time
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from .arrays import Matrix, Vector
from .checkpoints import PIECE_SECONDS, checkpoint
from .compiled import compiled_as, inner, summing

INDEX_MASK = (1 << 21) - 1  # Room for the index of any point that the engine accepts.
_SCORE_MASK = np.array(~INDEX_MASK, np.int64)
_ALL_BUT_SIGN = (1 << 63) - 1


@compiled_as(range)
def each(n: int) -> Iterable[Any]:
    """Go through the indices below n, for a body whose turns do not depend on each other."""
    return (slice(n),) if n else ()


@inner
def _one_or_none(condition: bool, index: int) -> range:
    return range(index, index + condition)


@compiled_as(_one_or_none)
def those(conditions: Any, index: Any) -> Iterable[int]:
    """Inside `each`, go one by one through the indices at which the condition holds."""
    indices = conditions.nonzero()[0].tolist()
    return (indices[step] for step in paced(len(indices)))


@compiled_as(range)
def paced(steps: int) -> Iterator[int]:
    """Count like `range`. Uncompiled steps are slow, so they pass checkpoints by the clock."""
    due = time.perf_counter() + PIECE_SECONDS
    for step in range(steps):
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
    return np.maximum.reduce(values, None)


@compiled_as(_itself)
def smallest(values: Any) -> Any:
    return np.minimum.reduce(values, None)


@inner
def largest_size(values: Vector) -> float:
    """Return the largest absolute value, or 0 if there is none."""
    size = 0.0
    for i in each(len(values)):
        size = max(size, largest(abs(values[i])))
    return size


@inner
def _both(value: float, index: int) -> tuple[float, int]:
    return value, index


@compiled_as(_both)
def first_smallest(values: Any, index: Any) -> tuple[float, int]:
    """Return the smallest value and its index. Of equal values, the first wins."""
    best = int(values.argmin())
    return values[best], best


@inner
def _both_without_key(value: float, key: int, index: int) -> tuple[float, int]:
    return value, index


@compiled_as(_both_without_key)
def smallest_by_key(values: Any, keys: Any, index: Any) -> tuple[float, int]:
    """Return the smallest value and its index. Of equal values, that with the least key wins."""
    best = np.lexsort((keys, values)).item(0)
    return values[best], best


@inner
def _packed(bits: int, index: int) -> int:
    """Floats sort like their bit patterns, once those of the negative ones are flipped."""
    return ((bits ^ ((bits >> 63) & _ALL_BUT_SIGN)) & ~INDEX_MASK) | index


@inner
def rank_of_one(score: float, index: int) -> int:
    bits: Any = np.float64(score).view(np.int64)
    return int(_packed(bits, index))


@compiled_as(rank_of_one)
def ranked(scores: Any, index: Any) -> int:
    """Pack an index into the last bits of a score, so that an integer maximum finds the best.

    The compiler can vectorise a maximum of integers, which it cannot do for an argmax. Of scores
    that differ only in those bits the last wins, and numpy makes the same choice.
    """
    bits = scores.view(np.int64) & _SCORE_MASK
    best = len(scores) - 1 - int(bits.view(np.float64)[::-1].argmax())
    return _packed(bits.item(best), best)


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


@inner
def _combine_loop(target: Vector, weights: Vector, rows: Matrix) -> None:
    for i in range(len(target)):
        target[i] = 0.0
    for row in range(len(weights)):
        add_scaled(target, weights[row], rows[row])


@compiled_as(_combine_loop)
def combine(target: Vector, weights: Vector, rows: Matrix) -> None:
    """Overwrite the target with the weighted sum of the rows."""
    weights.dot(rows, out=target)


@inner
def _rotate_loop(M: Matrix, row: int, start: int, end: int, cosine: float, sine: float) -> None:
    first, second = M[row, start:end], M[row + 1, start:end]
    for i in range(len(first)):
        a, b = first[i], second[i]
        first[i] = cosine * a + sine * b
        second[i] = cosine * b - sine * a


@compiled_as(_rotate_loop)
def rotate(M: Matrix, row: int, start: int, end: int, cosine: float, sine: float) -> None:
    """Apply a Givens rotation to this row and the next, in the columns from start to end."""
    pair = M[row : row + 2, start:end]
    pair[:] = np.array((cosine, sine, -sine, cosine)).reshape(2, 2).dot(pair)
