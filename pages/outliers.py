"""Outliers: the question that ends Rosenberg's note."""

from svm_explainer.lessons.outliers.steps import PAGE

__all__ = ["PAGE"]
