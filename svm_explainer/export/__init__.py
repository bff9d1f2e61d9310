"""The files that every page offers."""

from collections.abc import Callable

from ..page import Download, State
from ..scene import SceneError
from ..scene.document import write_file
from .script import script
from .spreadsheet import spreadsheet
from .standalone import standalone


def csv_file(name: str, text: str) -> Download:
    # The byte order mark is what makes Excel read the names as UTF-8.
    return Download(name, text.encode("utf-8-sig"))


def script_file(code: str) -> Download:
    return Download("svm_fit.py", code.encode())


FILES: dict[str, Callable[[State], Download]] = {
    "scene": lambda state: Download("svm-scene.json", write_file(state.workspace.scene)),
    "html": lambda state: Download("svm.html", standalone(state).encode()),
    "csv": lambda state: csv_file("svm-points.csv", spreadsheet(state)),
    "script": lambda state: script_file(script(state)),
}
SHOWING_THE_FIT = ("html", "csv", "script")


def exported(state: State, name: str) -> Download:
    """Return one of the common files, or one of the page's own, for what is shown."""
    if name in SHOWING_THE_FIT and not state.scene.gives_answers:
        raise SceneError("The link that you opened hides the answer, so this cannot be exported.")
    own = state.page.downloads.get(name)
    return own(state) if own else FILES[name](state)
