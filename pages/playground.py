"""The Playground: place points, drag c, and watch the primal meet the dual."""

from svm_explainer.playground import PAGE

__all__ = ["PAGE"]
