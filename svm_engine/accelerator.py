"""All that needs numba or SciPy. No other file imports them, and the engine runs without this one.

numba gets a copy of each function, in which the names of other marked functions stand for their
compiled versions. The originals stay plain Python, so both can run side by side.
"""

import ctypes
import hashlib
import inspect
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from types import FunctionType
from typing import Any

import numpy as np
from numba import njit, types
from numba.core import config, event
from numba.extending import get_cython_function_address, overload_method

from .arrays import Indices, Matrix

Plain = Callable[..., Any]
settings: Any = config  # numba makes its attributes at run time, where mypy cannot see them.

# Compiled code allocates nothing, so it needs no reference counting (`_nrt=False`), which makes it
# quicker both to compile and to run.
_COMMON: dict[str, Any] = {
    "error_model": "numpy",
    "fastmath": {"contract"},
    "no_cfunc_wrapper": True,
    "_nrt": False,
}
_INNER: dict[str, Any] = {**_COMMON, "no_cpython_wrapper": True}
_OPTIONS: dict[str, dict[str, Any]] = {
    "entry": {**_COMMON, "nogil": True},
    "inner": _INNER,
    "summing": {**_INNER, "fastmath": {"contract", "reassoc"}},
    "inlined": {**_INNER, "inline": "always"},
}


def translate(marked: dict[Plain, tuple[Plain, str]], methods: list[Plain]) -> dict[Plain, Any]:
    """Return numba's version of each function. It is compiled when it is first called."""
    namespaces: dict[str, dict[str, Any]] = {}
    versions: dict[Plain, Any] = {}

    @cache
    def copy(function: Any) -> Any:
        namespace = namespaces.setdefault(function.__module__, dict(function.__globals__))
        return FunctionType(function.__code__, namespace)

    engine_version = _engine_version()
    for function, (body, kind) in marked.items():
        if kind == "built-in":
            versions[function] = body
            continue
        versions[function] = njit(**_OPTIONS[kind])(copy(body))
        if kind == "entry":
            # numba checks only the function's own file for changes, though code from other files
            # is compiled in. It names its cache after the function, so the name has the version.
            copy(body).__qualname__ += f"_{engine_version}"
            _keep_on_disk(versions[function])
    for namespace in namespaces.values():
        for name, value in namespace.items():
            if isinstance(value, FunctionType):
                namespace[name] = versions.get(value, value)
    for model in methods:
        _offer_method(model, copy)
    return versions


def cache_environment() -> dict[str, str]:
    """Return the variables with which another process shares this one's compiled code."""
    return {"NUMBA_CACHE_DIR": settings.CACHE_DIR} if settings.CACHE_DIR else {}


class NotOnDisk(Exception):
    """A function would have to be compiled."""


def only_from_disk() -> AbstractContextManager[Any]:
    """In this block, a call from this thread raises NotOnDisk where numba would compile."""
    thread = threading.current_thread()

    class Refusal(event.Listener):
        def on_start(self, compilation: event.Event) -> None:
            if threading.current_thread() is thread:
                raise NotOnDisk

        def on_end(self, compilation: event.Event) -> None:
            pass

    return event.install_listener("numba:compile", Refusal())


def lapack_cholesky(K: Matrix, tolerance: float) -> Indices:
    """Overwrite K's upper triangle with its pivoted factor. Return the rows chosen as pivots.

    This is LAPACK's dpstrf. SciPy's own wrapper would stop every other thread while it runs.
    """
    address = get_cython_function_address("scipy.linalg.cython_lapack", "dpstrf")
    dpstrf = ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * 9)(address)
    size, rank, info = (np.array(value, np.intc) for value in (len(K), 0, 0))
    order, work = np.empty(len(K), np.intc), np.empty(2 * len(K))
    lower = np.array(b"L")  # Fortran reads K by columns, so its lower triangle is our upper one.
    arguments = lower, size, K, size, order, rank, np.array(tolerance), work, info
    dpstrf(*(argument.ctypes.data for argument in arguments))
    return order[:rank] - 1


def _keep_on_disk(version: Any) -> None:
    try:
        version.enable_caching()
    except RuntimeError:  # Neither the install nor the home folder is writable.
        with suppress(OSError, RuntimeError):  # With nowhere to write, it stays in memory.
            settings.CACHE_DIR = _temporary_folder().name
            version.enable_caching()


@cache
def _temporary_folder() -> TemporaryDirectory[str]:
    """Return a private folder that lasts as long as this process."""
    return TemporaryDirectory(prefix="svm-engine-", ignore_cleanup_errors=True)


def _offer_method(model: Plain, copy: Callable[[Plain], Plain]) -> None:
    def find(self: Any, *arguments: Any) -> Any:
        return copy(getattr(self.instance_class, model.__name__))

    find.__signature__ = inspect.signature(model)  # type: ignore[attr-defined]
    options: dict[str, Any] = {"strict": False, "jit_options": _COMMON}
    overload_method(types.BaseNamedTuple, model.__name__, **options)(find)


def _engine_version() -> str:
    """Return a hash of all the engine's source."""
    digest = hashlib.sha256()
    for file in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:12]
