"""Duality game: Hsu's Optimizer against the Adversary."""

from svm_explainer.lessons.duality_game.steps import PAGE

__all__ = ["PAGE"]
