"""What the pages of SVM Explainer are made of, and the names for use in a notebook."""

from importlib import import_module
from typing import Any

# Each is imported when it is first used, so that importing this package costs nothing.
_MODULE_OF = {"figure": ".plotting", "show": ".hosts.notebook.widget"}
__all__ = [*_MODULE_OF]


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULE_OF[name], __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_MODULE_OF})
