"""Editing the plane's points by keyboard: the keys, and the cursor that they move."""

from ..live import Action, edit, keys
from ..scene import Scene
from .chart import Trace, glow, markers
from .theme import colour

_ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowDown": (0, -1), "ArrowUp": (0, 1)}
KEYBOARD = (
    {key: edit("nudge", by=by) for key, by in _ARROWS.items()}
    | {f"Shift+{key}": edit("nudge", by=[4 * x, 4 * y]) for key, (x, y) in _ARROWS.items()}
    | {"Enter": edit("add"), "Delete": edit("delete"), "Backspace": edit("delete")}
    | {"n": edit("select", by=1), "Shift+n": edit("select", by=-1), "f": edit("flip")}
)


def plane_keys(scene: Scene) -> Action:
    """Esc first puts the cursor away. Only the next one closes a panel, or ends present mode."""
    let_go = {"Escape": edit("set", selected=None, cursor=None)} if scene.cursor else {}
    return keys(KEYBOARD | let_go)


def keyboard_marks(scene: Scene) -> list[Trace]:
    if scene.cursor is None:
        return []
    x, y = ([value] for value in scene.cursor)
    cross = markers(
        (x, y), colour("ink"), 22, symbol="cross-thin", edge=colour("ink"), edge_width=1.5
    )
    return [(cross if scene.selected is None else glow((x, y))) | {"meta": "keyboard"}]
