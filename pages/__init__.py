"""The pages of the app: each file here has one."""

import pkgutil
from importlib import import_module

from svm_explainer.page import Page

PAGES: list[Page] = [
    import_module(f"{__name__}.{module.name}").PAGE for module in pkgutil.iter_modules(__path__)
]
