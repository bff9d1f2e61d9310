"""The notices of all that the site passes on to its visitors."""

from collections.abc import Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path

from ...live.assets import PACKAGE
from ...ui.style import MATH_FONT
from .downloads import FROM_NPM
from .python import LIBRARIES

PYODIDE = """\
Copyright the Pyodide contributors and Mozilla. It is under the Mozilla Public License 2.0
(https://mozilla.org/MPL/2.0/), and its source is at https://github.com/pyodide/pyodide.

It contains Python, copyright the Python Software Foundation, under the PSF License and the
licences listed with it (https://docs.python.org/3/license.html), and it was built with Emscripten,
copyright the Emscripten authors, under the MIT License. Here, Python's library is compiled to
bytecode and otherwise unchanged."""


def _terms_of(package: Distribution) -> str:
    """Return a package's licence files, or else what its metadata says."""
    files = [
        file.read_text("utf-8")
        for file in package.files or ()
        if ".dist-info" in file.parts[0] and file.name.startswith(("LICEN", "COPYING"))
    ]
    facts = ("Author", "Author-email", "License", "License-Expression", "Project-URL")
    stated = (f"{name}: {text}" for name in facts for text in package.metadata.get_all(name, []))
    return "\n\n".join(files) or "\n".join(stated)


def _notices(downloads: Path) -> Iterator[tuple[str, str]]:
    ours = PACKAGE.parent / "LICENSE"  # in a checkout; an installed wheel has it in its metadata
    if ours.is_file():
        yield "SVM Explainer", ours.read_text("utf-8")
    else:
        yield "SVM Explainer", distribution("svm-explainer").read_text("licenses/LICENSE") or ""
    yield f"Pyodide {FROM_NPM['pyodide']}", PYODIDE
    yield f"plotly.js {FROM_NPM['plotly.js']}", (downloads / "plotly.js/LICENSE").read_text("utf-8")
    yield "The font Source Sans", (downloads / "source-sans/LICENSE.md").read_text("utf-8")
    yield "The font STIX Two Math", MATH_FONT.with_name("LICENSE.txt").read_text("utf-8")
    numpy = Distribution.at(next(downloads.glob("numpy/*.dist-info")))
    for package in (*map(distribution, LIBRARIES.values()), numpy):
        yield f"{package.name} {package.version}", _terms_of(package)


def licences(downloads: Path) -> bytes:
    sections = (
        f"{name}\n{'=' * len(name)}\n\n{text.strip()}\n" for name, text in _notices(downloads)
    )
    return "\n\n".join(sections).encode("utf-8-sig")  # the mark tells a browser the encoding
