"""The mathematics that single lessons need beyond solving."""
