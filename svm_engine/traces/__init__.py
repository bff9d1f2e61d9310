"""Recorded runs of the iterative solvers."""
