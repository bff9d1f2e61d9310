"""Outliers: the question that ends Rosenberg's note."""
