"""Solvers: real iterations, one at a time."""
