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
from .memo import memo
from .page import Download, Page, State, Step

__all__ = [
    "HOVER",
    "Action",
    "Download",
    "Element",
    "Live",
    "Page",
    "State",
    "Step",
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
    "memo",
    "play",
    "remember",
    "slide",
    "take",
    "text",
    "timer",
    "variable",
]
