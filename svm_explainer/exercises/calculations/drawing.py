"""Small points and scenes, drawn by the dice."""

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction

from ..exercise import Kind
from ..generator import NORMALS, Dice, Plan, draw_scene
from ..rational import Exact, ExactSolution, solve_exactly


def exact(values: Iterable[int | Fraction]) -> Exact:
    return tuple(map(Fraction, values))


def draw_points(dice: Dice, count: int, reach: int) -> tuple[Exact, ...]:
    """Return different grid points within ±reach, from left to right."""
    found: set[Exact] = set()
    while len(found) < count:
        found.add(exact(dice.pick(range(-reach, reach + 1)) for _ in range(2)))
    return tuple(sorted(found))


def draw_labels(dice: Dice, count: int) -> tuple[int, ...]:
    """Return labels of both classes."""
    while True:
        y = tuple(dice.pick((1, -1)) for _ in range(count))
        if len(set(y)) == 2:
            return y


def draw_line(dice: Dice) -> tuple[Exact, Fraction]:
    return exact(dice.pick(NORMALS)), Fraction(dice.pick(range(-2, 3)))


def common_denominator(values: Iterable[Fraction]) -> int:
    return math.lcm(*(value.denominator for value in values))


def tidy_optima(dice: Dice, like: Kind, soft: bool, denominator: int) -> Iterator[ExactSolution]:
    """Yield solved scenes with a bias, whose w, b and α share at most this denominator."""
    plan = Plan(soft=soft, bias=True, slanted=False, crowded=False, changes=False)
    while True:
        found = solve_exactly(draw_scene(dice, like, plan))
        if any(found.w) and common_denominator((*found.w, found.b, *found.alpha)) <= denominator:
            yield found
