"""A scene as JSON: the scene file, and what the browser tab keeps. See docs/formats.md."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import orjson

from ..common import quote
from .fields import Choice, SceneError, Text
from .model import Model
from .points import LABELS, Points
from .scene import SETTINGS, Scene, named
from .upload import Upload
from .view import View

FORMAT = "svm-explainer-scene"
FILE_VERSION = 1
MAX_FILE_BYTES = 2_000_000  # several times the largest scene, however it is indented


def check_version(version: Any, newest: int) -> None:
    if str(version) not in map(str, range(1, newest + 1)):
        raise SceneError(
            f"It has format version {quote(version)}, and this release reads none above {newest}."
        )


def to_document(
    scene: Scene, settings: Iterable[str] = SETTINGS, points: bool = True
) -> dict[str, Any]:
    document = {
        "format": FORMAT,
        "version": FILE_VERSION,
        "page": scene.page,
        "settings": scene.values(*settings),
        "options": scene.options,
        "axes": scene.points.axes,
        "classes": scene.points.listed_names,
        "origin": scene.points.origin,
    }
    if scene.upload:
        document["upload"] = vars(scene.upload)
    return document | {"points": scene.points.rows.tolist()} if points else document


def checked_names(what: str, raw: Any) -> tuple[str, ...]:
    """Return the names of the "axes" or of the "classes"."""
    most, wanted = (len(LABELS), "two to five") if what == "classes" else (2, "two")
    if not isinstance(raw, list | tuple) or not 2 <= len(raw) <= most:
        raise SceneError(f"{what} must be {wanted} names.")
    return tuple(Text().parse(what, name) for name in raw)


def _mapping(what: str, raw: Any) -> dict[str, Any]:
    if not isinstance(raw, dict):
        raise SceneError(f"{what} must be a JSON object.")
    return raw


def from_document(document: Any, points: Points | None = None) -> Scene:
    """Return a document's scene. `points` stand in if it was written without its own."""
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise SceneError(f"It is not a scene: its “format” is not “{FORMAT}”.")
    check_version(document.get("version"), FILE_VERSION)
    names = {k: checked_names(k, document[k]) for k in ("axes", "classes") if k in document}
    origin = Choice(("drawn", "example", "upload")).parse("origin", document.get("origin", "drawn"))
    options = _mapping("options", document.get("options", {}))
    settings = _mapping("settings", document.get("settings", {}))
    for name in settings.keys() - SETTINGS.keys():
        raise SceneError(f"There is no setting called {quote(name)}.")
    if points is None or "points" in document:
        points = Points.from_rows(document.get("points", "missing"), origin=origin, **names)
    scene = Scene(
        points,
        upload=Upload.from_json(document["upload"]) if document.get("upload") else None,
        page=Text().parse("page", document.get("page", Scene.page)),
        options={page: _mapping("options", values) for page, values in options.items()},
    ).set(**settings)
    return scene if "window" in settings else scene.fitted()


def _without_private(scene: Scene) -> Scene:
    """An upload, and an option whose name starts with an underscore, stay in the browser."""
    options = {
        page: {name: value for name, value in values.items() if not name.startswith("_")}
        for page, values in scene.options.items()
    }
    return replace(scene, upload=None, options=options)


def write_file(scene: Scene) -> bytes:
    document = to_document(_without_private(scene), named(Model, View))
    return orjson.dumps(document, option=orjson.OPT_INDENT_2)


def _from_file(document: Any) -> Scene:
    scene = _without_private(from_document(document))
    # Someone may have edited the file's points, and then a link has to spell them out.
    if scene.points.origin == "example" and scene.with_example().points != scene.points:
        return replace(scene, points=replace(scene.points, origin="drawn"))
    return scene


def read_file(text: str) -> tuple[Scene, Scene | None]:
    """Return a file's scene and, if it was saved with one, the user's own scene beside it."""
    try:
        if len(text) > MAX_FILE_BYTES:
            raise SceneError("It is larger than 2 MB, which no scene is.")
        document = orjson.loads(text)
        scene = _from_file(document)
        return scene, _from_file(document["aside"]) if document.get("aside") else None
    except orjson.JSONDecodeError as error:
        raise SceneError(f"That scene file is not valid JSON (line {error.lineno}).") from error
    except SceneError as error:
        raise SceneError(f"That scene file could not be opened. {error}") from error
