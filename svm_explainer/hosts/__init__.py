"""Hosts give the pages their transport, navigation and theme, and nothing else."""
