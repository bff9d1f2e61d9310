"""Kernels: curved boundaries from inner products alone."""
