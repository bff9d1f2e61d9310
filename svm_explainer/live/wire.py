"""A view as JSON. Live values and arrays become a table of nodes, which js/graph.js reads."""

import base64
import hashlib
import math
from collections.abc import Container
from typing import Any

import numpy as np
import orjson

from .expression import Live

SHARED_FROM_BYTES = 256  # larger arrays go by their hash, and only once to each browser
_LISTS, _FLOATS = (list, tuple), (float, np.floating)


def encode(message: dict[str, Any], known: Container[str] = ()) -> bytes:
    """Return `message` as JSON, less the large arrays whose hashes the browser already knows."""
    pending: list[Any] = []
    references: dict[int, dict[str, int]] = {}
    blobs: dict[str, str] = {}

    def reference(value: Any) -> Any:
        if known_reference := references.get(id(value)):
            return known_reference
        if type(value) is not Live and not isinstance(value, np.ndarray):
            if isinstance(value, np.generic):
                return value.item()
            raise TypeError(f"A view cannot hold a {type(value).__name__}.")
        references[id(value)] = written = {"$": len(pending)}
        pending.append(value)
        return written

    def node(value: Any) -> list[Any]:
        if type(value) is Live:
            written = [value.operation]
            for part in value.arguments:  # most are live, and a view has thousands of them
                written.append(reference(part) if type(part) is Live else _spelled(part))
            return written
        if value.dtype.kind in "UO":
            return ["constant", _spelled(value.tolist())]
        if value.dtype.kind not in "biuf" or value.ndim > 2:
            raise TypeError(f"A view cannot hold a {value.ndim}-D array of {value.dtype}.")
        if value.dtype.kind == "b" and value.ndim < 2:
            return ["mask", value.astype(float)]
        raw = value.astype("<f8").tobytes()
        if len(raw) < SHARED_FROM_BYTES:
            return ["array", value.shape, base64.b64encode(raw).decode()]
        name = hashlib.sha256(raw).hexdigest()[:24]
        if name not in known and name not in blobs:
            blobs[name] = base64.b64encode(raw).decode()
        return ["blob", value.shape, name]

    body = orjson.dumps(message, default=reference)
    # Writing a node adds its arguments to `pending`, so this walks the whole graph.
    nodes = b",".join([orjson.dumps(node(value), default=reference) for value in pending])
    return b'{"message":%b,"nodes":[%b],"blobs":%b}' % (body, nodes, orjson.dumps(blobs))


def _spelled(argument: Any) -> Any:
    """JSON has no infinity and no NaN, so those travel as text."""
    if isinstance(argument, _LISTS):
        return [_spelled(item) for item in argument]
    if isinstance(argument, _FLOATS) and not math.isfinite(argument):
        return Live("number", str(argument).replace("inf", "Infinity"))
    return argument
