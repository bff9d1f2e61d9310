"""The Streamlit side: one page for each address, with the live component on it."""

import json
from collections.abc import Sequence
from functools import cache

import streamlit as st

from svm_explainer.live.assets import modules
from svm_explainer.page import HOME, Page
from svm_explainer.ui.style import ICON, MATH_FONT, style_sheet

from .routes import ENTRY, FOLDER


@cache
def _loader() -> str:
    """Return the component's own script. Asking for every module at once saves round trips."""
    addresses = [f"{FOLDER}/js/{name}" for name in modules(ENTRY)]
    return f"""
        for (const href of {json.dumps(addresses)}) {{
          document.head.append(Object.assign(document.createElement("link"), {{ rel: "modulepreload", href }}));
        }}
        const {{ mount }} = await import(new URL({json.dumps(addresses[0])}, location.href));
        export default mount;
    """  # noqa: E501


def _place_view(page: Page) -> None:
    """Its place is the same on every page, so the view never leaves the screen."""
    live = st.components.v2.component("svm_explainer", js=_loader(), isolate_styles=False)
    data = {"folder": FOLDER, "page": page.name, "home": HOME}
    with st.container():
        live(key="live", data=data)


def _nothing() -> None:
    """Streamlit clears a page's elements at each switch, so the main script places them all."""


def run(pages: Sequence[Page]) -> None:
    """Run one pass of the Streamlit script."""
    st.set_page_config(page_icon=ICON, layout="wide")
    font = f"{FOLDER}/{MATH_FONT.name}"
    st.html(f"<style>{style_sheet(font)}</style>")
    links = [
        st.Page(_nothing, title=page.title, url_path=page.name, default=page.name == HOME)
        for page in pages
    ]
    current = st.navigation(links, position="hidden")  # each view has its own bar
    st.set_page_config(page_title=f"{current.title} · SVM Explainer")
    current.run()
    page = next(page for page, link in zip(pages, links, strict=True) if link is current)
    _place_view(page)
