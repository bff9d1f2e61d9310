"""The one browser component: the views that Python declares, and the modules that draw them."""

from .elements import Action, Element, download, edit, el, keep, keys, play, remember, slide, timer
from .expression import (
    HOVER,
    Live,
    Value,
    choose,
    constant,
    count,
    interleave,
    take,
    text,
    variable,
)

__all__ = [
    "HOVER",
    "Action",
    "Element",
    "Live",
    "Value",
    "choose",
    "constant",
    "count",
    "download",
    "edit",
    "el",
    "interleave",
    "keep",
    "keys",
    "play",
    "remember",
    "slide",
    "take",
    "text",
    "timer",
    "variable",
]
