"""Which loops numba compiles, and when. Without numba the same functions run as plain Python.

The decorators here only mark a function. numba is not even imported until one of them is called.

Compiled code works on arrays that its caller made, and all of a run's state is in those arrays.
So any call may be compiled or not, whatever the call before it was.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, wraps
from typing import Any, TypeVar, cast

import numpy as np

Function = TypeVar("Function", bound=Callable[..., Any])

# For each marked function: the body that numba compiles in its place, and the kind of mark.
_marked: dict[Callable[..., Any], tuple[Callable[..., Any], str]] = {}
_methods: list[Callable[..., Any]] = []

_deferred = False
_compiling: ContextVar[bool] = ContextVar("compiling", default=False)
_loading = threading.Lock()


def defer_compilation() -> None:
    """Let every thread run uncompiled, and so never wait for numba, until `compile_all` ends."""
    global _deferred
    _deferred = True


@contextmanager
def compiling() -> Iterator[None]:
    """Use compiled code in this block, and in every thread once the block has ended."""
    global _deferred
    token = _compiling.set(True)
    try:
        yield
    finally:
        _compiling.reset(token)
    _deferred = False


def is_compiled() -> bool:
    """Say whether this thread now runs the loops compiled."""
    return (not _deferred or _compiling.get()) and bool(compiled_versions())


@cache
def compiled_versions() -> dict[Callable[..., Any], Any]:
    """Return numba's version of each marked function, or nothing if there is no numba."""
    with _loading:
        return _load()


@cache
def _load() -> dict[Callable[..., Any], Any]:
    try:
        from .accelerator import translate
    except (ImportError, OSError):  # The second is a library that this system cannot load.
        return {}
    return translate(_marked, _methods)


def entry(function: Function) -> Function:
    """Mark a function that Python calls. Its compiled code is kept on disk."""

    @wraps(function)
    def call(*arguments: Any) -> Any:
        if is_compiled():
            return compiled_versions()[call](*arguments)
        with np.errstate(all="ignore"):  # Compiled code, too, gives ∞ and NaN without a word.
            return function(*arguments)

    _marked[call] = _marked.get(function, (function,))[0], "entry"
    return cast(Function, call)


def inner(function: Function) -> Function:
    """Mark a function that is compiled when compiled code calls it."""
    _marked[function] = function, "inner"
    return function


def summing(function: Function) -> Function:
    """Mark an inner function whose sum may be taken in any order, so that it is vectorised."""
    _marked[function] = function, "summing"
    return function


def inlined(function: Function) -> Function:
    """Mark a function to be pasted into its caller, which spares the compiler a second pass."""
    _marked[function] = function, "inlined"
    return function


def compiled_as(body: Callable[..., Any]) -> Callable[[Function], Function]:
    """Mark a function in numpy, for which compiled code uses a marked loop or a built-in."""

    def mark(function: Function) -> Function:
        _marked[function] = _marked.get(body, (body, "built-in"))
        return function

    return mark


def compile_method(model: Callable[..., Any]) -> None:
    """Let compiled code call the method of this name on any named tuple that defines it."""
    _methods.append(model)
