"""The keys that work on every page."""

from ..live import Action, edit, play, slide
from ..live.elements import REDO, UNDO
from ..scene import Scene


def slider_keys(name: str) -> dict[str, Action]:
    return {"ArrowLeft": slide(name, by=-1), "ArrowRight": slide(name, by=1), " ": play(name)}


def common_keys(scene: Scene) -> dict[str, Action]:
    keys = slider_keys("c") | {
        "[": slide("c", by=-1),
        "]": slide("c", by=1),
        "x": edit("cycle", name="tool", values=["positive", "negative"]),
        "r": edit("cycle", name="answer", values=["shown", "hidden"]),
        "p": edit("cycle", name="present", values=[False, True]),
        "?": edit("cycle", name="panel", values=["help", "none"]),
        "+": edit("zoom", factor=1.5),
        "-": edit("zoom", factor=1 / 1.5),
        "0": edit("fit"),
        "Control+z": UNDO,
        "Control+y": REDO,
        "Control+Shift+z": REDO,
        "Escape": edit("set", present=False)
        if scene.panel == "none"
        else edit("set", panel="none"),
    }
    if scene.present:  # so that a clicker has something to do
        keys |= {"PageDown": slide("c", by=2), "PageUp": slide("c", by=-2)}
    return keys
