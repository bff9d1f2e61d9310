"""How the page takes a file and an edit, and which points it shows."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from svm_engine import Problem

from ..data import MOST_KEPT_CLASSES, DataError, Table
from ..data.limits import check_bytes
from ..export import FILES, csv_file, script_file
from ..export.standalone import fit_view as common_view
from ..live import Element
from ..page import Download, Page, State
from ..page.attachments import content_of
from ..scene import Scene, SceneError, Workspace
from ..scene.document import FORMAT
from ..scene.fields import Choice, Integer, Number
from ..scene.upload import LONGEST_FILE_NAME, Upload
from . import downloads
from .form import shares_points
from .learner import Learner
from .many_classes import chosen_pair
from .overruling import overrule, with_upload
from .prepared import Prepared, named_points, prepared, table_of
from .view import fit_view, view

BYTES_PER_POINT = 200  # A file weighs on the server about as much as a scene of this many points.


def _ready(scene: Scene) -> Prepared | None:
    ready = prepared(scene.upload) if scene.upload else None
    return ready if isinstance(ready, Prepared) else None


def _shown(scene: Scene) -> Scene:
    """With a table, the page shows its training rows, whatever the other pages now have."""
    if not ((upload := scene.upload) and (ready := _ready(scene))):
        return scene
    study, scene = ready.study, replace(scene, selected=None, cursor=None)
    gamma = (upload.gamma or study.usual_gamma) if study.has_many_features else scene.gamma
    if study.multiclass:  # The scene has the rows of one SVM, for when that is shown on its own.
        study = study.of_pair(chosen_pair(scene, study) or 0)
    names = ready.points.axes, study.classes
    if study.has_many_features:  # Only the labels of these points are used.
        points = named_points(np.zeros((study.training, 2)), study.y[: study.training], *names)
        return replace(scene, points=points, gamma=gamma)
    every = named_points(study.X, study.y, *names)
    if ready.study.multiclass or len(every) != len(ready.points) or not shares_points(scene, ready):
        scene = replace(scene, points=every).fitted()
    return replace(scene, points=every.kept(np.arange(len(every)) < study.training))


def _problem(scene: Scene) -> Problem:
    if not (ready := _ready(scene)):
        return scene.problem
    parts = Learner.of(scene).parts(ready.study, scene.problem.c)
    return parts[chosen_pair(scene, ready.study) or 0].problem


def _predictions(state: State) -> Download:
    if not (state.scene.upload and (ready := _ready(state.scene))):
        return FILES["csv"](state)
    table = table_of(state.scene.upload)
    assert isinstance(table, Table)
    return csv_file("svm-predictions.csv", downloads.predictions(state, table, ready))


def _script(state: State) -> Download:
    ready = _ready(state.scene)
    return script_file(downloads.script(state, ready)) if ready else FILES["script"](state)


def _exported_view(state: State) -> Element:
    ready = _ready(state.scene)
    return fit_view(state, ready) if ready else common_view(state)


@dataclass(frozen=True)
class DataPage(Page):
    def weight(self, workspace: Workspace, edit: dict[str, Any]) -> int:
        upload = workspace.scene.upload
        size = Integer(0).parse("size", edit.get("size", 0))
        return max(size, upload.size if upload else 0) // BYTES_PER_POINT

    def apply(self, workspace: Workspace, operation: str, arguments: dict[str, Any]) -> Workspace:
        try:
            if operation == "read_file":
                return self.read_file(workspace, **arguments)
            return super().apply(workspace, operation, arguments)
        except DataError as error:
            raise SceneError(f"{error} Everything is as it was.") from error

    def read_file(self, workspace: Workspace, file: str, name: str, size: int) -> Workspace:
        check_bytes(size)
        content = content_of(file)
        if FORMAT.encode() in content[:200]:
            return self.open_file(workspace, content.decode("utf-8-sig", "replace"))
        upload = Upload(file, name[:LONGEST_FILE_NAME], len(content))
        workspace = self.arrive(workspace)  # A table is the user's own, whatever was on the screen.
        return workspace.edited(with_upload(workspace.scene.set(showing="picture", svm=0), upload))

    def edited(self, scene: Scene, operation: str, arguments: dict[str, Any]) -> Scene:
        """A link's locks are on its own scene. They do not keep anyone from their own data."""
        upload, ready = scene.upload, _ready(scene)
        if operation == "overrule":
            after = overrule(scene, **arguments)
            now = _ready(after)
            same_classes = ready and now and ready.study.classes == now.study.classes
            return after if same_classes else after.set(svm=0)
        if operation == "close_file":
            return replace(scene, upload=None)
        if upload and operation == "use_table":
            return with_upload(scene, upload)
        if ready and operation == "standardise":
            return overrule(scene, "standardise", True)
        if upload and ready and ready.study.has_many_features and arguments.get("name") == "gamma":
            gamma = Number(1.0, 1e-100, 1e100).parse("γ", arguments["value"])
            return replace(scene, upload=replace(upload, gamma=gamma))
        return super().edited(scene, operation, arguments)


PAGE = DataPage(
    "data",
    "Your data",
    view,
    options={
        "showing": Choice(("picture", "table")),
        "svm": Integer(0, 0, math.comb(MOST_KEPT_CLASSES, 2)),  # counted from 1; 0 shows them all
    },
    shown=_shown,
    problem=_problem,
    exported_view=_exported_view,
    downloads={"csv": _predictions, "script": _script},
)
