"""Choosing c: the whole path, and errors on points that the fit has not seen."""
