"""`svm_explainer.figure`: the pages' charts as ordinary Plotly figures. No page imports it."""

from .api import figure

__all__ = ["figure"]
