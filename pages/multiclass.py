"""Many classes: one-vs-rest and one-vs-one."""

from svm_explainer.lessons.multiclass.steps import PAGE

__all__ = ["PAGE"]
