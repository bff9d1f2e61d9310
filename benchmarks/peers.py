"""The solvers that ours is timed against, each on one thread and at its default tolerance.

oneDAL takes part where `pip install scikit-learn-intelex` works, which is on x86 processors.
"""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from sklearn.svm import SVC

SVC_CAP = 200_000  # steps, each on one pair of points
ONEDAL_CAP = 20  # rounds, each on a large working set

PEERS: dict[str, Callable[..., Any]] = {"LIBSVM": partial(SVC, max_iter=SVC_CAP)}
if find_spec("sklearnex"):
    PEERS["oneDAL"] = partial(import_module("sklearnex.svm").SVC, n_jobs=1, max_iter=ONEDAL_CAP)
