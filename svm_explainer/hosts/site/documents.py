"""The HTML file of each page. It holds the page's text, which shows until the live view comes."""

import json
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ...course import glossary
from ...course.text import outline
from ...figures.theme import CSS_COLOURS
from ...live.assets import modules
from ...page import HOME, Page
from ...playground import HEADING, INVITATION
from ...ui.style import ICON
from ...writing.glossary import terms
from ...writing.markdown import to_html

HERE = Path(__file__).parent
ENTRY = "hosts/site/js/main.js"


def _section(title: str, html: str, step: str = "") -> str:
    text = f'<div class="reading"><div class="prose">{html}</div></div>'
    return f'<section class="lesson" data-step="{step}"><h1>{escape(title)}</h1>{text}</section>'


def _text(page: Page) -> str:
    if lesson := outline().get(page.name):
        return "\n".join(_section(s.title, to_html(s.body, False), s.name) for s in lesson.steps)
    if page.name == glossary.PAGE.name:
        entries = (f"<p><b>{escape(t.name)}</b>: {escape(t.definition)}</p>" for t in terms())
        return _section(page.title, "\n".join(entries))
    return _section(HEADING, f"<p>{INVITATION}</p>") if page.name == HOME else ""


def document(page: Page, pages: Sequence[Page], assets: str, settings: dict[str, Any]) -> str:
    """Return a page's index.html. `assets` names the folder of this release's files."""
    root = "./" if page.name == HOME else "../"
    links = (
        f'<a href="{root}{"" if other.name == HOME else other.name + "/"}">{other.title}</a>'
        for other in pages
    )
    preloads = (f'<link rel="modulepreload" href="{root}{assets}/{m}">' for m in modules(ENTRY))
    template = (HERE / "page.html").read_text("utf-8")
    return template.format(
        title=escape(page.title),
        icon=quote(ICON),
        root=root,
        assets=root + assets,
        preloads="\n".join(preloads),
        colours=CSS_COLOURS,
        text=_text(page),
        links=" · ".join(links),
        before_paint=(HERE / "js/before-paint.js").read_text("utf-8"),
        settings=json.dumps(settings | {"page": page.name, "root": root}).replace("<", "\\u003c"),
        entry=ENTRY,
    )
