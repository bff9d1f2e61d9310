"""A scene as JSON: the scene file, and what the browser tab keeps. See docs/formats.md."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import orjson

from ..common import quote
from .fields import Choice, SceneError, Text
from .points import Points
from .scene import SETTINGS, Scene, named

FORMAT = "svm-explainer-scene"
VERSION = 1
MAX_FILE_BYTES = 2_000_000  # several times the largest scene, however it is indented


def check_version(version: Any) -> None:
    if str(version) != str(VERSION):
        raise SceneError(
            f"It has format version {quote(version)}, and this release reads version {VERSION}."
        )


def to_document(scene: Scene, settings: Iterable[str] = SETTINGS) -> dict[str, Any]:
    points = scene.points
    return {
        "format": FORMAT,
        "version": VERSION,
        "page": scene.page,
        "settings": {name: getattr(scene, name) for name in settings},
        "options": scene.options,
        "axes": points.axes,
        "classes": points.classes,
        "origin": points.origin,
        "points": points.rows.tolist(),
        "aside": scene.aside and to_document(scene.aside, settings),
    }


def name_pair(what: str, raw: Any) -> tuple[str, str]:
    if not isinstance(raw, list | tuple) or len(raw) != 2:
        raise SceneError(f"{what} must be two names.")
    return Text().parse(what, raw[0]), Text().parse(what, raw[1])


def _mapping(what: str, raw: Any) -> dict[str, Any]:
    if not isinstance(raw, dict):
        raise SceneError(f"{what} must be a JSON object.")
    return raw


def from_document(document: Any) -> Scene:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise SceneError(f"It is not a scene: its “format” is not “{FORMAT}”.")
    check_version(document.get("version"))
    names = {key: name_pair(key, document[key]) for key in ("axes", "classes") if key in document}
    origin = Choice(("drawn", "example", "upload")).parse("origin", document.get("origin", "drawn"))
    options = _mapping("options", document.get("options", {}))
    settings = _mapping("settings", document.get("settings", {}))
    for name in settings.keys() - SETTINGS.keys():
        raise SceneError(f"There is no setting called {quote(name)}.")
    aside = document.get("aside")
    scene = Scene(
        Points.from_rows(document.get("points", "missing"), origin=origin, **names),
        page=Text().parse("page", document.get("page", Scene.page)),
        options={page: _mapping("options", values) for page, values in options.items()},
        aside=from_document(_mapping("aside", aside) | {"aside": None}) if aside else None,
    ).set(**settings)
    return scene if "window" in settings else scene.fitted()


def write_file(scene: Scene) -> bytes:
    return orjson.dumps(to_document(scene, named("model", "view")), option=orjson.OPT_INDENT_2)


def read_file(text: str) -> Scene:
    try:
        if len(text) > MAX_FILE_BYTES:
            raise SceneError("It is larger than 2 MB, which no scene is.")
        scene = from_document(orjson.loads(text))
    except orjson.JSONDecodeError as error:
        raise SceneError(f"That scene file is not valid JSON (line {error.lineno}).") from error
    except SceneError as error:
        raise SceneError(f"That scene file could not be opened. {error}") from error
    # Someone may have edited the file's points, and then a link has to spell them out.
    if scene.points.origin == "example" and scene.with_example().points != scene.points:
        return replace(scene, points=replace(scene.points, origin="drawn"))
    return scene
