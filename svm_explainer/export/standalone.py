"""One HTML file in which the c slider still works, with no Python and no network.

It holds the live component's own modules, plotly.js, and one view with the whole path.
"""

import json
import math
from typing import Any

from ..figures.multipliers import multipliers
from ..figures.optimum import optimum
from ..figures.plane import answer, plane
from ..figures.theme import CSS_COLOURS
from ..live import Element, el, keys, play, slide
from ..live.assets import import_map, plotly_script
from ..live.wire import encode
from ..page import Page, State
from ..scene import Scene, SceneError
from ..ui.layout import card, stage
from ..ui.narration import narration
from ..ui.slider import c_slider
from ..ui.style import style_sheet

ENTRY = "export/js/standalone.js"
PATH_ENTRIES = 3_000_000  # about 60 MB of file

TEMPLATE = """<!doctype html>
<html lang="en" class="svm-standalone">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>SVM Explainer</title>
<link rel="icon" href="data:,">
<style>{style}</style>
<body>
<script>{plotly}</script>
<script type="application/json" id="view">{view}</script>
<script type="importmap">{modules}</script>
<script type="module">import "{entry}";</script>
</body>
</html>
"""


def _view(state: State) -> Element:
    scene, best = state.scene, optimum(state, entries=PATH_ENTRIES)
    if best.path is None and not scene.hard:
        cause = "The path over c is too large for one file: use fewer points or a smaller γ."
        raise SceneError(cause if len(scene.points) else "There are no points to show yet.")
    traces = answer(scene, best)
    still: dict[str, Any] = {"stroke": None, "grips": None, "zoom": None, "keyboard": None}
    figure = plane(scene, best.fit, traces, description="The points and the classifier.", **still)
    chart = card("Multipliers α", multipliers(scene, best.fit))
    words = narration(state, best, "Drag c and watch the support vectors change.")
    return stage(state, figure, [chart], c_slider(scene, best, editable=False), words, bars=[])


def standalone(scene: Scene) -> str:
    hide = ["points", *({"charts"} & set(scene.hide))]
    scene = scene.set(answer="shown", hide=hide, lock=(), cursor=None, selected=None)
    state = State(Page("standalone", "", _view), scene, scene, patience=math.inf)
    bindings = {"ArrowLeft": slide("c", by=-1), "ArrowRight": slide("c", by=1), " ": play("c")}
    message = {
        "view": el("main.svm", _view(state), style=CSS_COLOURS),
        "keys": keys(bindings),
        "flags": {"present": scene.present},
    }
    return TEMPLATE.format(
        style=style_sheet(),
        plotly=plotly_script().decode(),
        view=encode(message).decode().replace("<", "\\u003c"),  # so no name can end the script
        modules=json.dumps(import_map(ENTRY)),
        entry=ENTRY,
    )
