"""Turns the arguments of `show` into a workspace. The settings are those of a link."""

import difflib
import math
import secrets
from dataclasses import replace
from typing import Any

from svm_engine import KERNELS, Kernel

from ...common import quote
from ...data import MOST_KEPT_CLASSES, Table, class_counts
from ...page import HOME, Page
from ...page.attachments import attach
from ...scene import Points, Workspace
from ...scene.link import BRINGING_POINTS, NAMES, spelled_out, with_upper_bound
from ...scene.upload import Upload
from ...service.answer import OPENING
from ...your_data.prepared import CHOSEN, Prepared, Unusable, prepared
from .given import Given
from .pages import page_named

DATA = "data"
TABLE_NAME = "X and y"
# This step has every class's region, and all the controls. Its text is about other points.
MANY_CLASSES = {"step": "penguins", "hide": ("steps", "navigation")}


def opened(
    given: Given | None, name: str | None, settings: dict[str, Any]
) -> tuple[Workspace, dict[str, Table]]:
    """Return the first workspace, and any table that it needs, by its key."""
    if name is None:
        name, settings = _fitting_page(given, settings)
    page = page_named(str(name))
    query = _query(page, settings, given is not None)
    if given is None:
        return page.open_link(OPENING, query), {}
    if given.is_drawable and len(given.features) == 2 and name != DATA:
        return _on_points(page, given.points(given.features), query), {}

    table = given.table()
    upload, ready = _uploaded(given, table)
    # On many features γ belongs to the table, and has a range of its own.
    gamma = query.pop("gamma", None) if name == DATA and ready.study.has_many_features else None
    points = given.points(ready.pair) if given.is_drawable and name != DATA else ready.points
    workspace = _on_points(page, points, query)
    scene, own = (replace(s, upload=upload) for s in (workspace.scene, workspace.own))
    workspace = replace(workspace, scene=scene, own=own)
    if gamma is not None:
        workspace = page.apply(workspace, "assign", {"name": "gamma", "value": gamma})
    if name == DATA and "C" in query:  # Here n counts other rows than on the other pages.
        c = with_upper_bound(scene, query["C"]).c / len(points) * ready.study.training
        workspace = workspace.edited(workspace.scene.set(c=c))
    return workspace, {upload.key: table}


def _fitting_page(given: Given | None, settings: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """Choose the page that shows all of the data truthfully."""
    if "step" in settings:
        raise ValueError('A step belongs to a lesson, so give its page too, as in page="margin".')
    if given is None:
        return HOME, settings
    if len(given.features) > 2 or not given.is_drawable:
        return DATA, settings
    if len(given.classes) == 2:
        return HOME, settings
    if _is_hard(settings):  # that lesson has no hard margin
        return DATA, settings
    return "multiclass", MANY_CLASSES | settings


def _is_hard(settings: dict[str, Any]) -> bool:
    return settings.get("margin") == "hard" or any(map(_is_infinite, settings.values()))


def _is_infinite(value: Any) -> bool:
    return isinstance(value, float) and value == math.inf


def _query(page: Page, settings: dict[str, Any], has_points: bool) -> dict[str, Any]:
    """Check the settings' names. Their values are checked as a link's are."""
    known = page.link_names - {"v", "on", "points", "packed", *NAMES["axes"], *NAMES["classes"]}
    for name in settings:
        if name not in known:
            close = difflib.get_close_matches(name, known, 1)
            hint = f"Did you mean {close[0]}?" if close else f"It has {', '.join(sorted(known))}."
            raise ValueError(f"The page {page.name} has no setting called {quote(name)}. {hint}")
        if has_points and name in BRINGING_POINTS:
            raise ValueError(f"{name} is for the built-in examples, so it cannot go with X and y.")
    if {"c", "C"} <= settings.keys():
        raise ValueError("Give either c or C = c/n, not both.")
    query = dict(settings)
    for name in ("c", "C"):
        if _is_infinite(query.get(name)):
            del query[name]
            query["margin"] = "hard"
    if isinstance(kernel := query.get("kernel"), Kernel):
        parameters = {name: getattr(kernel, name) for name in kernel.parameters}
        kind = KERNELS.get(getattr(kernel, "name", ""))
        if not kind or kind(**parameters) != kernel:
            raise ValueError(
                "The pages have the linear and RBF kernels, and polynomial ones with coef0 = 1."
            )
        query |= {"kernel": kernel.name} | parameters
    return query


def _on_points(page: Page, points: Points, query: dict[str, Any]) -> Workspace:
    workspace = page.open_link(OPENING, query | spelled_out(points))
    if points.origin != "upload":
        return workspace
    scene, own = (
        replace(s, points=replace(s.points, origin="upload"))
        for s in (workspace.scene, workspace.own)
    )
    return replace(workspace, scene=scene, own=own)


def _uploaded(given: Given, table: Table) -> tuple[Upload, Prepared]:
    """Hand the table to the Data page, with no guesses: the SVM gets X and y just as they are."""
    choices: dict[str, Any] = {
        "label": given.label,
        "ids": [],
        "standardise": False,
        "held_out": False,
    }
    names = list(class_counts(table, given.label))
    if 2 < len(names) <= MOST_KEPT_CLASSES:
        choices |= {"classes": names}
    elif len(names) == 2:
        choices |= {"negative": names[0], "positive": names[1]}
    else:  # There are too many pairs, and this way no row is left out.
        choices |= {"positive": names[0], "negative": None}
    upload = Upload(secrets.token_hex(22), TABLE_NAME, table.nbytes, choices=choices)
    attach(upload.key, table)
    ready = prepared(upload)
    if isinstance(ready, Prepared) and ready.choices.features != given.features:
        upload = replace(upload, choices=choices | {"mode": CHOSEN, "features": [*given.features]})
        ready = prepared(upload)
    if isinstance(ready, Unusable):
        raise ValueError(ready.cause)
    return upload, ready
