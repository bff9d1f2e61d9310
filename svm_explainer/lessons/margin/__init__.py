"""Margin: what the primal problem asks for."""
