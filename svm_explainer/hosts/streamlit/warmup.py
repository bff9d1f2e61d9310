"""Loads (or, the first time, compiles) the fast solvers. Until then they run uncompiled."""

import gc
import importlib
import sys
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from starlette.formparsers import MultiPartParser
from threadpoolctl import threadpool_limits

import svm_engine

from .welcome import welcome

FIRST_PICTURE = 3.0  # seconds for which the opening page gets the processor to itself
SWITCH_INTERVAL = 0.001  # seconds that a click may wait, each time, for slow work's Python code
# Too slow to import at launch, and too slow for the click that first needs them.
LATER_IMPORTS = (".upload", "sklearn.datasets")


def _load_solvers() -> None:
    # Visitors' requests are the parallel work. BLAS threads would only fight them for the cores.
    threadpool_limits(1)
    time.sleep(FIRST_PICTURE)
    svm_engine.compile_all(in_subprocess=True)
    for module in LATER_IMPORTS:
        importlib.import_module(module, __package__)
    threadpool_limits(1)  # again, for the libraries that have loaded since
    gc.freeze()  # or each full collection would walk every imported module


def keep_uploads_in_memory() -> None:
    """By default, an upload of over 1 MB would pass through a file on disk."""
    MultiPartParser.spool_max_size = sys.maxsize


@asynccontextmanager
async def warm_up(app: Any) -> AsyncIterator[None]:
    keep_uploads_in_memory()
    sys.setswitchinterval(SWITCH_INTERVAL)
    welcome()
    svm_engine.defer_compilation()
    threading.Thread(target=_load_solvers, daemon=True).start()
    yield
