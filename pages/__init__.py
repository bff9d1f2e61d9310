"""The pages, in the order of the navigation bar."""

from . import data, playground

PAGES = [page.PAGE for page in (playground, data)]
