"""Regression: an SVM that predicts a number."""
