"""The exact solution for every c in a range."""
