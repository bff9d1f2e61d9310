"""Exercises: seeded problems, checked by the KKT conditions."""

from svm_explainer.exercises.page import PAGE

__all__ = ["PAGE"]
