"""Choosing c: the whole path, and errors on points that the fit has not seen."""

from svm_explainer.lessons.choosing_c.steps import PAGE

__all__ = ["PAGE"]
