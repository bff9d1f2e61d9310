"""Where app.py and pages/ are. A wheel has them inside the package, and a checkout beside it."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
APP = _PACKAGE / "app" if (_PACKAGE / "app").is_dir() else _PACKAGE.parent
