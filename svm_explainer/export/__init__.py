"""The files that every page offers."""

from collections.abc import Callable

from ..page import Download, State
from ..scene import SceneError
from ..scene.document import write_file
from .script import script
from .spreadsheet import spreadsheet
from .standalone import standalone

FILES: dict[str, Callable[[State], Download]] = {
    "scene": lambda state: Download("svm-scene.json", write_file(state.workspace.scene)),
    "html": lambda state: Download("svm.html", standalone(state).encode()),
    # The byte order mark is what makes Excel read the names as UTF-8.
    "csv": lambda state: Download("svm-points.csv", spreadsheet(state).encode("utf-8-sig")),
    "script": lambda state: Download("svm_fit.py", script(state).encode()),
}
SHOWING_THE_FIT = ("html", "csv", "script")


def exported(state: State, name: str) -> Download:
    """Return one of the common files, or one of the page's own, for what is shown."""
    if name in SHOWING_THE_FIT and not state.scene.gives_answers:
        raise SceneError("The link that you opened hides the answer, so this cannot be exported.")
    own = state.page.downloads.get(name)
    return own(state.scene) if own else FILES[name](state)
