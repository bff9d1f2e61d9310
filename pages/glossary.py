"""The glossary: every term and symbol of the course."""

from svm_explainer.course.glossary import PAGE

__all__ = ["PAGE"]
