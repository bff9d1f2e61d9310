"""Exercises: seeded problems, checked by the optimality conditions."""

from svm_explainer.exercises.view import PAGE

__all__ = ["PAGE"]
