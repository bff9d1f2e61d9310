"""A user's own data: bytes → table → choices → labelled points. It needs no pandas."""

from .choices import Choices
from .columns import candidate_features, candidate_labels, class_counts
from .dataset import Dataset, Sample, build, load
from .guesses import Misread, Reading
from .limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, MOST_KEPT_CLASSES, DataError
from .proposal import propose, propose_threshold
from .reading import read_table
from .table import Table

__all__ = [
    "MAX_BYTES",
    "MAX_COLUMNS",
    "MAX_ROWS",
    "MOST_KEPT_CLASSES",
    "Choices",
    "DataError",
    "Dataset",
    "Misread",
    "Reading",
    "Sample",
    "Table",
    "build",
    "candidate_features",
    "candidate_labels",
    "class_counts",
    "load",
    "propose",
    "propose_threshold",
    "read_table",
]
