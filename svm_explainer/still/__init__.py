"""Live plots worked out in Python, as plain Plotly figures, for where no page is running.

It needs contourpy, which the static site does not have, so no page may import it.
"""

from .evaluation import Evaluation
from .plots import plots_in, resting_variables, still_figure

__all__ = ["Evaluation", "plots_in", "resting_variables", "still_figure"]
