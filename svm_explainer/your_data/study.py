"""The rows that the page works on: first those to train on, then those that are held out."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

import numpy as np

from svm_engine import Matrix, Vector
from svm_engine.arrays import Indices

from ..common import MAX_POINTS
from ..common.scaling import centre_and_spread
from ..data import Dataset
from ..data.sampling import stratified_rows
from ..page.cache import fingerprint

MOST_CELLS = 1_000_000  # rows times features
UNEVEN = 4  # With one class this many times another, the count of errors alone would mislead.
LEAST_VARIANCE = 1e-100  # Below this the rows are all alike, and its reciprocal is no usable γ.


@dataclass(frozen=True, eq=False)
class Study:
    features: tuple[str, ...]
    classes: tuple[str, ...]  # of two, −1 and then +1
    raw: Matrix  # in the file's units
    y: Vector  # −1 or +1; with more than two classes, the place in `classes`
    training: int  # how many rows
    standardise: bool
    places: Indices  # of each row among the dataset's, which its validation set's follow
    X: Matrix = field(init=False)  # what the SVM sees
    fingerprint: bytes = field(init=False)  # so that a cache need not read all the rows again

    def __post_init__(self) -> None:
        object.__setattr__(self, "X", self.scaled(self.raw))
        content = fingerprint(self.raw, self.y, self.training, self.standardise)
        object.__setattr__(self, "fingerprint", content)

    @classmethod
    def of(cls, dataset: Dataset) -> "Study":
        X, y, held_out = all_rows(dataset)
        most = min(MAX_POINTS, MOST_CELLS // X.shape[1])
        # A sample keeps the share of held-out rows, unless the file holds out most of its rows.
        share = min(held_out.mean(), 0.5) if len(y) > most else held_out.mean()
        tested = max(round(share * min(most, len(y))), len(dataset.class_names))
        test = np.flatnonzero(held_out)[stratified_rows(y[held_out], tested)]
        train = np.flatnonzero(~held_out)[stratified_rows(y[~held_out], most - len(test))]
        places, choices = np.concatenate([train, test]), dataset.choices
        named = choices.features, dataset.class_names
        return cls(*named, X[places], y[places], len(train), choices.standardise, places)

    @property
    def has_many_features(self) -> bool:
        """Whether there are too many features to draw them as they are."""
        return len(self.features) > 2

    @property
    def multiclass(self) -> bool:
        return len(self.classes) > 2

    @property
    def numbers(self) -> Indices:
        """Each row's class, as the vote and the figures count them. Of two, +1 is class 0."""
        return (self.y if self.multiclass else self.y < 0).astype(np.int64)

    @property
    def names(self) -> tuple[str, ...]:
        """The classes, in the order of their numbers."""
        return self.classes if self.multiclass else self.classes[::-1]

    @property
    def sizes(self) -> Indices:
        """How many training rows each class has, in the order of their numbers."""
        return np.bincount(self.numbers[: self.training], minlength=len(self.classes))

    @property
    def pairs(self) -> list[tuple[int, int]]:
        """The classes of each SVM, +1 first."""
        return list(combinations(range(len(self.classes)), 2))

    @property
    def uneven(self) -> bool:
        """Whether some class is rare beside the largest."""
        return bool(self.sizes.max() >= UNEVEN * self.sizes.min())

    @property
    def held_out(self) -> int:
        return len(self.y) - self.training

    @property
    def usual_gamma(self) -> float:
        """The γ at which a typical pair of training rows has a kernel value of about 0.1."""
        variance = self.X[: self.training].var(axis=0).sum()
        return float(f"{1 / variance:.2g}") if variance > LEAST_VARIANCE else 1.0

    def scaled(self, raw: Matrix) -> Matrix:
        """Scale by the training rows alone, so that nothing of the others reaches the SVM."""
        if not self.standardise:
            return raw
        centre, spread = centre_and_spread(self.raw[: self.training])
        return (raw - centre) / spread

    def of_pair(self, pair: int) -> "Study":
        """Return the rows of one SVM's two classes, scaled as they are here."""
        first, second = self.pairs[pair]
        rows = np.flatnonzero(np.isin(self.numbers, (first, second)))
        y, training = np.where(self.numbers[rows] == first, 1.0, -1.0), np.sum(rows < self.training)
        named = self.features, (self.names[second], self.names[first])
        return Study(*named, self.X[rows], y, int(training), False, self.places[rows])

    def on_rows(self, training: Indices, held_out: Indices) -> "Study":
        rows = np.concatenate([training, held_out])
        kept = {"raw": self.raw[rows], "y": self.y[rows], "places": self.places[rows]}
        return replace(self, training=len(training), **kept)


def pair_titles(names: Sequence[str]) -> list[str]:
    """Name the SVMs in the order of `Study.pairs`."""
    return [f"{first} against {second}" for first, second in combinations(names, 2)]


def all_rows(dataset: Dataset) -> tuple[Matrix, Vector, np.ndarray]:
    """Return X, y and whether each row is held out, with the validation set's rows last."""
    X, y, held_out = dataset.X, dataset.y.astype(float), dataset.held_out
    if (other := dataset.validation) is None:
        return X, y, held_out
    held_out = np.append(held_out, np.ones(len(other.y), bool))
    return np.vstack([X, other.X]), np.append(y, other.y), held_out
