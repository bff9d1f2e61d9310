"""The files that every page offers."""

from collections.abc import Callable

from ..page import Download
from ..scene import Scene
from ..scene.document import write_file
from .script import script
from .spreadsheet import spreadsheet
from .standalone import standalone

DOWNLOADS: dict[str, Callable[[Scene], Download]] = {
    "scene": lambda scene: Download("svm-scene.json", write_file(scene)),
    "html": lambda scene: Download("svm.html", standalone(scene).encode()),
    # The byte order mark is what makes Excel read the names as UTF-8.
    "csv": lambda scene: Download("svm-points.csv", spreadsheet(scene).encode("utf-8-sig")),
    "script": lambda scene: Download("svm_fit.py", script(scene).encode()),
}
