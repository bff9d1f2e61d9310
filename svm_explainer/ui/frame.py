"""What surrounds every view: messages, the open panel, and the keys that work everywhere."""

from typing import Any

from ..figures.plane import plane
from ..figures.theme import CSS_COLOURS
from ..live import Element, choose, edit, el, keys, play, slide, variable
from ..live.elements import REDO, UNDO
from ..page import State
from .controls import button
from .layout import stage
from .narration import commentary
from .panels import open_panel

OFFLINE = "The connection is down. Your edits are kept, and will be solved when it returns."


def _keys(state: State) -> dict[str, Any]:
    main = state.page.main_slider(state.scene)
    lower, higher = slide(main, by=-1), slide(main, by=1)
    bindings = {
        "[": slide("c", by=-1),
        "]": slide("c", by=1),
        "ArrowLeft": lower,
        "ArrowRight": higher,
        " ": play(main),
        "x": edit("cycle", name="tool", values=["positive", "negative"]),
        "r": edit("cycle", name="answer", values=["shown", "hidden"]),
        "p": edit("cycle", name="present", values=[False, True]),
        "?": edit("cycle", name="panel", values=["keys", "none"]),
        "+": edit("zoom", factor=1.5),
        "-": edit("zoom", factor=1 / 1.5),
        "0": edit("fit"),
        "Control+z": UNDO,
        "Control+y": REDO,
        "Control+Shift+z": REDO,
        "Escape": edit(
            "set", **{"present": False} if state.scene.panel == "none" else {"panel": "none"}
        ),
    }
    if state.page.steps:
        bindings |= {"PageDown": edit("step", by=1), "PageUp": edit("step", by=-1)}
    elif state.scene.present:  # so that a clicker has something to do
        bindings |= {"PageDown": slide(main, by=2), "PageUp": slide(main, by=-2)}
    return keys(bindings | state.page.keys)


def _messages(state: State) -> Element:
    trouble = variable("trouble")
    message = choose(
        variable("offline") == 1, OFFLINE, choose(trouble != -1, trouble, state.notice)
    )
    return el("div.notices", el("p.notice", message, hidden=message == ""), role="alert")


def dress(state: State, view: Element) -> dict[str, Any]:
    """Return the view as the browser takes it."""
    scene = state.scene
    working = (variable("busy") == 1) | (state.waiting > 0)
    return {
        "view": el(
            "div.svm",
            el("div.progress", hidden=~working),
            view,
            open_panel(state),
            _messages(state),
            button("Leave", on=edit("set", present=False), kind="leave") if scene.present else None,
            style=CSS_COLOURS,
            data_page=state.page.name,
            data_answer=scene.answer,
            data_tool=scene.tool,
            # Screen readers wait for the end of a gesture before they read the new summary.
            aria_busy=choose(variable("unanswered") > 0, "true", "false"),
            data_waiting=state.waiting,
        ),
        "waiting": state.waiting,
        "keys": _keys(state),
        "flags": {"present": scene.present, "bare": scene.present or "navigation" in scene.hide},
    }


def apology(state: State, cause: str) -> Element:
    """Stand in for a view that could not be drawn, with the tools to get out of there."""
    advice = "Nothing is lost: undo, or change the points or the settings."
    standardise = el("span.inline", button("Standardise", on=edit("standardise"), kind="chip"))
    words = commentary(cause, advice, " ", standardise)
    return stage(state, plane(state.scene, None), [], words, data_failed="")
