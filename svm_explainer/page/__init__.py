"""What a page declares, what its view is given, and the cache behind that."""

from .budget import Cheaper
from .cache import memo
from .page import Download, Page
from .state import HOME, State

__all__ = ["HOME", "Cheaper", "Download", "Page", "State", "memo"]
