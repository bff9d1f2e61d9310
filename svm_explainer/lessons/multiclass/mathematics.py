"""How the scores of several two-class SVMs become one class. Any score may be live."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from math import comb

import numpy as np

from svm_engine.multiclass import BinaryPart, votes
from svm_explainer.analysis.support import ZERO_GUARD
from svm_explainer.live import Values

# Scores this close are a tie, or rounding would decide. That is common: where one SVM gives up and
# scores −1 everywhere, a support vector of its neighbour scores just the same.
TIED_SCORES = 1e-5


def highest(values: Sequence[Values]) -> Values:
    return reduce(np.maximum, values)


def _highest_other(values: Sequence[Values], index: int) -> Values:
    return highest([*values[:index], *values[index + 1 :]])


def ranked(values: Sequence[Values]) -> list[Values]:
    """Sort several arrays item by item, the largest first. Live arrays have no axis to sort on."""
    ordered: list[Values] = []
    for value in values:
        for place, other in enumerate(ordered):
            ordered[place], value = np.maximum(other, value), np.minimum(other, value)
        ordered.append(value)
    return ordered


@dataclass(frozen=True, eq=False)
class Decision:
    """What the SVMs of one scheme say about some places.

    A region is given as a continuous function that is above zero just there. Its outline can then
    be drawn smoothly, where a count of votes would give a staircase.
    """

    parts: Sequence[BinaryPart]
    scores: Sequence[Values]  # f of each part

    @property
    def by_votes(self) -> bool:
        return self.parts[0].negative is not None

    @cached_property
    def classes(self) -> list[int]:
        sides = {side for part in self.parts for side in (part.positive, part.negative)}
        return sorted(side for side in sides if side is not None)

    @cached_property
    def merits(self) -> Sequence[Values]:
        """What each class is judged by: its votes, or else its score."""
        if not self.by_votes:
            return self.scores
        return [votes(self.parts, self.scores, number) for number in self.classes]

    @cached_property
    def predicted(self) -> Values:
        """The class with the highest merit. A tie goes to the earliest, as in LIBSVM."""
        best = highest(self.merits)
        answer = 0 * best + self.classes[-1]
        for number, merit in zip(self.classes[-2::-1], self.merits[-2::-1], strict=True):
            answer = np.where(merit >= best - TIED_SCORES, number, answer)
        return answer

    @cached_property
    def outright_wins(self) -> list[Values]:
        """For each class, the region where it is ahead of all the others."""
        if not self.by_votes:
            return [f - _highest_other(self.scores, k) for k, f in enumerate(self.scores)]
        # A class has at least m votes where its m-th best contest is won.
        contests = [ranked(self._contests(number)) for number in self.classes]
        size = len(self.classes)
        enough = [m for m in range(1, size) if m + (size - 1) * (m - 1) >= comb(size, 2)]
        regions = []
        for k in range(size):
            unbeaten = contests[k][-1]  # then no other class can have as many votes
            alone_with = (
                np.minimum(contests[k][m - 1], -_highest_other([c[m - 1] for c in contests], k))
                for m in enough[:-1]
            )
            regions.append(highest([unbeaten, *alone_with]))
        return regions

    def _contests(self, number: int) -> list[Values]:
        """Return a class's score in each of its pairs. The later class wins where f is just 0."""
        return [
            f - ZERO_GUARD if number == part.positive else ZERO_GUARD - f
            for part, f in zip(self.parts, self.scores, strict=True)
            if number in (part.positive, part.negative)
        ]

    @property
    def tied(self) -> Values:
        """The region where no class has more votes than all the others."""
        return -highest(self.outright_wins)

    @property
    def sole_claims(self) -> list[Values]:
        """For each class, the region where no SVM but its own has a score above zero."""
        return [np.minimum(f, -_highest_other(self.scores, k)) for k, f in enumerate(self.scores)]

    @property
    def unclaimed(self) -> Values:
        return -highest(self.scores)

    @property
    def claimed_twice(self) -> Values:
        return ranked(self.scores)[1]
