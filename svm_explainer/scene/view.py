"""How a model is looked at: the view, which links hold, and the open panels, which they do not."""

from dataclasses import dataclass
from typing import Any

from ..common import MAX_POINTS
from .fields import Choice, Flag, Integer, Numbers, SceneError, Words, setting
from .points import Window

# The controls that a link can hide or lock, and the settings that each of them changes.
CONTROLS = {
    "example": ("example", "n", "noise", "seed"),
    "points": ("points", "example", "n", "noise", "seed"),
    "kernel": ("kernel", "gamma", "degree"),
    "formulation": ("margin", "bias", "balance_classes"),
    "c": ("c", "hold"),
    "zoom": ("window",),
    "answer": ("answer",),
    "steps": (),
    "charts": (),
    "menu": (),
    "navigation": (),
}
CLASS_TOOLS = ("positive", "negative", "third", "fourth", "fifth")  # each adds points of its class
TOOLS = (*CLASS_TOOLS, "flip", "erase", "pan")
# A narrower window would have fewer floats across it than the screen has pixels.
NARROWEST, NARROWEST_RELATIVE = 1e-12, 1e-10


class _Window(Numbers):
    def parse(self, name: str, raw: Any) -> Any:
        left, right, bottom, top = window = super().parse(name, raw)
        narrowest = max(NARROWEST, NARROWEST_RELATIVE * max(map(abs, window)))
        if min(right - left, top - bottom) <= narrowest:
            raise SceneError(f"{name} must be left, right, bottom and top, well apart.")
        return window


@dataclass(frozen=True, kw_only=True)
class View:
    window: Window = setting(_Window((-4.0, 4.0, -3.0, 3.0), 4))
    answer: str = setting(Choice(("shown", "hidden")))
    present: bool = setting(Flag())
    hide: tuple[str, ...] = setting(Words(tuple(CONTROLS)))
    lock: tuple[str, ...] = setting(Words(tuple(CONTROLS)))
    snap: bool = setting(Flag())
    tool: str = setting(Choice(TOOLS))
    brush: bool = setting(Flag())

    @property
    def span(self) -> float:
        """A yardstick, about the window's shorter side, for things drawn on the plane."""
        left, right, bottom, top = self.window
        return max(min(right - left, top - bottom), max(right - left, top - bottom) / 2)

    @property
    def gives_answers(self) -> bool:
        """Whether worked solutions and exports of the fit are on offer."""
        return "answer" not in self.lock + self.hide

    @property
    def hides_answer(self) -> bool:
        return self.answer == "hidden" or "answer" in self.hide


@dataclass(frozen=True, kw_only=True)
class Panels:
    panel: str = setting(Choice(("none", "tools", "table", "share", "export", "help")))
    link_hides: tuple[str, ...] = setting(Words(tuple(CONTROLS)))  # in the link that Share makes
    link_locks: tuple[str, ...] = setting(Words(tuple(CONTROLS)))
    cursor: tuple[float, float] | None = setting(Numbers(None, 2))  # the keyboard's
    selected: int | None = setting(Integer(None, 0, MAX_POINTS))
