"""One press of the pointer, from down to up, and what each tool makes of it."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .points import LABELS
from .scene import Scene
from .view import CLASS_TOOLS

EDGE = 5  # pixels inside the plot at which a dragged point stops
SPRAY_SPACING = 14  # pixels of travel for each sprayed point
SPRAY_SPREAD = 16  # pixels
SPRAY_BURST = 5  # points that the brush leaves where it comes down
PAST_THE_END = 1e-9  # np.arange leaves out its end, and would give nothing for a mere click


@dataclass(frozen=True)
class Stroke:
    """The pointer's trail in a plot's own units. While it lasts it is applied again and again,
    each time to the scene as it was when the pointer came down."""

    trail: NDArray[np.float64]  # one row if the pointer has not moved
    pixel: NDArray[np.float64]  # the size of a pixel along each axis
    reach: float  # how many pixels away the pointer still grabs something
    shift: bool = False
    erasing: bool = False  # the right button, or Alt
    touch: bool = False  # a finger, whose tap on a point only inspects it
    view: ArrayLike = ((-math.inf, math.inf),) * 2  # the two ends of each axis on the screen

    @classmethod
    def from_json(cls, trail: Any, pixel: Any, **keys: Any) -> "Stroke":
        return cls(np.array(trail, float).reshape(-1, 2), np.abs(np.array(pixel, float)), **keys)

    @property
    def start(self) -> NDArray[np.float64]:
        return self.trail[0]

    @property
    def end(self) -> NDArray[np.float64]:
        return self.trail[-1]

    @property
    def moved(self) -> bool:
        return len(self.trail) > 1

    def grabbed(self, places: ArrayLike) -> int | None:
        """Return the index of the place that the pointer came down on, if any."""
        distance = np.hypot(*((np.reshape(places, (-1, 2)) - self.start) / self.pixel).T)
        return int(np.nanargmin(distance)) if (distance <= self.reach).any() else None

    def sampled(self, spacing: float) -> NDArray[np.float64]:
        """Return places along the trail, `spacing` pixels apart."""
        steps = np.hypot(*(np.diff(self.trail, axis=0) / self.pixel).T)
        travelled = np.concatenate([[0], steps.cumsum()])
        at = np.arange(0, min(travelled[-1], 50_000) + PAST_THE_END, spacing)
        return np.column_stack([np.interp(at, travelled, axis) for axis in self.trail.T])

    def touched(self, places: NDArray[np.float64]) -> NDArray[np.bool_]:
        """Return which places the pointer clicked on (one at most) or swept over."""
        hit = np.arange(len(places)) == self.grabbed(places)
        for centre in self.sampled(self.reach / 2) if self.moved else ():
            hit |= np.hypot(*((places - centre) / self.pixel).T) <= self.reach
        return hit


def grid_spacing(scene: Scene) -> float:
    """Return the round step that gives the window about a dozen grid lines each way."""
    left, right, bottom, top = scene.window
    wanted = max(right - left, top - bottom) / 16
    decade = 10.0 ** math.floor(math.log10(wanted))
    return next(decade * factor for factor in (1, 2, 5, 10) if decade * factor >= wanted)


def placed(scene: Scene, places: ArrayLike) -> NDArray[np.float64]:
    """Snap to the grid, or else round far below a pixel, which keeps tables and links short."""
    spacing = grid_spacing(scene)
    on_plane = np.round(np.divide(places, spacing)) * spacing if scene.snap else np.asarray(places)
    return np.round(on_plane, 3 - math.floor(math.log10(spacing))) + 0.0


def _in_view(scene: Scene, stroke: Stroke, places: ArrayLike) -> NDArray[np.float64]:
    """Place points, but stop them at the edge of the plot, where they can still be seen."""
    low, high = np.transpose(stroke.view)
    inset = EDGE * stroke.pixel + (grid_spacing(scene) / 2 if scene.snap else 0)
    return placed(scene, np.clip(places, low + inset, high - inset))


def chosen_label(scene: Scene) -> int:
    return LABELS[CLASS_TOOLS.index(scene.tool)] if scene.tool in CLASS_TOOLS else 1


def _spray(scene: Scene, stroke: Stroke) -> NDArray[np.float64]:
    centres = np.vstack([[stroke.start] * (SPRAY_BURST - 1), stroke.sampled(SPRAY_SPACING)])
    # Seeded by the scene, so that the points already sprayed stay put as the stroke grows.
    scatter = np.random.default_rng(len(scene.points)).standard_normal(centres.shape)
    return centres + SPRAY_SPREAD * stroke.pixel * scatter


def draw(scene: Scene, stroke: Stroke) -> Scene:
    """Apply the chosen tool."""
    points = scene.points
    scene = scene.set(cursor=None, selected=None)
    if scene.tool == "pan":
        return scene.set(window=tuple(scene.window - np.repeat(stroke.end - stroke.start, 2)))
    if scene.tool == "erase" or stroke.erasing:
        return scene.with_points(points.kept(~stroke.touched(points.X)))
    if scene.tool == "flip":
        return scene.with_points(points.flipped(stroke.touched(points.X)))
    grabbed = stroke.grabbed(points.X)
    if stroke.moved and grabbed is not None and not scene.brush:
        place = _in_view(scene, stroke, points.X[grabbed] + stroke.end - stroke.start)
        return scene.with_points(points.moved(grabbed, place))
    if stroke.touch and grabbed is not None and not stroke.moved:
        return scene
    label = chosen_label(scene)
    if stroke.shift:
        label = -1 if label == 1 else 1
    places = _in_view(scene, stroke, _spray(scene, stroke) if scene.brush else [stroke.end])
    return scene.with_points(points.added([(*place, label) for place in places]))
