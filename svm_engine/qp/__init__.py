"""The fast exact solver. All of it works on the quadratic programme in `dual.py`."""
