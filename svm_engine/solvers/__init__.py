"""The algorithms. All but the subgradient method work on the programme in `dual.py`."""
