"""Replays the steps that live values have recorded. Most are numpy's, so numpy does them."""

import math
from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..live import Live
from ..live.expression import ELEMENTWISE, WHOLE_ARRAY
from . import grids
from .numerals import formatted

UNSET = -1


class Evaluation:
    """The values of live ones while the browser's variables hold these. Others are unset."""

    def __init__(self, variables: Mapping[str, Any] | None = None) -> None:
        self.variables = variables or {}
        self._done: dict[int, tuple[Live, Any]] = {}  # a step is kept, so its id stays its own

    def __call__(self, value: Any) -> Any:
        """Return a copy of `value`, with each live value inside it worked out."""
        if isinstance(value, Live):
            if id(value) not in self._done:
                with np.errstate(all="ignore"):  # figures use NaN and infinity on purpose
                    self._done[id(value)] = value, self._step(value)
            return self._done[id(value)][1]
        if isinstance(value, np.ndarray) and value.dtype == object:  # its items may be live
            value = value.tolist()
        if isinstance(value, dict):
            return {key: self(item) for key, item in value.items()}
        return [self(item) for item in value] if isinstance(value, list | tuple) else value

    def _step(self, step: Live) -> Any:
        name, arguments = step.operation, step.arguments
        if name == "variable":
            return self.variables.get(str(arguments[0]), UNSET)
        if name == "choose":
            condition = self(arguments[0])
            if np.ndim(condition) == 0:
                return self(arguments[1 if condition and condition == condition else 2])
            name = "where"
        inputs = self(arguments)
        if name in OUR_OWN:
            return OUR_OWN[name](*inputs)
        if name not in ELEMENTWISE and name not in WHOLE_ARRAY:
            raise TypeError(f"No operation is called {name}.")
        result = getattr(np, name)(*(None if v is None else _operand(v) for v in inputs))
        return np.asarray(result)[()]


def _operand(value: Any) -> NDArray[Any]:
    """As in the browser, every number is a float, and numbers among text stay numbers."""
    array = np.asarray(value)
    if array.dtype.kind in "UO":
        return np.asarray(value, dtype=object)
    return array if array.dtype == bool else array.astype(float, copy=False)


def _whole(index: Any) -> Any:
    if np.any(np.asarray(index) % 1):
        raise IndexError("An index must be a whole number.")
    return np.asarray(index).astype(int)[()]


def _item(values: Any, index: Any) -> Any:
    if np.asarray(index).dtype != bool:
        index = _whole(index)
    return values[index] if np.ndim(index) == 0 else _operand(values)[index]


def _slice(values: Any, *ends: Any) -> Any:
    return _operand(values)[slice(*(None if end is None else _whole(end) for end in ends))]


def _take(values: Any, index: Any) -> Any:
    items, index = _operand(values), _operand(index)
    exists = (index >= 0) & (index < len(items))
    if not exists.all():
        items = np.concatenate([items, np.full((1, *items.shape[1:]), math.nan)])
    return items[_whole(np.where(exists, index, -1))]


def _broadcast(*values: Any) -> list[Any]:
    return [array[()] for array in np.broadcast_arrays(*map(_operand, values))]


def _interpolate_rows(x: float, knots: Any, starts: Any, knot_index: Any, values: Any) -> Any:
    places = knots[knot_index]
    return np.array([np.interp(x, places[a:b], values[a:b]) for a, b in pairwise(starts)])


def _each(function: Callable[..., str]) -> Callable[..., Any]:
    """Make a function of single items go through vectors too."""
    return lambda *inputs: np.frompyfunc(function, len(inputs), 1)(*map(_operand, inputs))


OUR_OWN: dict[str, Callable[..., Any]] = {
    # These are numpy's too, but take their arguments in another way.
    "item": _item,
    "slice": _slice,
    "argsort": lambda values: np.argsort(values, kind="stable"),
    "concatenate": lambda parts: np.concatenate([_operand(part) for part in parts]),
    "searchsorted": np.searchsorted,
    "constant": lambda value: value,
    "take": _take,
    "broadcast": _broadcast,
    "interleave": lambda *columns: np.column_stack(_broadcast(*columns)).ravel(),
    "interpolate_rows": _interpolate_rows,
    "format": _each(formatted),
    "join": lambda *parts: _each(lambda *items: "".join(items))("", *parts),
    "decision_at": grids.decision_at,
    "decision_grid": grids.decision_grid,
    "sampled_grid": grids.Grid,
    "grid_part": getattr,
    "region": grids.region,
}
