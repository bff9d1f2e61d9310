"""Rare classes: class weights, precision and recall, and probabilities."""

from svm_explainer.lessons.imbalance.steps import PAGE

__all__ = ["PAGE"]
