"""Packs the browser's Python: Pyodide, its libraries and the app, all compiled ahead."""

import io
import json
import shutil
import zipfile
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from ...live.assets import PACKAGE
from .downloads import run

Files = dict[str, bytes]  # the content of each, by its path

HERE = Path(__file__).parent
# Pure Python, so the installed ones serve. Each module's name, and its name on PyPI.
LIBRARIES = {
    "cachetools": "cachetools",
    "charset_normalizer": "charset-normalizer",
    "et_xmlfile": "et-xmlfile",
    "latex2mathml": "latex2mathml",
    "markdown_it": "markdown-it-py",
    "mdurl": "mdurl",
    "openpyxl": "openpyxl",
    "segno": "segno",
}
NEVER_RUN = ("__pycache__", "*.pyi", "tests", "*_tests.*.so")
FOR_BUILDING_WITH_NUMPY = ("f2py", "include", "_examples", "_pyinstaller", "*.a", "*.pxd")
NATIVE_CODE = ("*.so", "*.pyd")  # it only speeds up the Python files beside it
ONLY_IN_THE_APP = ("streamlit", "notebook", "still", "plotting", "cli.py")
SHOWN_AS_SOURCE = "svm_engine/textbook"  # a lesson lists its lines


def _copy_package(name: str, target: Path, *unwanted: str) -> None:
    spec = find_spec(name)
    assert spec and spec.origin
    ignore = shutil.ignore_patterns(*NEVER_RUN, *unwanted)
    shutil.copytree(Path(spec.origin).parent, target / name, ignore=ignore)


def _gather(downloads: Path, stage: Path) -> None:
    shutil.unpack_archive(downloads / "pyodide/python_stdlib.zip", stage / "standard")
    ignore = shutil.ignore_patterns(*NEVER_RUN, *FOR_BUILDING_WITH_NUMPY)
    shutil.copytree(downloads / "numpy/numpy", stage / "libraries/numpy", ignore=ignore)
    for module, name in LIBRARIES.items():
        _copy_package(module, stage / "libraries", *NATIVE_CODE)
        (metadata := stage / f"libraries/{module}.dist-info").mkdir()  # some look up their version
        (metadata / "METADATA").write_text(f"Name: {module}\nVersion: {version(name)}\n")
    for name in ("svm_engine", "svm_explainer", "pages"):
        _copy_package(name, stage / "app", *ONLY_IN_THE_APP)
    shutil.rmtree(stage / "app" / PACKAGE.name / "app", ignore_errors=True)  # a wheel's pages/
    (stage / "app/pages/__init__.py").unlink()  # it imports every page; the worker needs one
    shutil.copy(HERE / "orjson_stand_in.py", stage / "app/orjson.py")


def _zipped(folder: Path) -> bytes:
    """Return an archive that depends on the files alone, and not on their dates."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for file in sorted(filter(Path.is_file, folder.rglob("*"))):
            name = file.relative_to(folder).as_posix()
            if file.suffix != (".pyc" if name.startswith(SHOWN_AS_SOURCE) else ".py"):
                archive.writestr(zipfile.ZipInfo(name), file.read_bytes(), zipfile.ZIP_DEFLATED)
    return content.getvalue()


def python_files(downloads: Path) -> tuple[Files, bytes]:
    """Return the files that stay the same from one release to the next, and the app's archive."""
    stage, pyodide = downloads / "stage", downloads / "pyodide"
    _gather(downloads, stage)
    run("node", shutil.copy(HERE / "js/compile.mjs", downloads), folder=downloads)
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    runtime = {
        # Some hosts do not know that .mjs is JavaScript.
        "pyodide.js": (pyodide / "pyodide.mjs").read_bytes(),
        "pyodide.asm.js": (pyodide / "pyodide.asm.mjs").read_bytes(),
        "pyodide.asm.wasm": (pyodide / "pyodide.asm.wasm").read_bytes(),
        "pyodide-lock.json": json.dumps(lock).encode(),
        "python_stdlib.zip": _zipped(stage / "standard"),
        "libraries.zip": _zipped(stage / "libraries"),
    }
    return runtime, _zipped(stage / "app")
