"""Finds the pages by their files, since a notebook's folder may have a `pages` of its own."""

import runpy
from functools import cache

from ...common import quote
from ...page import Page
from ..app_folder import APP

FOLDER = APP / "pages"


@cache
def page_named(name: str) -> Page:
    names = sorted(file.stem for file in FOLDER.glob("[!_]*.py"))
    if name not in names:
        raise ValueError(f"There is no page {quote(name)}. The pages are {', '.join(names)}.")
    return runpy.run_path(str(FOLDER / f"{name}.py"))["PAGE"]
