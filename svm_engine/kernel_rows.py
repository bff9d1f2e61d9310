"""Kernel values, a row at a time, in loops that the compiler can vectorise."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from .arrays import Matrix, Vector
from .compiled import compiled_as, entry, inlined, inner
from .primitives import each, paced

_LOG2_E = 1 / math.log(2)
_LN2_HEAD, _LN2_TAIL = 0.6931471803691238, 1.9082149292705877e-10  # ln 2, to twice the digits.
_ROUNDER = 1.5 * 2.0**52  # Adding this leaves the nearest integer in the last bits.
_TAYLOR = tuple(1 / math.factorial(k) for k in range(13, 1, -1))
_LEAST_EXPONENT = -200.0  # exp of this is as good as 0, yet products of it stay normal numbers.
START: Any = np.int64(0)  # A plain 0 would make numba compile `fill_row` a second time.
_BLOCK = 512  # Points whose partial sums fit in the fastest cache.
_BLOCK_VALUES = 1 << 14  # Kernel values that numpy works on at once, so that they stay in a cache.

POWER, GAUSSIAN = range(2)  # The kinds of formula: (γ x·z + coef0)^degree and exp(−γ‖x − z‖²).


class Formula(NamedTuple):
    """K(x, z) − level, for compiled code. One type for all kernels means one compilation.

    As Σβ = 0, taking a constant from K changes nothing. When a wide RBF kernel is close to 1
    everywhere, taking away that 1 keeps the digits that matter.
    """

    kind: int
    gamma: float
    degree: int = 1
    coef0: float = 0.0
    level: float = 0.0


@inner
def _exp_series(x: float, level: float) -> float:
    """A call to the C library would not be vectorised."""
    x = x if x > _LEAST_EXPONENT else _LEAST_EXPONENT
    rounded = x * _LOG2_E + _ROUNDER
    twos = rounded - _ROUNDER
    rest = x - twos * _LN2_HEAD - twos * _LN2_TAIL
    series = 0.0
    for coefficient in _TAYLOR:
        series = series * rest + coefficient
    power = np.int64((np.float64(rounded).view(np.int64) + 1023) << 52).view(np.float64)
    return power * (rest + rest * rest * series) + (power - level)


@compiled_as(_exp_series)
def _exp_minus(x: Vector, level: float) -> Vector:
    """Return exp(x) − level for x ≤ 0."""
    x = np.maximum(x, _LEAST_EXPONENT)
    return np.expm1(x) + (1 - level) if level else np.exp(x)


@inner
def fill_row(formula: Formula, x: Vector, columns: Matrix, start: int, row: Vector) -> None:
    """Fill the row with the formula between x and the points in columns[:, start:]."""
    for i in each(len(row)):
        row[i] = 0.0
    if formula.kind == GAUSSIAN:
        _add_squared_distances(x, columns, start, row)
    else:
        for axis in range(len(x)):
            others, own = columns[axis, start:], x[axis]
            for i in each(len(row)):
                row[i] += others[i] * own
    _apply(formula, row)


@inlined
def _add_squared_distances(x: Vector, columns: Matrix, start: int, row: Vector) -> None:
    """Four axes at a time, since reading and writing the row costs more than the arithmetic."""
    whole = len(x) - len(x) % 4
    for axis in range(0, whole, 4):
        z0, z1 = columns[axis, start:], columns[axis + 1, start:]
        z2, z3 = columns[axis + 2, start:], columns[axis + 3, start:]
        x0, x1, x2, x3 = x[axis], x[axis + 1], x[axis + 2], x[axis + 3]
        for i in each(len(row)):
            d0, d1, d2, d3 = z0[i] - x0, z1[i] - x1, z2[i] - x2, z3[i] - x3
            row[i] += (d0 * d0 + d1 * d1) + (d2 * d2 + d3 * d3)
    for axis in range(whole, len(x)):
        others, own = columns[axis, start:], x[axis]
        for i in each(len(row)):
            difference = others[i] - own
            row[i] += difference * difference


@inlined
def _apply(formula: Formula, row: Vector) -> None:
    if formula.kind == GAUSSIAN:
        for i in each(len(row)):
            row[i] = _exp_minus(-formula.gamma * row[i], formula.level)
    elif formula.kind == POWER:
        for i in each(len(row)):
            base = power = formula.gamma * row[i] + formula.coef0
            for _ in range(formula.degree - 1):
                power = power * base
            row[i] = power - formula.level


@entry
def apply_formula(formula: Formula, values: Vector) -> None:
    """Turn inner products, or squared distances, into the formula's values."""
    _apply(formula, values)


@inner
def _fill_by_rows(formula: Formula, points: Matrix, columns: Matrix, matrix: Matrix) -> None:
    for j in range(len(points)):
        fill_row(formula, points[j], columns, START, matrix[j])


@entry
@compiled_as(_fill_by_rows)
def fill_matrix(formula: Formula, points: Matrix, columns: Matrix, matrix: Matrix) -> None:
    """With an axis more on each argument, numpy's `fill_row` fills many rows at once."""
    for rows in _blocks(len(points), columns.shape[1]):
        fill_row(formula, columns, points[rows].T[:, :, None], START, matrix[rows])


def _blocks(rows: int, width: int) -> Iterator[slice]:
    height = 1 + _BLOCK_VALUES // (1 + width)
    for block in paced(math.ceil(rows / height)):
        yield slice(block * height, (block + 1) * height)


@inlined
def _add_compensated(total: Vector, lost: Vector, factor: float, row: Vector) -> None:
    """Add factor · row by Kahan's summation, since large terms cancel in f."""
    for i in each(len(total)):
        term = factor * row[i] - lost[i]
        updated = total[i] + term
        lost[i] = (updated - total[i]) - term
        total[i] = updated


@inner
def _sum_by_rows(
    formula: Formula, points: Matrix, beta: Vector, columns: Matrix, f: Vector, work: Matrix
) -> None:
    for start in range(0, len(f), _BLOCK):
        total = f[start : start + _BLOCK]
        row, lost = work[0, : len(total)], work[1, start:]
        for j in range(len(points)):
            fill_row(formula, points[j], columns, start, row)
            _add_compensated(total, lost, beta[j], row)


@entry
@compiled_as(_sum_by_rows)
def sum_rows(
    formula: Formula, points: Matrix, beta: Vector, columns: Matrix, f: Vector, work: Matrix
) -> None:
    """Add β times the points' kernel rows to f. `work[1]` keeps what rounding has lost."""
    for rows in _blocks(len(points), len(f)):
        terms = np.empty((len(beta[rows]), len(f)))
        fill_matrix(formula, points[rows], columns, terms)
        add_rows(terms, beta[rows], f, work[1])


@inner
def _add_row_by_row(rows: Matrix, beta: Vector, f: Vector, lost: Vector) -> None:
    for j in range(len(rows)):
        _add_compensated(f, lost, beta[j], rows[j])


@entry
@compiled_as(_add_row_by_row)
def add_rows(rows: Matrix, beta: Vector, f: Vector, lost: Vector) -> None:
    """Cut each term into a coarse part, whose sum is exact, and a rest too small to matter much."""
    terms = rows * beta[:, None]
    rounder = 4 * np.abs(terms).sum(axis=0)
    coarse = terms + rounder
    coarse -= rounder
    terms -= coarse
    lost -= terms.sum(axis=0)
    _add_compensated(f, lost, 1.0, coarse.sum(axis=0))
