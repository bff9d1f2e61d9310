"""Novelty: the one-class SVM, and ν."""

from svm_explainer.lessons.novelty.steps import PAGE

__all__ = ["PAGE"]
