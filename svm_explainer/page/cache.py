"""One bounded cache for the whole process, keyed by the content of what was asked.

A result can be reached only by bringing the very same points, so visitors share nothing else.
"""

import hashlib
import pickle
import threading
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any

import numpy as np
from cachetools import LRUCache

from svm_engine import PastLimit, Path
from svm_engine.checkpoints import checkpoint

CACHE_BYTES = 96 * 2**20
ENTRY_OVERHEAD = 8192  # bytes that a result's Python objects take beyond its pickle
MISSING: Any = object()


class Failure(Enum):
    TOO_SLOW = "stands in the cache for a result that passed its time limit"


_cache: LRUCache[bytes, Any] = LRUCache(
    CACHE_BYTES, getsizeof=lambda value: len(pickle.dumps(value)) + ENTRY_OVERHEAD
)
_lock = threading.Lock()


def fingerprint(*values: Any) -> bytes:
    digest = hashlib.sha256()
    for value in values:
        if isinstance(value, np.ndarray):
            part = repr((value.shape, value.dtype.str)).encode() + value.tobytes()
        elif hasattr(value, "fingerprint"):  # worked out once, when it was made
            part = value.fingerprint
        elif isinstance(value, Path):  # large, and wholly determined by these
            part = fingerprint(Path, value.problem, value.c_min, value.c_max)
        elif is_dataclass(value) and not isinstance(value, type):
            content = (getattr(value, field.name) for field in fields(value) if field.init)
            part = fingerprint(type(value), *content)
        elif isinstance(value, tuple | list):
            part = fingerprint(*value)
        else:
            part = repr(value).encode()
        digest.update(len(part).to_bytes(8) + part)
    return digest.digest()


def recall(key: bytes) -> Any:
    with _lock:
        return _cache.get(key, MISSING)


def store(key: bytes, value: Any) -> None:
    with _lock:
        _cache[key] = value


def memo(function: Callable[..., Any], *arguments: Any, **hints: Any) -> Any:
    """Return function(*arguments, **hints), where hints affect the speed but not the result.

    The function must be a module's own, not a lambda or closure.
    """
    key = fingerprint(function, *arguments)
    value = recall(key)
    if value is Failure.TOO_SLOW:
        raise PastLimit("This takes too long on these points. It is quicker with fewer of them.")
    if value is MISSING:
        checkpoint()
        store(key, value := function(*arguments, **hints))
    return value
