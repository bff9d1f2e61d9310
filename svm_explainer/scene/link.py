"""A scene as the query of a link. See docs/formats.md."""

import base64
import zlib
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

from .document import VERSION, check_version, name_pair
from .examples import EXAMPLES
from .fields import Field, SceneError, to_text
from .points import Points
from .scene import SETTINGS, Scene, named

MAX_LINK_LENGTH = 16_000  # holds 500 points at full precision, and about 1,700 clicked ones
MAX_UNPACKED_BYTES = 400_000  # more than the 5,000 points of the largest scene take
READABLE_LENGTH = 300  # shorter lists of points stay as text that a teacher can edit
ALWAYS_WRITTEN = ("kernel", "margin", "bias", "c")  # so a link outlives a change of defaults
GENERATOR = ("example", "n", "noise", "seed")
NAMES = {"axes": ("x1", "x2"), "classes": ("negative", "positive")}


def _spelled_out(points: Points) -> dict[str, str]:
    text = ";".join(to_text(tuple(row)) for row in points.rows.tolist())
    if len(text) <= READABLE_LENGTH:
        query = {"points": text or "none"}
    else:
        packed = base64.urlsafe_b64encode(zlib.compress(text.encode()))
        query = {"packed": packed.decode().rstrip("=")}
    for kind, keys in NAMES.items():
        if getattr(points, kind) != getattr(Points, kind):
            query |= zip(keys, getattr(points, kind), strict=True)
    return query


def write_link(scene: Scene, options: dict[str, Field]) -> tuple[str, bool]:
    """Return the query for a scene, and whether it holds the points."""
    is_example = scene.points.origin == "example"
    forced = (*ALWAYS_WRITTEN, *(GENERATOR if is_example else ()))
    if is_example:
        forced += tuple(EXAMPLES[scene.example].settings)
    kinds = {name: SETTINGS[name] for name in named("model", "view")} | options
    values = {k: scene[k] for k, kind in kinds.items() if k in forced or scene[k] != kind.default}
    values.pop("window", None)
    full = {"v": VERSION} | {name: to_text(value) for name, value in values.items()}
    # Lists among a page's options grow with the points and can betray them, so they go first.
    bare = {k: v for k, v in full.items() if not (k in options and isinstance(values[k], tuple))}
    if scene.points.origin != "upload":
        points = {} if is_example else _spelled_out(scene.points)
        if scene.window != scene.fitted().window:
            points["window"] = to_text(scene.window)
        for settings in (full, bare):
            if len(link := urlencode(settings | points, safe=",")) <= MAX_LINK_LENGTH:
                return link, True
    return urlencode(bare | {"points": "kept"}, safe=","), False


def parse_query(link: str) -> dict[str, str]:
    if len(link) > MAX_LINK_LENGTH + 100:  # Streamlit's embed parameters come on top
        raise SceneError(f"It is longer than {MAX_LINK_LENGTH:,} characters.")
    query = dict(parse_qsl(link.removeprefix("?"), keep_blank_values=True))
    check_version(query.get("v", VERSION))
    return query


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
        kind: name_pair(kind, list(map(query.get, keys, getattr(Points, kind))))
        for kind, keys in NAMES.items()
    }
    rows = [] if text == "none" else [row.split(",") for row in text.split(";") if row]
    return Points.from_rows(rows, **names)


def read_link(query: dict[str, str]) -> Scene:
    """Return the scene of a parsed query. Its page's options are the page's to read."""
    settings = {name: query[name] for name in named("model", "view") if name in query}
    scene = Scene.opening().set(**settings)
    points = _points(query)
    if points is None:
        scene = scene.set(**EXAMPLES[scene.example].settings | settings)
        points = scene.with_example().points
    return replace(scene, points=points).fitted().set(**settings)
