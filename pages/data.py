"""Your own data: bring a table, fit on all its features, and use two of them on every page."""

from svm_explainer.your_data.page import PAGE

__all__ = ["PAGE"]
