"""The picture that a saved notebook shows where there is no kernel."""

import base64
import html
import logging

from ...page import State
from ...still import Evaluation, plots_in, resting_variables, still_figure
from .svg import drawing

log = logging.getLogger(__name__)
SIZE = (640, 440)  # pixels
# Without the kernel JupyterLab writes "model not found" where the widget was. This hides it.
NO_ERROR_ABOVE = (
    "<style>.jp-OutputArea-child:has(+ * .{name}) > .jupyter-widgets:not(:has(*))"
    " {{ display: none }}</style>"
)
CAPTION = "A saved picture from SVM Explainer. Run the cell to make it live."


def saved_picture(state: State, name: str) -> dict[str, str]:
    """Return an output with the page's main figure. The live widget hides the class `name`."""
    try:
        svg, description = _main_figure(state)
    except Exception:  # The live page says why, and must not be lost for want of a picture.
        log.debug("The page %s has no picture", state.page.name, exc_info=True)
        svg, description = "", ""
    if not svg:
        words = f"SVM Explainer: {state.page.title}. Run the cell to see this page."
        return {"text/html": f'<p class="{name}">{html.escape(words)}</p>', "text/plain": words}
    # Jupyter shows no SVG output in a notebook that is not trusted, but it does show this HTML.
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    image = f'<img src="{source}" alt="{html.escape(description)}">'
    page = f'<div class="{name}">{image}<p>{CAPTION}</p></div>' + NO_ERROR_ABOVE.format(name=name)
    return {"text/html": page, "image/svg+xml": svg, "text/plain": description}


def _main_figure(state: State) -> tuple[str, str]:
    view = state.page.view(state)
    plots, variables = plots_in(view), resting_variables(view)
    if not (plot := plots.get("plane") or next(iter(plots.values()), None)):
        return "", ""
    description = Evaluation(variables)(plot["attributes"]["aria-label"])
    return drawing(still_figure(plot, *SIZE, variables=variables)), str(description)
