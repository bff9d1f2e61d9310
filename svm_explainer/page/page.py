"""What a page declares."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..live.elements import Action, Element
from ..scene import Field, Integer, Points, Scene
from ..scene.edits import EDITS, Edit, borrow, own_formulation, set_values
from .state import State


@dataclass(frozen=True)
class Step:
    """Two or three sentences of a lesson, and the settings that set the figure up for them.

    In the text, {hard: this | that} depends on the scene, and so do {bias: …} and {linear: …}.
    """

    title: str
    text: str
    setup: dict[str, Any] | Callable[[Scene], Scene] = field(default_factory=dict)
    needs: dict[str, Any] = field(default_factory=dict)  # settings without which the text is false

    def words(self, scene: Scene) -> str:
        holds = {"hard": scene.hard, "bias": scene.bias, "linear": scene.kernel == "linear"}
        choices = r"\{(\w+):([^|{}]*)\|([^{}]*)\}"
        words = re.sub(choices, lambda found: found[2 if holds[found[1]] else 3].strip(), self.text)
        return re.sub(" ([=≤≥+]) ", "\u00a0\\1\u00a0", words)  # no line ends inside a formula

    def fits(self, scene: Scene) -> bool:
        return all(scene[name] == value for name, value in self.needs.items())


@dataclass(frozen=True)
class Download:
    filename: str
    content: bytes


@dataclass(frozen=True)
class Page:
    name: str  # its address
    title: str
    view: Callable[[State], Element]
    options: dict[str, Field] = field(default_factory=dict)  # its own settings; links hold them
    edits: dict[str, Edit] = field(default_factory=dict)  # beside the common ones
    steps: tuple[Step, ...] = ()
    # The rows (x₁, x₂, label) on which the lesson's idea is plainest, and settings for them.
    small_example: Callable[[Scene], tuple[Any, dict[str, Any]]] | None = None
    derivation: Callable[[bool, bool], str] | None = None  # Markdown, given (hard, bias)
    shown: Callable[[Scene], Scene] = lambda scene: scene  # say, always with the linear kernel
    main_slider: Callable[[Scene], str] = lambda scene: "c"  # for the arrow keys and the space bar
    keys: dict[str, Action] = field(default_factory=dict)  # beside, or instead of, the common ones
    downloads: dict[str, Callable[[Scene], Download]] = field(default_factory=dict)
    # Lays Streamlit's own widgets out around the view. It calls its argument where the view goes,
    # with None or {"token": …, "edit": …}; the browser applies that edit once for each token.
    host: Callable[[Callable[[Any], None]], None] = lambda place_view: place_view(None)

    @cached_property
    def all_options(self) -> dict[str, Field]:
        step: dict[str, Field] = {"step": Integer(1, 1, len(self.steps))} if self.steps else {}
        return step | self.options

    @cached_property
    def all_edits(self) -> dict[str, Edit]:
        return EDITS | {"step": self.go_to_step, "small_example": self._borrow} | self.edits

    def go_to_step(self, scene: Scene, to: int | None = None, by: int = 0) -> Scene:
        number = scene["step"] + by if to is None else to
        if not 1 <= number <= len(self.steps):
            return scene
        step = self.steps[number - 1]
        scene = own_formulation(scene)
        lent = [name for name, value in step.needs.items() if scene[name] != value]
        scene = set_values(scene, step=number, lent=lent, **step.needs)
        return step.setup(scene) if callable(step.setup) else set_values(scene, **step.setup)

    def _borrow(self, scene: Scene) -> Scene:
        assert self.small_example
        rows, settings = self.small_example(scene)
        return borrow(scene, Points.from_rows(rows), **settings)
