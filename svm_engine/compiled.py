"""How the sequential loops are compiled, and the few primitives that they share.

Compiled code works on arrays that its caller made. It allocates nothing, so it needs no
reference counting (`_nrt=False`), which makes it quicker both to compile and to run.
"""

import hashlib
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit, types
from numba.extending import overload_method, register_jitable

from .arrays import Vector

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {
    "error_model": "numpy",
    "fastmath": {"contract"},
    "no_cfunc_wrapper": True,
    "_nrt": False,
}
_INNER: dict[str, Any] = {**_OPTIONS, "no_cpython_wrapper": True}
_REORDERED: dict[str, Any] = {**_INNER, "fastmath": {"contract", "reassoc"}}
INDEX_MASK = (1 << 21) - 1  # Room for the index of any point that the engine accepts.
_ALL_BUT_SIGN = (1 << 63) - 1


def _engine_version() -> str:
    """Return a hash of all the engine's source."""
    digest = hashlib.sha256()
    for file in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:12]


_ENGINE_VERSION = _engine_version()


def entry(function: Function) -> Function:
    """Compile a function that Python calls, and keep the result on disk.

    numba checks only the function's own file for changes, though code from other files is compiled
    in. It names its cache after the function, so the name carries the whole engine's version.
    """
    function.__qualname__ += f"_{_ENGINE_VERSION}"
    return cast(Function, njit(cache=True, nogil=True, **_OPTIONS)(function))


def inner(function: Function) -> Function:
    """Compile a function that only compiled code calls."""
    return cast(Function, njit(**_INNER)(function))


def summing(function: Function) -> Function:
    """Compile an inner function whose sum may be taken in any order, so that it is vectorised."""
    return cast(Function, njit(**_REORDERED)(function))


def shared(function: Function) -> Function:
    """Leave a function as plain Python, and let compiled code call it too."""
    return cast(Function, register_jitable(**_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """Paste a function into its one caller, which spares the compiler a second pass over it."""
    return cast(Function, njit(inline="always", **_INNER)(function))


def compile_method(model: Callable[..., Any]) -> None:
    """Let compiled code call the method of this name on any named tuple that defines it."""

    def find(self: Any, *arguments: Any) -> Any:
        return getattr(self.instance_class, model.__name__)

    find.__signature__ = inspect.signature(model)  # type: ignore[attr-defined]
    options: dict[str, Any] = {"strict": False, "jit_options": _OPTIONS}
    overload_method(types.BaseNamedTuple, model.__name__, **options)(find)


@summing
def dot(a: Vector, b: Vector) -> float:
    total = 0.0
    for i in range(len(a)):
        total += a[i] * b[i]
    return total


@inner
def add_scaled(target: Vector, factor: float, source: Vector) -> None:
    for i in range(len(target)):
        target[i] += factor * source[i]


@inner
def ranked(score: float, index: int) -> int:
    """Pack an index into the last bits of a score, so that an integer maximum finds the best.

    The compiler can vectorise a maximum of integers, which it cannot do for an argmax. Floats
    sort like their bit patterns, once those of the negative ones are flipped.
    """
    bits: Any = np.float64(score).view(np.int64)
    return ((bits ^ ((bits >> 63) & _ALL_BUT_SIGN)) & ~INDEX_MASK) | index
