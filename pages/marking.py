"""Mark hand-ins: a pile of files or codes becomes a table of marks."""

from svm_explainer.homework.marking import PAGE

__all__ = ["PAGE"]
