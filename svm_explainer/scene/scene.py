"""A Scene: a model, a view of it, the open panels, and each page's own options. It is immutable."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from ..common import quote
from .examples import EXAMPLES
from .fields import Field, SceneError
from .model import Model
from .points import Points
from .view import Panels, View


def named(*parts: type) -> list[str]:
    """Return the names of the settings in these parts of a scene."""
    return [declared.name for part in parts for declared in fields(part) if declared.metadata]


MODEL = ("points", "upload", *named(Model))
# These belong to the person and not to the points, so they go along from one scene to the next.
PREFERENCES = ("answer", "present", "hide", "lock", "snap", "tool", "brush")
PREFERENCES_AND_PANELS = (*PREFERENCES, "panel", "link_hides", "link_locks")


@dataclass(frozen=True)
class Scene(Panels, View, Model):
    page: str = "playground"
    options: dict[str, dict[str, Any]] = field(default_factory=dict)  # by the name of their page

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
        if not options:
            return replace(self, **settings)
        on_page = self.options.get(self.page, {})
        if unknown := options.keys() - on_page.keys():
            raise SceneError(f"There is no setting called {quote(min(unknown))}.")
        return replace(self, **settings, options=self.options | {self.page: on_page | options})

    def reset(self, options: Mapping[str, Field]) -> "Scene":
        """Return the scene with these options of its page at their defaults."""
        return self.set(**{name: kind.default for name, kind in options.items()})

    def values(self, *names: str) -> dict[str, Any]:
        return {name: getattr(self, name) for name in names}

    def model(self) -> dict[str, Any]:
        return self.values(*MODEL)

    def with_points(self, points: Points) -> "Scene":
        """Return the scene on other points, with c or C = c/n kept."""
        if len(points) == len(self.points):
            return replace(self, points=points)
        scene = replace(self, points=points, selected=None)
        return scene if self.hold == "c" else scene.set(c=self.C * max(len(points), 1))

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


SETTINGS: dict[str, Field] = {f.name: f.metadata["kind"] for f in fields(Scene) if f.metadata}
