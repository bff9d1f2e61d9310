"""Duality game: Hsu's Optimizer against the Adversary."""
