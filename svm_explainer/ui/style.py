"""The style sheet of every page."""

from pathlib import Path


def style_sheet() -> str:
    sheets = sorted(Path(__file__).with_name("css").glob("*.css"))
    return "".join(sheet.read_text("utf-8") for sheet in sheets)
