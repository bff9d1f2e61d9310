"""Set homework: a teacher composes a set of problems as one link."""

from svm_explainer.homework.composing import PAGE

__all__ = ["PAGE"]
