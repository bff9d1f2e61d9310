"""Novelty: the one-class SVM, and ν."""
