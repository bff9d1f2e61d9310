"""Fetches what the site needs beyond the installed app. npm and pip keep their own caches."""

import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

# The name of each npm package, and its version. plotly.js matches the `plotly` package's own.
FROM_NPM = {"pyodide": "314.0.8", "plotly.js": "4.4.0", "source-sans": "3.52.0"}
NUMPY = "numpy==2.6.0"
PYODIDE_PYTHON = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
UNUSED = ("package/src/", "package/stackgl_modules/", "package/TTF/", "package/OTF/")


class SiteError(Exception):
    """The site cannot be written. The message says why."""


def run(program: str, *arguments: str | Path, folder: Path) -> None:
    found = shutil.which(program)
    if not found:
        raise SiteError(f"Building the site needs Node.js, but {program} is not installed.")
    done = subprocess.run([found, *arguments], cwd=folder, capture_output=True, text=True)
    if done.returncode:
        command = " ".join(map(str, [program, *arguments]))
        raise SiteError(f"This command failed: {command}\n{done.stderr.strip()}")


def download_into(folder: Path) -> None:
    """Leave each package unpacked in a folder of its own name."""
    run("npm", "pack", *(f"{name}@{version}" for name, version in FROM_NPM.items()), folder=folder)
    for name, version in FROM_NPM.items():
        with tarfile.open(folder / f"{name}-{version}.tgz") as archive:
            wanted = (member for member in archive if not member.name.startswith(UNUSED))
            archive.extractall(folder, wanted, filter="data")
        (folder / "package").rename(folder / name)
    pip = ("-m", "pip", "download", "--only-binary=:all:", "--no-deps", *PYODIDE_PYTHON)
    run(sys.executable, *pip, NUMPY, folder=folder)
    with zipfile.ZipFile(next(folder.glob("numpy-*.whl"))) as wheel:
        wheel.extractall(folder / "numpy")
