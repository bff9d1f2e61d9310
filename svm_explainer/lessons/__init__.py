"""The lessons. Each folder holds all of one: its text, steps, charts and mathematics."""
