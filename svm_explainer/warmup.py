"""Loads (or, the first time, compiles) the solvers while the browser is still opening."""

import gc
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from threadpoolctl import threadpool_limits

from svm_engine import solve

from .scene import Scene


def _first_picture() -> None:
    solve(Scene.opening().problem)
    # Visitors' requests are the parallel work. BLAS threads would only fight them for the cores.
    threadpool_limits(1)
    gc.freeze()  # else each full collection walks every imported module, for some 80 ms


@asynccontextmanager
async def warm_up(app: Any) -> AsyncIterator[None]:
    threading.Thread(target=_first_picture, daemon=True).start()
    yield
