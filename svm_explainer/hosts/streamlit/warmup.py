"""Loads (or, the first time, compiles) the fast solvers. Until then they run uncompiled."""

import gc
import importlib
import sys
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from threadpoolctl import threadpool_limits

import svm_engine
from svm_explainer.page import attachments

from .welcome import welcome

FIRST_PICTURE = 3.0  # seconds for which the opening page gets the processor to itself
SWITCH_INTERVAL = 0.001  # seconds that a click may wait, each time, for slow work's Python code
# Too slow to import at launch, and too slow for the click that first needs them.
LATER_IMPORTS = ("charset_normalizer", "openpyxl", "scipy.io", "sklearn.datasets")
TIDYING_INTERVAL = 60  # seconds


def _load_solvers() -> None:
    # Visitors' requests are the parallel work. BLAS threads would only fight them for the cores.
    threadpool_limits(1)
    time.sleep(FIRST_PICTURE)
    svm_engine.compile_all(in_subprocess=True)
    for module in LATER_IMPORTS:
        importlib.import_module(module)
    threadpool_limits(1)  # again, for the libraries that have loaded since
    gc.freeze()  # or each full collection would walk every imported module


def _drop_unused_files() -> None:
    while True:
        time.sleep(TIDYING_INTERVAL)
        attachments.drop_unused()


@asynccontextmanager
async def warm_up(app: Any) -> AsyncIterator[None]:
    sys.setswitchinterval(SWITCH_INTERVAL)
    welcome()
    svm_engine.defer_compilation()
    threading.Thread(target=_load_solvers, daemon=True).start()
    threading.Thread(target=_drop_unused_files, daemon=True).start()
    yield
