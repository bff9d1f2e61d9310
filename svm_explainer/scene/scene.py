"""The Scene: the points and every setting. It is immutable, and all pages share it."""

import math
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

from svm_engine import RBF, Kernel, Linear, Polynomial, Problem

from ..common import MAX_POINTS, quote
from .examples import EXAMPLES
from .fields import Choice, Field, Flag, Integer, Number, Numbers, SceneError, Words
from .points import Points, Window

# The controls that a link can hide or lock, and what locking each holds still.
CONTROLS = {
    "example": ("example", "n", "noise", "seed"),
    "points": ("points", "aside", "example", "n", "noise", "seed"),
    "kernel": ("kernel", "gamma", "degree"),
    "formulation": ("margin", "bias"),
    "c": ("c", "hold"),
    "zoom": ("window",),
    "answer": ("answer",),
    "steps": (),
    "charts": (),
    "menu": (),
    "navigation": (),
}
TOOLS = ("positive", "negative", "flip", "erase", "pan")


class _Window(Numbers):
    def parse(self, name: str, raw: Any) -> Any:
        left, right, bottom, top = window = super().parse(name, raw)
        # A narrower window would have fewer floats across it than the screen has pixels.
        if min(right - left, top - bottom) <= max(1e-12, 1e-10 * max(map(abs, window))):
            raise SceneError(f"{name} must be left, right, bottom and top, well apart.")
        return window


def setting(kind: Field, role: str) -> Any:
    """Declare a setting: "model" ones are undone and linked, "view" ones linked, "hand" neither."""
    return field(default=kind.default, metadata={"kind": kind, "role": role})


@dataclass(frozen=True)
class Scene:
    points: Points
    example: str = setting(Choice(tuple(EXAMPLES)), "model")
    n: int = setting(Integer(40, 2, MAX_POINTS), "model")
    noise: float = setting(Number(0.3, 0, 1), "model")
    seed: int = setting(Integer(1, 0, 999_999), "model")
    kernel: str = setting(Choice(("linear", "poly", "rbf")), "model")
    gamma: float = setting(Number(1.0, 1e-6, 1e3), "model")
    degree: int = setting(Integer(3, 1, 8), "model")
    margin: str = setting(Choice(("soft", "hard")), "model")
    bias: bool = setting(Flag(True), "model")
    c: float = setting(Number(10.0, 1e-9, 1e12), "model")
    hold: str = setting(Choice(("c", "ceiling")), "model")  # what stays when n changes
    window: Window = setting(_Window((-4.0, 4.0, -3.0, 3.0), 4), "view")
    answer: str = setting(Choice(("shown", "hidden")), "view")
    present: bool = setting(Flag(), "view")
    hide: tuple[str, ...] = setting(Words(tuple(CONTROLS)), "view")
    lock: tuple[str, ...] = setting(Words(tuple(CONTROLS)), "view")
    snap: bool = setting(Flag(), "view")
    tool: str = setting(Choice(TOOLS), "view")
    brush: bool = setting(Flag(), "view")
    panel: str = setting(Choice(("none", "example", "table", "share", "export", "keys")), "hand")
    link_hides: tuple[str, ...] = setting(Words(tuple(CONTROLS)), "hand")  # of the link to share
    link_locks: tuple[str, ...] = setting(Words(tuple(CONTROLS)), "hand")
    lent: tuple[str, ...] = setting(Words(("margin", "bias")), "hand")  # switched for one step
    cursor: tuple[float, float] | None = setting(Numbers(None, 2), "hand")
    selected: int | None = setting(Integer(None, 0, MAX_POINTS), "hand")

    page: str = "playground"
    options: dict[str, dict[str, Any]] = field(default_factory=dict)  # each page's own settings
    aside: "Scene | None" = None  # the user's scene, while a lesson shows its small example

    @classmethod
    def opening(cls) -> "Scene":
        return cls(Points.from_rows([])).with_example()

    def __getitem__(self, name: str) -> Any:
        """Return a setting, or an option of the current page."""
        return getattr(self, name) if name in SETTINGS else self.options[self.page][name]

    def set(self, **changes: Any) -> "Scene":
        """Return the scene with these settings (checked here) or options of its page changed."""
        settings = {k: SETTINGS[k].parse(k, v) for k, v in changes.items() if k in SETTINGS}
        options = {k: v for k, v in changes.items() if k not in SETTINGS}
        on_page = self.options.get(self.page, {})
        for name in options.keys() - on_page.keys():
            raise SceneError(f"There is no setting called {quote(name)}.")
        return replace(self, **settings, options=self.options | {self.page: on_page | options})

    def with_points(self, points: Points, hold: str | None = None) -> "Scene":
        """Return the scene on other points, with c or the ceiling C = c/n kept."""
        if len(points) == len(self.points):
            return replace(self, points=points)
        scene = replace(self, points=points, selected=None)
        if (hold or self.hold) == "c":
            return scene
        return scene.set(c=self.ceiling * max(len(points), 1))

    def starting_over(self, points: Points) -> "Scene":
        """Return the scene on wholly new points. Options that hold places were about the old."""
        options = {
            page: {name: None if isinstance(v, tuple | list) else v for name, v in values.items()}
            for page, values in self.options.items()
        }
        return replace(self.with_points(points), options=options, selected=None).fitted()

    def with_example(self) -> "Scene":
        """Return the scene on the points of its example, all in view."""
        points = EXAMPLES[self.example].points(self.n, self.noise, self.seed)
        return self.starting_over(points)

    def fitted(self) -> "Scene":
        return self.set(window=self.points.window(with_origin=not self.bias))

    def linear(self) -> "Scene":
        return self if self.kernel == "linear" else replace(self, kernel="linear")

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
    def hard(self) -> bool:
        return self.margin == "hard"

    @property
    def ceiling(self) -> float:
        """C = c/n of the soft margin."""
        return self.c / max(len(self.points), 1)

    @cached_property
    def problem(self) -> Problem:
        kernels: dict[str, Kernel] = {
            "linear": Linear(),
            "poly": Polynomial(self.degree, self.gamma),
            "rbf": RBF(self.gamma),
        }
        c = math.inf if self.hard else self.c
        return Problem(self.points.X, self.points.y, c, kernels[self.kernel], self.bias)

    def model(self) -> dict[str, Any]:
        """Return the part of the scene that undo brings back."""
        return {name: getattr(self, name) for name in ("points", "aside", *named("model"))}


SETTINGS: dict[str, Field] = {f.name: f.metadata["kind"] for f in fields(Scene) if f.metadata}


def named(*roles: str) -> list[str]:
    """Return the names of the settings that have one of these roles."""
    return [f.name for f in fields(Scene) if f.metadata.get("role") in roles]
