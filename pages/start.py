"""Start here: from a real question to the soft margin."""

from svm_explainer.lessons.start.steps import PAGE

__all__ = ["PAGE"]
