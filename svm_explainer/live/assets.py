"""Where the browser's files are."""

import re
from functools import cache
from importlib.resources import files
from pathlib import Path

MODULES = Path(__file__).with_name("js")
_WRAPPER = rb"(?s)\(\s*function\(root, factory\).*?\(\) => \{(.*)return Plotly;\s*\}\)\);"


@cache
def plotly_script() -> bytes:
    """Return plotly.js without its module wrapper, which makes browsers parse it all twice."""
    bundle = (files("plotly") / "package_data" / "plotly.min.js").read_bytes()
    return re.sub(_WRAPPER, rb"\1", bundle, count=1)
