"""Support vectors: what complementary slackness says about each point."""

from svm_explainer.lessons.support_vectors.steps import PAGE

__all__ = ["PAGE"]
