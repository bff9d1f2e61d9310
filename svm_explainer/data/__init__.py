"""A user's own data: bytes → table → choices → labelled points in the plane."""

from svm_explainer.data.choices import Choices
from svm_explainer.data.columns import (
    candidate_features,
    candidate_labels,
    class_counts,
    is_numeric,
)
from svm_explainer.data.dataset import Dataset, Points, build, load
from svm_explainer.data.limits import MAX_BYTES, MAX_COLUMNS, MAX_POINTS, MAX_ROWS, DataError
from svm_explainer.data.notes import notes
from svm_explainer.data.proposal import propose, propose_threshold
from svm_explainer.data.reading import read_table

__all__ = [
    "MAX_BYTES",
    "MAX_COLUMNS",
    "MAX_POINTS",
    "MAX_ROWS",
    "Choices",
    "DataError",
    "Dataset",
    "Points",
    "build",
    "candidate_features",
    "candidate_labels",
    "class_counts",
    "is_numeric",
    "load",
    "notes",
    "propose",
    "propose_threshold",
    "read_table",
]
