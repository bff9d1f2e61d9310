"""The panel that explains the picture, and lists the gestures and keys."""

from ..live import Element, el, markup
from ..page import State
from ..writing.markdown import to_html

PICTURE = """
A **support vector machine** separates the [blue circles](positive) from the
[orange squares](negative). Point at an underlined word to light it in the picture.

- The solid line is the **boundary**, where the score $f(x)$ is 0. The arrow shows the direction of
  the **weight vector** $w$.
- The dashed lines, where $f(x)$ is $+1$ and $-1$, are the edges of the **margin**.
- The **support vectors** hold the boundary in place. Those on an edge wear a ring, and those inside
  the margin or on the wrong side a grey disc. A red stroke shows a point's **slack**.
- Each bar is one point's **Lagrange multiplier** $\\alpha$. Only support vectors have one.
- The [purple](primal) curve is the objective of the **primal problem**, and the [green](dual) one
  that of the **dual problem**. Where they meet, the answer is proved to be the best.
- Green ticks on the slider mark each $c$ at which the support vectors change.
"""
SHORTCUTS = {
    "Click or tap": "add a point; drag one to move it",
    "Shift+click": "add a point of the other class",
    "Right-click": "erase a point",
    "← →  or  [ ]": "lower or raise c",
    "Space": "play or pause",
    "X": "switch class",
    "Ctrl+Z, Ctrl+Y": "undo, redo",
    "R": "hide or reveal the answer",
    "P, Esc": "start or leave present mode",
    "PageDown, PageUp": "next or previous step of the course",
    "+ − 0, Ctrl+wheel": "zoom in, zoom out, fit; zoom at the pointer",
}
WITH_MANY_CLASSES = {
    "Shift+click": "add a point of the first class, or of the second if the first is chosen",
    "X": "go on to the next class",
    "1 to 5": "choose the class that a click or Enter adds",
}
ON_THE_PLANE = {
    "Arrows": "move the cursor or the selected point",
    "Enter": "add a point at the cursor",
    "N, Shift+N": "select the next or previous point",
    "F": "flip the selected point",
    "Delete": "delete it",
    "Tab": "go on to a lesson’s handles; arrows and N work there too",
}
ABOUT_CLASSES = ("Shift+click", "X", "F")
CLASSES_ARE_KEPT = (
    "This step ignores the classes, and your points keep theirs. "
    "On other pages, a point that you add here has the class {name}."
)


def _listing(meanings: dict[str, str]) -> Element:
    pairs = ((el("dt", keys), el("dd", meaning)) for keys, meaning in meanings.items())
    return el("dl", *(part for pair in pairs for part in pair))


def about_classes(state: State) -> list[Element]:
    if not state.page.ignores_classes(state.scene):
        return []
    return [el("p", CLASSES_ARE_KEPT.format(name=state.scene.points.classes[1]))]


def help_panel(state: State) -> list[Element]:
    picture = markup("div.prose", to_html(PICTURE))
    shortcuts = SHORTCUTS | (WITH_MANY_CLASSES if state.page.many_classes else {})
    on_the_plane = ON_THE_PLANE
    if state.page.ignores_classes(state.scene):
        picture = el("p", state.page.legend)
        shortcuts, on_the_plane = (
            {keys: meaning for keys, meaning in listed.items() if keys not in ABOUT_CLASSES}
            for listed in (shortcuts, on_the_plane)
        )
    return [
        picture,
        *about_classes(state),
        el("h3", "Gestures and keys"),
        _listing(shortcuts),
        el("h3", "With the plane in focus"),
        _listing(on_the_plane),
    ]
