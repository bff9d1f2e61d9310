"""Homework: a student works through a set, and gets one hand-in."""

from svm_explainer.homework.working import PAGE

__all__ = ["PAGE"]
