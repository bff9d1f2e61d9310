"""Where the browser's files are."""

import base64
import posixpath
import re
from functools import cache
from importlib.resources import files
from pathlib import Path

PACKAGE = Path(__file__).parents[1]  # a module's name is its path from here
_IMPORT = re.compile(r'^(import (?:[^;"]+ from )?)"(\.[^"]+)";', re.MULTILINE)
_WRAPPER = rb"(?s)\(\s*function\(root, factory\).*?\(\) => \{(.*)return Plotly;\s*\}\)\);"


def unwrapped(bundle: bytes) -> bytes:
    """Return plotly.js without its module wrapper, which makes browsers parse it all twice."""
    return re.sub(_WRAPPER, rb"\1", bundle, count=1)


@cache
def plotly_script() -> bytes:
    return unwrapped((files("plotly") / "package_data" / "plotly.min.js").read_bytes())


def _imported_name(importer: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), relative))


def modules(entry: str) -> list[str]:
    """Return the names of a JavaScript module and of all that it needs."""
    names = [entry]
    for name in names:  # the list grows as it is walked
        for _, relative in _IMPORT.findall((PACKAGE / name).read_text("utf-8")):
            if (imported := _imported_name(name, relative)) not in names:
                names.append(imported)
    return names


def import_map(entry: str) -> dict[str, dict[str, str]]:
    """Return an import map that holds these modules itself, for a page that is one file."""

    def inline(name: str) -> str:
        # A module at a data address cannot import by a relative path, only by a name in the map.
        source = _IMPORT.sub(
            lambda found: f'{found[1]}"{_imported_name(name, found[2])}";',
            (PACKAGE / name).read_text("utf-8"),
        )
        return f"data:text/javascript;base64,{base64.b64encode(source.encode()).decode()}"

    return {"imports": {name: inline(name) for name in modules(entry)}}
