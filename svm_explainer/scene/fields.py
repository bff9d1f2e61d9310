"""The kinds of value that a setting can hold. Each checks what links, files and edits bring."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from ..common import MAX_POINTS, quote

NOTHING = "none"  # how a link writes a value that is not set


class SceneError(ValueError):
    """Something that the user can put right. Its message is shown on the page."""


class Field(Protocol):
    @property
    def default(self) -> Any: ...

    def parse(self, name: str, raw: Any) -> Any:
        """Return the value that `raw` (JSON, or a link's text) stands for."""


def setting(kind: Field) -> Any:
    """Declare a dataclass field that holds this kind of value."""
    return field(default=kind.default, metadata={"kind": kind})


def to_text(value: Any) -> str:
    """Write a value as a link holds it; every field parses its own text back exactly."""
    if value is None:
        return NOTHING
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, float):
        return repr(float(value)).removesuffix(".0").replace("e+", "e")
    if isinstance(value, tuple):
        return ",".join(map(to_text, value))
    return str(value)


def _is_unset(raw: Any) -> bool:
    return raw is None or (isinstance(raw, str) and raw == NOTHING)


def _items(name: str, raw: Any) -> Sequence[Any]:
    if isinstance(raw, str):
        return raw.split(",") if raw else []
    if not isinstance(raw, list | tuple):
        raise SceneError(f"{name} must be a list, not {quote(raw)}.")
    return raw


def _plain_number(name: str, text: str) -> str:
    """Rewrite a number as people type it, or as a link mangles it, in Python's own spelling."""
    # A query turns the plus sign of 1e+3 into a space.
    text = re.sub(r"(?i)e (?=\d)", "e+", text.strip().replace("−", "-"))
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text):
        either = f"{text.replace(',', '')} or {text.replace(',', '.')}"
        raise SceneError(f"{name} is unclear: write {either}, not {quote(text)}.")
    return text.replace(",", ".")


@dataclass(frozen=True)
class Number:
    default: float | None = None
    low: float = -1e15
    high: float = 1e15

    def parse(self, name: str, raw: Any) -> Any:
        if self.default is None and _is_unset(raw):
            return None
        try:
            value = float(_plain_number(name, raw) if isinstance(raw, str) else raw)
        except SceneError:
            raise
        except (TypeError, ValueError, OverflowError):
            value = math.nan
        if not self.low <= value <= self.high:
            limits = f"from {self.low:g} to {self.high:g}"
            raise SceneError(f"{name} must be a number {limits}, not {quote(raw)}.")
        return value


@dataclass(frozen=True)
class Integer(Number):
    def parse(self, name: str, raw: Any) -> Any:
        value = super().parse(name, raw)
        if value is not None and not value.is_integer():
            raise SceneError(f"{name} must be a whole number, not {quote(raw)}.")
        return None if value is None else int(value)


@dataclass(frozen=True)
class Numbers:
    """A list of numbers: exactly `length` of them, or else at most one for each point."""

    default: tuple[float, ...] | None = None
    length: int | None = None

    def parse(self, name: str, raw: Any) -> Any:
        if self.default is None and _is_unset(raw):
            return None
        items = _items(name, raw)
        if len(items) > MAX_POINTS or self.length not in (None, len(items)):
            wanted = self.length or f"at most {MAX_POINTS:,}"
            raise SceneError(f"{name} must hold {wanted} numbers.")
        return tuple(Number(0.0).parse(name, item) for item in items)


@dataclass(frozen=True)
class Choice:
    """One of several words. The first is the default."""

    words: tuple[str, ...]

    @property
    def default(self) -> str:
        return self.words[0]

    def parse(self, name: str, raw: Any) -> str:
        word = str(raw).strip().lower()
        if word not in self.words:
            raise SceneError(f"{name} must be one of {', '.join(self.words)}; not {quote(raw)}.")
        return word


@dataclass(frozen=True)
class Words:
    """Any selection of several words."""

    words: tuple[str, ...]
    default: tuple[str, ...] = ()

    def parse(self, name: str, raw: Any) -> tuple[str, ...]:
        return tuple(sorted({Choice(self.words).parse(name, word) for word in _items(name, raw)}))


@dataclass(frozen=True)
class Flag:
    default: bool = False

    def parse(self, name: str, raw: Any) -> bool:
        yes, no = ("on", "true", "1"), ("off", "false", "0")
        return Choice(yes + no).parse(name, raw) in yes


@dataclass(frozen=True)
class Text:
    default: str = ""
    longest: int = 200

    def parse(self, name: str, raw: Any) -> str:
        if not isinstance(raw, str) or len(raw) > self.longest:
            raise SceneError(f"{name} must be text of at most {self.longest} characters.")
        return raw
