"""Plotly figures, as plain dictionaries that may hold live values, and the one theme."""
