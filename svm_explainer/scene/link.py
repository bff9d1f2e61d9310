"""A scene as the query of a link. See docs/formats.md."""

import base64
import zlib
from collections.abc import Collection
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from .document import checked_names
from .examples import EXAMPLES
from .fields import Field, Number, SceneError, to_text
from .model import Model
from .points import USUAL_NAMES, Points
from .query import LAST_NAME, LINK_VERSION, MAX_LINK_LENGTH
from .scene import SETTINGS, Scene, named
from .view import View

MAX_UNPACKED_BYTES = 400_000  # more than the 5,000 points of the largest scene take
READABLE_LENGTH = 300  # shorter lists of points stay as text that a teacher can edit
ALWAYS_WRITTEN = ("kernel", "margin", "bias", "c")  # so a link outlives a change of defaults
GENERATOR = ("example", "n", "noise", "seed")
NAMES = {"axes": ("x1", "x2"), "classes": ("negative", "positive", "third", "fourth", "fifth")}
UNNAMED = {"axes": Points.axes, "classes": USUAL_NAMES}
BRINGING_POINTS = {*GENERATOR, "points", "packed"}
LINK_NAMES = {*named(Model, View), *BRINGING_POINTS, *NAMES["axes"], *NAMES["classes"], "C"}


def spelled_out(points: Points) -> dict[str, str]:
    text = ";".join(to_text(tuple(row)) for row in points.rows.tolist())
    if len(text) <= READABLE_LENGTH:
        query = {"points": text or "none"}
    else:
        packed = base64.urlsafe_b64encode(zlib.compress(text.encode()))
        query = {"packed": packed.decode().rstrip("=")}
    for kind, names in (("axes", points.axes), ("classes", points.listed_names)):
        if names != getattr(Points, kind):
            query |= zip(NAMES[kind], names, strict=False)
    return query


def _joined(query: dict[str, str]) -> str:
    return urlencode({"v": LINK_VERSION} | query | {LAST_NAME: 1}, safe=",")


def write_link(
    scene: Scene, options: dict[str, Field], extra: dict[str, str] | None = None
) -> tuple[str, bool]:
    """Return the query for a scene, and whether it holds the points."""
    is_example = scene.points.origin == "example"
    forced = (*ALWAYS_WRITTEN, *(GENERATOR if is_example else ()))
    if is_example:
        forced += tuple(EXAMPLES[scene.example].settings)
    kinds = {name: SETTINGS[name] for name in named(Model, View)} | options
    values = {k: scene[k] for k, kind in kinds.items() if k in forced or scene[k] != kind.default}
    values.pop("window", None)
    full = (extra or {}) | {name: to_text(value) for name, value in values.items()}
    # Lists among a page's options grow with the points and can betray them, so they go first.
    lists = [name for name in options if isinstance(values.get(name), tuple)]
    bare = {name: text for name, text in full.items() if name not in lists}
    if scene.points.origin != "upload":
        points = {} if is_example else spelled_out(scene.points)
        if scene.window != scene.fitted().window:
            points["window"] = to_text(scene.window)
        for settings in (full, bare):
            if len(link := _joined(settings | points)) <= MAX_LINK_LENGTH:
                return link, True
    return _joined(bare | {"points": "kept"}), False


def write_changes(scene: Scene, base: Scene, names: Collection[str], **always: str) -> str:
    """Return a short query for a scene on the points of a `base` that the receiver has too."""
    changed = {name: to_text(scene[name]) for name in names if scene[name] != base[name]}
    return _joined(always | changed)


def _unpacked(packed: str) -> str:
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(base64.urlsafe_b64decode(packed + "=="), MAX_UNPACKED_BYTES)
        if inflater.eof:
            return text.decode()
    except (ValueError, zlib.error):
        pass
    raise SceneError("Its points are cut short, altered or too many.")


def _points(query: dict[str, str]) -> Points | None:
    text = _unpacked(query["packed"]) if "packed" in query else query.get("points")
    if text is None:
        return None
    if text == "kept":
        raise SceneError("Its points stayed in the sender's browser tab: ask for a scene file.")
    names: dict[str, Any] = {
        kind: checked_names(kind, list(map(query.get, keys, UNNAMED[kind])))
        for kind, keys in NAMES.items()
    }
    # A query turns the plus sign of 1e+3 into a space.
    text = text.replace("−", "-").replace("e ", "e+").replace("E ", "e+")
    rows = [] if text.lower() == "none" else [row.split(",") for row in text.split(";") if row]
    return Points.from_rows(rows, **names)


def with_settings(scene: Scene, query: dict[str, str]) -> Scene:
    """Return the scene with every setting that the query spells out."""
    scene = scene.set(**{name: query[name] for name in named(Model, View) if name in query})
    return with_upper_bound(scene, query["C"]) if "C" in query else scene


def with_upper_bound(scene: Scene, C: Any) -> Scene:
    """Set c by giving C = c/n, as scikit-learn does."""
    return scene.set(c=Number(1.0, 1e-9, 1e8).parse("C", C) * max(len(scene.points), 1))


def read_link(query: dict[str, str]) -> Scene:
    """Return the scene of a parsed query. Its page's options are the page's to read."""
    scene = with_settings(Scene.opening(), query)
    points = _points(query)
    if points is None:
        scene = with_settings(scene.set(**EXAMPLES[scene.example].settings), query)
        points = scene.with_example().points
    return with_settings(replace(scene, points=points).fitted(), query)
