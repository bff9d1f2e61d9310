"""The files that visitors have brought, and what was worked out from them. Memory only.

The browser tab owns a file, under a random key that nobody else knows. This is only a cache: when
a file is not here, the tab is asked for it.
"""

import re
import threading
from collections.abc import Callable
from typing import Any, TypeVar

from cachetools import TTLCache

from .cache import ENTRY_OVERHEAD, MISSING, fingerprint

KEY = re.compile(r"[0-9a-f]{44}")
MOST_BYTES = 512 * 2**20
FILE_LIFETIME = 600  # seconds after the last use

Result = TypeVar("Result")


class NotAttached(BaseException):
    """The tab must send this file. It is no Exception, so that a page's handlers let it pass."""

    def __init__(self, key: str) -> None:
        self.key = key


def _size(value: Any) -> int:
    size = len(value) if isinstance(value, bytes) else getattr(value, "nbytes", 0)
    return min(size + ENTRY_OVERHEAD, MOST_BYTES // 2)


_kept: TTLCache[str | bytes, Any] = TTLCache(MOST_BYTES, FILE_LIFETIME, getsizeof=_size)
_lock = threading.Lock()


def _recall(key: str | bytes) -> Any:
    with _lock:
        if (value := _kept.get(key, MISSING)) is not MISSING:
            _kept[key] = value  # which starts its time again
        return value


def attach(key: str, content: object) -> None:
    """Keep a file's bytes, or a notebook's table that needs no reading."""
    with _lock:
        _kept[key] = content


def content_of(key: str) -> Any:
    if (content := _recall(key)) is MISSING:
        raise NotAttached(key)
    return content


def derived(function: Callable[..., Result], *arguments: Any) -> Result:
    """Like `memo`, for results that are as large as a file. Each says its size in `nbytes`."""
    key = fingerprint(function, *arguments)
    if (value := _recall(key)) is MISSING:
        value = function(*arguments)
        with _lock:
            _kept[key] = value
    return value


def drop_unused() -> None:
    """The cache does this whenever it is used, but a server may stand idle."""
    with _lock:
        _kept.expire()
