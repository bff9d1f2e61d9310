"""Where the browser's files are."""

from importlib.resources import files
from pathlib import Path

MODULES = Path(__file__).with_name("js")
PLOTLY = Path(str(files("plotly") / "package_data" / "plotly.min.js"))


def style_sheet() -> str:
    sheets = sorted(Path(__file__).with_name("css").glob("*.css"))
    return "".join(sheet.read_text("utf-8") for sheet in sheets)
