"""`solve` as scikit-learn estimators. No other part of the engine imports this file.

They take the parameters of `SVC` and `SVR`, less those that tune an inexact solver.
"""

import warnings
from collections.abc import Sequence
from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import issparse
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import _check_sample_weight, check_is_fitted, validate_data

from .arrays import Indices, Matrix, Vector
from .certificate import Certificate
from .kernels import KERNELS, Kernel
from .multiclass import BinaryPart, one_vs_one, votes
from .problem import PastLimit, Problem, Regression
from .qp.embedding import MAX_COORDINATES
from .qp.solver import solve
from .solution import Solution, Status

FLOATS: dict[str, Any] = {"dtype": np.float64, "accept_sparse": "csr"}


class _ExactSVM(BaseEstimator):
    C: float
    kernel: str
    degree: int
    gamma: float | str
    coef0: float
    solutions_: list[Solution]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    @property
    def certificates_(self) -> list[Certificate]:
        check_is_fitted(self)
        return [solution.certificate for solution in self.solutions_]

    def _linear_weights(self) -> Matrix:
        check_is_fitted(self)
        if self.solutions_[0].w is None:
            raise AttributeError("coef_ is only available with the linear kernel")
        return np.array([solution.w for solution in self.solutions_])

    def _c(self, n: int) -> float:
        if not (isinstance(self.C, Real) and self.C > 0):
            raise ValueError(f"C must be a number above 0, not {self.C!r}")
        return float(self.C) * n

    def _kernel(self, X: Matrix, weights: Vector) -> Kernel:
        if not (isinstance(self.kernel, str) and self.kernel in KERNELS):
            raise ValueError(f"kernel must be one of {', '.join(KERNELS)}, not {self.kernel!r}")
        kind = KERNELS[self.kernel]
        given = {"degree": self.degree, "gamma": self._gamma(X, weights), "coef0": self.coef0}
        return kind(**{name: given[name] for name in given if hasattr(kind, name)})

    def _gamma(self, X: Matrix, weights: Vector) -> float:
        if not isinstance(self.gamma, str):
            return self.gamma
        if self.gamma == "auto":
            return 1 / X.shape[1]
        if self.gamma != "scale":
            raise ValueError(f"gamma must be 'scale', 'auto' or a number, not {self.gamma!r}")
        if np.ptp(X[weights > 0]) == 0:
            return 1.0
        mean = np.average(X.mean(axis=1), weights=weights)
        return float(1 / np.average(((X - mean) ** 2).sum(axis=1), weights=weights))

    def _solve(self, problems: Sequence[Problem]) -> None:
        solutions = [solve(problem) for problem in problems]
        if any(solution.status == Status.INFEASIBLE for solution in solutions):
            raise ValueError("No hard margin separates these classes. Give C a finite value.")
        if any(solution.status == Status.IMPRECISE for solution in solutions):
            warnings.warn(
                "The fit could not be certified in 64-bit arithmetic. "
                "Standardise the features, or lower C.",
                ConvergenceWarning,
                stacklevel=3,
            )
        self.solutions_ = solutions

    def _scores(self, X: ArrayLike) -> list[Vector]:
        check_is_fitted(self)
        points = _dense(validate_data(self, X, reset=False, **FLOATS))
        return [solution.decision_function(points) for solution in self.solutions_]


class ExactSVC(ClassifierMixin, _ExactSVM):
    """A support vector classifier. With more than two classes it is one-vs-one, like `SVC`."""

    def __init__(
        self,
        *,
        C: float = 1.0,
        kernel: str = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        class_weight: dict[Any, float] | str | None = None,
        decision_function_shape: str = "ovr",
        break_ties: bool = False,
    ) -> None:
        self.C, self.kernel, self.degree, self.gamma, self.coef0 = C, kernel, degree, gamma, coef0
        self.class_weight = class_weight
        self.decision_function_shape = decision_function_shape
        self.break_ties = break_ties

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        if self.decision_function_shape not in ("ovr", "ovo"):
            shape = self.decision_function_shape
            raise ValueError(f"decision_function_shape must be 'ovr' or 'ovo', not {shape!r}")
        checked, names = validate_data(self, X, y, **FLOATS)
        check_classification_targets(names)
        points = _dense(checked)
        weights = _check_sample_weight(sample_weight, points, ensure_non_negative=True)
        classes, labels = np.unique(names, return_inverse=True)
        if len(set(labels[weights > 0])) < 2:
            raise ValueError("A classifier needs two or more classes, but y has only one class.")
        class_weight = compute_class_weight(self.class_weight, classes=classes, y=names)
        c, kernel = self._c(len(points)), self._kernel(points, weights)
        parts = one_vs_one(points, labels, c, kernel, weights=weights * class_weight[labels])
        self._solve([part.problem for part in parts])
        self.classes_, self.class_weight_, self._parts = classes, class_weight, parts
        self._lay_out(points, labels)
        return self

    def _lay_out(self, points: Matrix, labels: Indices) -> None:
        """Arrange the multipliers as LIBSVM does: a row for each *other* class, in order."""
        table = np.zeros((len(self.classes_) - 1, len(labels)))
        for part, solution in zip(self._parts, self.solutions_, strict=True):
            assert part.negative is not None
            place = np.where(part.problem.y > 0, part.negative - 1, part.positive)
            table[place, part.rows] = solution.beta
        used = np.flatnonzero(table.any(axis=0))
        self.support_ = used[labels[used].argsort(kind="stable")]
        self.support_vectors_ = points[self.support_]
        self.n_support_ = np.bincount(labels[used], minlength=len(self.classes_))
        self.dual_coef_ = self._sign * table[:, self.support_]
        self.intercept_ = self._sign * np.array([solution.b for solution in self.solutions_])

    @property
    def _sign(self) -> int:
        """In a pair the earlier class is positive, unless it is the only pair."""
        return -1 if len(self.classes_) == 2 else 1

    @property
    def coef_(self) -> Matrix:
        return self._linear_weights() * self._sign

    def decision_function(self, X: ArrayLike) -> NDArray[np.float64]:
        scores = self._scores(X)
        if len(self.classes_) == 2:
            return -scores[0]
        if self.decision_function_shape == "ovo":
            return np.column_stack(scores)
        return self._votes(scores) + _confidence(self._parts, scores, len(self.classes_))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        scores = self._scores(X)
        standing = self._votes(scores)
        if self.break_ties:
            standing = standing + _confidence(self._parts, scores, len(self.classes_))
        return self.classes_[standing.argmax(axis=1)]

    def _votes(self, scores: list[Vector]) -> Matrix:
        return np.column_stack([votes(self._parts, scores, k) for k in range(len(self.classes_))])


class ExactSVR(RegressorMixin, _ExactSVM):
    """Support vector regression, with a tube of half-width `epsilon`."""

    def __init__(
        self,
        *,
        kernel: str = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        C: float = 1.0,
        epsilon: float = 0.1,
    ) -> None:
        self.C, self.kernel, self.degree, self.gamma, self.coef0 = C, kernel, degree, gamma, coef0
        self.epsilon = epsilon

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        checked, targets = validate_data(self, X, y, y_numeric=True, **FLOATS)
        points = _dense(checked)
        weights = _check_sample_weight(sample_weight, points, ensure_non_negative=True)
        c, kernel = self._c(len(points)), self._kernel(points, weights)
        self._solve([Regression(points, targets, c, kernel, True, weights, self.epsilon)])
        (solution,) = self.solutions_
        self.support_, self.support_vectors_ = solution.support, points[solution.support]
        self.n_support_ = np.array([len(solution.support)])
        self.dual_coef_ = solution.beta[None, solution.support]
        self.intercept_ = np.array([solution.b])
        return self

    @property
    def coef_(self) -> Matrix:
        return self._linear_weights()

    def predict(self, X: ArrayLike) -> Vector:
        return self._scores(X)[0]


def _dense(X: Any) -> Matrix:
    if not issparse(X):
        return X
    if X.shape[0] * X.shape[1] > MAX_COORDINATES:
        raise PastLimit(f"X is made dense, so it may have at most {MAX_COORDINATES:,} entries")
    return X.toarray()


def _confidence(parts: Sequence[BinaryPart], scores: Sequence[Vector], k: int) -> Matrix:
    """Return each class's summed scores, squeezed into ±⅓ so that they only break ties."""
    sums = np.zeros((len(scores[0]), k))
    for part, f in zip(parts, scores, strict=True):
        sums[:, part.positive] += f
        sums[:, part.negative] -= f
    return sums / (3 * (np.abs(sums) + 1))
