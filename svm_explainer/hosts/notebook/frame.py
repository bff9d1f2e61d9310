"""What a widget's frame loads. It is sent once to each browser tab, and never saved."""

import hashlib
import json
from functools import cache
from pathlib import Path

from ...live.assets import import_map, plotly_script
from ...ui.style import embedded_style_sheet

ENTRY = "hosts/notebook/js/frame.js"
# With smaller text the wide layout fits a narrower cell. CSS allows no variable in these queries.
BREAKPOINTS = {
    "(max-width: 900px)": "(max-width: 720px)",
    "(min-width: 901px)": "(min-width: 721px)",
}
PAGE = """<!doctype html>
<html lang="en" class="svm-notebook">
<meta charset="utf-8">
<title>SVM Explainer</title>
<style>{style}</style>
<body>
<script type="importmap">{modules}</script>
<script type="module">import "{entry}";</script>
</body>
</html>
"""


def _style_sheet() -> str:
    sheet = embedded_style_sheet() + Path(__file__).with_name("frame.css").read_text("utf-8")
    for usual, ours in BREAKPOINTS.items():
        sheet = sheet.replace(usual, ours)
    return sheet


@cache
def assets() -> tuple[bytes, bytes]:
    """Return the frame's page, and plotly.js."""
    modules = json.dumps(import_map(ENTRY))
    page = PAGE.format(style=_style_sheet(), modules=modules, entry=ENTRY)
    return page.encode(), plotly_script()


@cache
def release() -> str:
    """Name the assets. One browser tab may hold notebooks whose kernels have different releases."""
    return hashlib.sha256(b"".join(assets())).hexdigest()[:16]
