"""One HTML file of what is shown, whose sliders work with no Python and no network.

It holds the live component's own modules, plotly.js, and one view with the whole path.
"""

import json
import math
from dataclasses import replace
from typing import Any

from ..figures.multipliers import multipliers
from ..figures.optimum import optimum
from ..figures.plane import answer, plane
from ..figures.theme import CSS_COLOURS
from ..live import Element, el, keys
from ..live.assets import import_map, plotly_script
from ..live.wire import encode
from ..page import State
from ..scene import Scene, SceneError
from ..ui.keys import slider_keys
from ..ui.layout import card, stage
from ..ui.narration import narration
from ..ui.slider import c_slider
from ..ui.style import embedded_style_sheet
from .offline import offline, with_stops
from .stops import slider_needing_python, views_at_stops

ENTRY = "export/js/standalone.js"
SLIDING = ("slide", "play")  # the actions of those keys that still work
EXPORTED_ENTRIES = 3_000_000  # about 60 MB of file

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


def fit_view(state: State) -> Element:
    """The plane and the multipliers, for a page that has no exported view of its own."""
    scene, best = state.scene, optimum(state, entries=EXPORTED_ENTRIES)
    if best.path is None and not scene.hard:
        cause = "The path over c is too large for one file: use fewer points or a smaller γ."
        raise SceneError(cause if len(scene.points) else "There are no points to show yet.")
    traces = answer(scene, best)
    figure = plane(scene, best.fit, traces, description="The points and the classifier.")
    chart = card("Lagrange multipliers α", multipliers(scene, best.fit))
    invitation = None if scene.hard else "Drag c and watch the support vectors change."
    return stage(
        state,
        figure,
        [chart],
        c_slider(scene, best, editable=False, playable=True),
        narration(state, best, invitation),
    )


def _opened_up(scene: Scene) -> Scene:
    hide = {"charts"} & set(scene.hide)
    return scene.set(answer="shown", hide=[*hide], lock=(), cursor=None, selected=None)


def offline_message(state: State) -> dict[str, Any]:
    """Return the view, and the others that a slider with stops puts in its place."""
    scene = _opened_up(state.scene)
    workspace = replace(state.workspace, scene=_opened_up(state.workspace.scene))
    state = replace(state, workspace=workspace, scene=scene, before=scene, patience=math.inf)
    draw = state.page.exported_view or fit_view
    view, stops = draw(state), None

    def finished(view: Element) -> Element:
        return el("div.svm", offline(view), style=CSS_COLOURS)

    slider = slider_needing_python(view)
    if slider and (views := views_at_stops(state, view, slider, draw)):
        name, values = slider["name"], list(views)
        view = with_stops(view, name, values)
        others = [finished(with_stops(other, name, values)) for other in views.values()]
        stops = {"slider": name, "values": values, "views": others}
    sliding = {k: action for k, action in state.page.keys(state).items() if action["do"] in SLIDING}
    return {
        "view": finished(view),
        "stops": stops,
        "keys": keys(sliding or slider_keys("c")),
        "flags": {"present": scene.present},
    }


def standalone(state: State) -> str:
    message = offline_message(state)
    return TEMPLATE.format(
        style=embedded_style_sheet(),
        plotly=plotly_script().decode(),
        view=encode(message).decode().replace("<", "\\u003c"),  # so no name can end the script
        modules=json.dumps(import_map(ENTRY)),
        entry=ENTRY,
    )
