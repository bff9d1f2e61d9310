"""What surrounds every view: the navigation, the open panel, messages, and the keys."""

from typing import Any

from ..figures.theme import CSS_COLOURS
from ..live import Element, choose, edit, el, keys, variable, without_kept
from ..page import State
from ..ui.controls import button
from ..ui.keys import common_keys
from ..ui.panels import open_panel
from ..ui.toolbar import reveal_button
from .navigation import navigation_bar
from .text import outline

OFFLINE = "The connection is down. Your edits are kept, and will be solved when it returns."


def _messages(state: State) -> Element:
    trouble = variable("trouble")
    message = choose(
        variable("offline") == 1, OFFLINE, choose(trouble != -1, trouble, state.notice)
    )
    return el("div.notices", el("p.notice", message, hidden=message == ""), role="alert")


def _work_note(state: State) -> Element:
    """Say what takes long. Screen readers hear how it ended, and not each second on the way."""
    note = el("p.work-note", state.work_note, hidden=not state.work_note, data_testid="work-note")
    return el("div.work-notes", note, role="status", aria_busy="true" if state.waiting else "false")


def framed(state: State, view: Element) -> dict[str, Any]:
    """Return the view as the browser takes it."""
    scene = state.scene
    working = (variable("busy") == 1) | (state.waiting > 0)
    bare = scene.present or "navigation" in scene.hide
    leave = button("Leave", on=edit("set", present=False), title="Esc")
    reveal = None if state.page.name in outline() else reveal_button(scene)  # a step has its own
    return {
        "view": el(
            "div.svm",
            el("div.progress", hidden=~working),
            None if bare else navigation_bar(state.address, state.page.name),
            without_kept(view) if state.left_out else view,
            _work_note(state),
            open_panel(state, view),
            _messages(state),
            el("div.corner", reveal, leave) if scene.present else None,
            style=CSS_COLOURS,
            data_page=state.page.name,
            data_answer="hidden" if scene.hides_answer else "shown",
            data_tool=scene.tool,
            # Screen readers wait for the end of a gesture before they read the new summary.
            aria_busy=choose(variable("unanswered") > 0, "true", "false"),
            data_waiting=state.waiting,
        ),
        "waiting": state.waiting,
        "keys": keys(common_keys(scene) | state.page.keys(state)),
        "flags": {"present": scene.present, "bare": bare},
    }
