"""The scene that all pages share, the edits that change it, and its link and file formats."""

from .fields import Choice, Field, Flag, Integer, Number, Numbers, SceneError, Text, Words
from .points import Points
from .scene import Scene
from .stroke import Stroke
from .workspace import Workspace

__all__ = [
    "Choice",
    "Field",
    "Flag",
    "Integer",
    "Number",
    "Numbers",
    "Points",
    "Scene",
    "SceneError",
    "Stroke",
    "Text",
    "Words",
    "Workspace",
]
