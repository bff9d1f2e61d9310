"""Arrays that the browser keeps up to date.

A `Live` value stands for something that changes without a round trip: c while its slider is held,
the hovered point, the size of a plot. Ordinary numpy code works on it, but records the steps and
computes nothing. The browser replays those steps for each picture, so the mathematics of a figure
is written once, here in Python. js/operations.js holds the steps that it knows.

Values are numbers, booleans, strings, vectors of those, or constant matrices (for rows and `@`).
Each step gives numpy's result or raises: here if it can tell, and else in the browser.
"""

from collections.abc import Callable, Mapping, Sequence
from string import Formatter
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import NDArray

ELEMENTWISE = {
    *("add", "subtract", "multiply", "divide", "power", "negative", "absolute", "sign", "sqrt"),
    *("exp", "log", "log10", "sin", "cos", "arctan2", "hypot", "floor", "ceil", "rint"),
    *("maximum", "minimum", "less", "less_equal", "greater", "greater_equal", "equal"),
    *("not_equal", "bitwise_and", "bitwise_or", "invert", "isfinite", "remainder", "logaddexp"),
}
# How many arguments each may have. Any more, such as an axis, would be ignored by the browser.
WHOLE_ARRAY = {
    **dict.fromkeys(("sum", "min", "max", "argmin", "argmax", "argsort", "cumsum", "size"), (1,)),
    **dict.fromkeys(("where", "clip", "interp"), (3,)),
    **{"concatenate": (1,), "extract": (2,), "matmul": (2,), "searchsorted": (2, 3)},
}


class Live(NDArrayOperatorsMixin):
    __slots__ = ("arguments", "operation")

    def __init__(self, operation: str, *arguments: "Sendable") -> None:
        self.operation = operation
        self.arguments = arguments

    def __array_ufunc__(
        self, ufunc: np.ufunc, method: str, *inputs: "Sendable", **named: object
    ) -> "Live":
        known = method == "__call__" and ufunc.__name__ in ELEMENTWISE | {"matmul"}
        return Live(ufunc.__name__, *inputs) if known and not named else NotImplemented

    def __array_function__(
        self,
        function: Callable[..., object],
        types: object,
        arguments: "tuple[Sendable, ...]",
        named: object,
    ) -> "Live":
        known = len(arguments) in WHOLE_ARRAY.get(function.__name__, ())
        return Live(function.__name__, *arguments) if known and not named else NotImplemented

    def __getitem__(self, index: "int | slice | Values") -> "Live":
        if isinstance(index, slice):
            return Live("slice", self, index.start, index.stop, index.step)
        if index is None or index is Ellipsis or isinstance(index, tuple):
            raise TypeError("A live value takes one index: a number, a slice, a vector or a mask.")
        if isinstance(index, Live) and index.operation == "variable":
            raise TypeError("An unset variable is −1, the last item: use take(values, variable).")
        return Live("item", self, index)

    def __format__(self, style: str) -> str:
        raise TypeError("Only the browser knows a live value: use text(), not an f-string.")

    def __bool__(self) -> bool:
        raise TypeError("Only the browser knows a live value: use np.where, not if.")

    __iter__ = None  # else Python would iterate for ever through __getitem__

    if TYPE_CHECKING:
        # numpy's stubs take anything that has __array__, and call the result an array. At run
        # time numpy asks the two methods above instead, and the result is a Live.
        def __array__(self) -> NDArray[Any]: ...

        # The mixin supplies the operators, but its stubs leave them untyped.
        def _unary(self) -> "Live": ...
        def _binary(self, other: "Value | Condition") -> "Live": ...

        __neg__ = __abs__ = __invert__ = _unary
        __add__ = __sub__ = __mul__ = __truediv__ = __pow__ = __mod__ = __matmul__ = _binary
        __radd__ = __rsub__ = __rmul__ = __rtruediv__ = __rpow__ = __rmatmul__ = _binary
        __lt__ = __le__ = __gt__ = __ge__ = __and__ = __rand__ = __or__ = __ror__ = _binary


# Each of these is either known now, or a Live that stands for one.
Values: TypeAlias = NDArray[Any] | Live  # a vector, of numbers or of anything else
Value: TypeAlias = float | Values  # a number, or one for each item
Condition: TypeAlias = bool | np.bool_ | Values  # true or false, or one of them for each item
Text: TypeAlias = str | Live
# Whatever the browser can be sent: those, and lists and dictionaries of them.
Sendable: TypeAlias = (
    "Value | Condition | Text | np.number | Sequence[Sendable] | Mapping[str, Sendable] | None"
)
T = TypeVar("T")


def variable(name: str) -> Live:
    """Return the browser's variable of this name: a slider's value, or −1 while it is unset."""
    return Live("variable", name)


HOVER = variable("hover")  # the index of the point under the pointer


def constant(value: Sendable) -> Live:
    """Return a known value as a live one, so that arrays derived from it need not be sent."""
    return Live("constant", value)


def known(value: T | Live) -> T:
    """Return a value that could have been live, where Python itself must compute with it."""
    if isinstance(value, Live):
        raise TypeError("Only the browser knows this value.")
    return value


def take(values: Sendable, index: Value | np.integer) -> Live:
    """Return items, or a matrix's row. Unlike values[index], −1 or one past the end gives NaN."""
    return Live("take", values, index)


def choose(condition: Condition, if_true: Sendable, if_false: Sendable) -> Live:
    """Return one of two values of any kind, as `if` does: the other is not evaluated.

    NaN, which `take` gives for no item, counts as false. With a vector condition this is np.where.
    """
    return Live("choose", condition, if_true, if_false)


def broadcast(*values: Value) -> list[Live]:
    """Return vectors of one length, with scalars repeated, as np.broadcast_arrays does."""
    together = Live("broadcast", *values)
    return [together[k] for k in range(len(values))]


def interleave(*columns: Value) -> Live:
    """Return a₀, b₀, …, a₁, b₁, …, with scalars repeated. NaN breaks a line into strokes."""
    return Live("interleave", *columns)


def text(template: str, **values: Sendable) -> Live:
    """Fill in a template, or one for each item if a value is a vector.

    Numbers get three significant digits, unless the field says `:5g` (five of them), `:2f` (two
    decimals), `:e` (one digit and an exponent), `:%`, or `:+` (" + 2" or " − 2", as a term).
    """
    parts: list[Text] = []
    for literal, name, style, _ in Formatter().parse(template):
        parts += [literal] if name is None else [literal, Live("format", values[name], style)]
    return Live("join", *parts)


def count(number: Value | np.bool_, noun: str) -> Live:
    """Return "1 error" or "2 errors". (To numpy's stubs, the sum of a mask is a np.bool_.)"""
    return text("{n} {noun}", n=number, noun=choose(number == 1, noun, noun + "s"))
