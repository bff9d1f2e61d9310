"""Kernels: curved boundaries from inner products alone."""

from svm_explainer.lessons.kernels.steps import PAGE

__all__ = ["PAGE"]
