"""A user's own data: bytes → table → choices → labelled points in the plane."""

from ..common import MAX_POINTS
from .choices import Choices
from .columns import (
    candidate_features,
    candidate_labels,
    class_counts,
    is_numeric,
)
from .dataset import Dataset, Sample, build, load
from .limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, DataError
from .notes import notes
from .proposal import propose, propose_threshold
from .reading import read_table

__all__ = [
    "MAX_BYTES",
    "MAX_COLUMNS",
    "MAX_POINTS",
    "MAX_ROWS",
    "Choices",
    "DataError",
    "Dataset",
    "Sample",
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
