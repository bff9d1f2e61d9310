"""Regression: an SVM that predicts a number."""

from svm_explainer.lessons.regression.steps import PAGE

__all__ = ["PAGE"]
