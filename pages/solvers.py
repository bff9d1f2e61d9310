"""Solvers: real iterations, one at a time."""

from svm_explainer.lessons.solvers.steps import PAGE

__all__ = ["PAGE"]
