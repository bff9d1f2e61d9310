"""The style sheet of every page."""

from pathlib import Path

MATH_FONT = Path(__file__).with_name("fonts") / "math.woff2"


def style_sheet(font_address: str) -> str:
    """Return all the sheets as one. The host says where MATH_FONT is served."""
    sheets = sorted(Path(__file__).with_name("css").glob("*.css"))
    sheets.sort(key=lambda sheet: sheet.name == "screens.css")  # it overrides the others
    font = f'@font-face {{ font-family: "SVM Math"; src: url("{font_address}"); }}\n'
    return font + "".join(sheet.read_text("utf-8") for sheet in sheets)
