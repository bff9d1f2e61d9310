"""Pegasos: stochastic subgradient descent on the primal, with no dual to say when to stop.

Step t draws one point, shrinks w by 1 − 1/t and, if the point has a margin below 1, adds
(c/t) y φ(x). So w = (c/t) Σ hits·y·φ(x), where `hits` counts how often each point was added.
The bias is not shrunk. Its step is at least 1/√t, since no regulariser helps it along.

Shalev-Shwartz, Singer, Srebro and Cotter, "Pegasos: Primal Estimated sub-GrAdient SOlver for
SVM", Mathematical Programming 127, 2011.
"""

import math

from ..arrays import Indices, Matrix, Vector
from ..compiled import entry
from ..primitives import each, paced
from ..qp.gram import Gram, fetch
from ..qp.progress import OFFSET, PRIMAL, objectives

HIT, SUBGRADIENT_COLUMNS = 2, 3  # The log's last column is how much of the point was added.


@entry
def descend(
    gram: Gram,
    target: Vector,
    unit: Vector,
    c: float,
    bias: bool,
    draws: Indices,
    state: Matrix,
    log: Matrix,
    steps: tuple[int, int],
) -> None:
    """Take this range of the steps from w = 0. Row t of the log is the state after step t.

    `unit` is each row's sign times its weight, and the weights have a mean of 1.
    """
    begin, end = steps
    beta, f, b = state[0], state[1], log[begin, OFFSET]
    if begin == 0:
        log[0, PRIMAL] = objectives(target, unit, beta, f, b, c / len(f))[0]
    for taken in paced(end - begin):
        t = begin + taken + 1
        point = draws[t - 1]
        push = unit[point] if unit[point] * (target[point] - (f[point] + b)) > 0 else 0.0
        shrink, row = 1 - 1 / t, gram.rows[fetch(gram, point)] if push else f
        for i in each(len(f)):
            f[i] = shrink * f[i] + push * c / t * row[i]
            beta[i] *= shrink
        beta[point] += push * c / t
        if bias:
            b += push * max(c / t, 1 / math.sqrt(t))
        log[t, PRIMAL] = objectives(target, unit, beta, f, b, c / len(f))[0]
        log[t, OFFSET], log[t, HIT] = b, push
