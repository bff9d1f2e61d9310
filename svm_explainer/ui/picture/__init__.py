"""The charts on the screen as a picture for a slide or a text. live/js/picture.js draws it."""

from .form import picture_form

__all__ = ["picture_form"]
