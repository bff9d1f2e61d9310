"""The style sheet and the icon of every page."""

import base64
from pathlib import Path

MATH_FONT = Path(__file__).with_name("fonts") / "math.woff2"
ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">'
    '<path d="M3 29 29 3" stroke="#7d8797" stroke-width="3"/>'
    '<circle cx="9" cy="9" r="6" fill="#0b66b8"/><path d="M18 18h11v11H18z" fill="#e07000"/></svg>'
)


def style_sheet(font_address: str) -> str:
    """Return all the sheets as one. The host says where MATH_FONT is served."""
    sheets = sorted(Path(__file__).with_name("css").glob("*.css"))
    sheets.sort(key=lambda sheet: sheet.name == "screens.css")  # it overrides the others
    font = f'@font-face {{ font-family: "SVM Math"; src: url("{font_address}"); }}\n'
    return font + "".join(sheet.read_text("utf-8") for sheet in sheets)


def embedded_style_sheet() -> str:
    """Return all the sheets with the font inside them, for a page that can fetch nothing."""
    return style_sheet(
        f"data:font/woff2;base64,{base64.b64encode(MATH_FONT.read_bytes()).decode()}"
    )
