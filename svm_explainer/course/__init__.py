"""What all lessons share: the step, the lesson page, its layout, and the way through the course."""

from .lesson import lesson_page
from .step import Picture, Step, example, step

__all__ = ["Picture", "Step", "example", "lesson_page", "step"]
