"""Margin: what the primal problem asks for."""

from svm_explainer.lessons.margin.steps import PAGE

__all__ = ["PAGE"]
