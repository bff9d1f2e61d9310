"""What a page declares, what its view is given, and the cache behind that."""

from .cache import memo
from .page import Download, Page, Step
from .state import State

__all__ = ["Download", "Page", "State", "Step", "memo"]
