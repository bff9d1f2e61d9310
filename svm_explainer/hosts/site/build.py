"""Writes the site."""

import hashlib
import json
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ...live.assets import PACKAGE, modules, unwrapped
from ...page import HOME, Page
from ...ui.style import MATH_FONT, style_sheet
from .documents import ENTRY, document
from .downloads import SiteError, download_into
from .licences import licences
from .previews import HOME_ADDRESS, previews
from .python import Files, python_files

HERE = Path(__file__).parent
WORKER = "hosts/site/js/worker.js"
SERVICE_WORKER = "service-worker.js"
CONTENTS = "site-files.json"  # lists what we wrote, so that the next build replaces only that


def _in_own_folder(kind: str, files: Files) -> tuple[str, Files]:
    """Put files in a folder named after their content, so that two releases never mix."""
    digest = hashlib.sha256()
    for name, content in sorted(files.items()):
        digest.update(name.encode() + content)
    folder = f"{kind}-{digest.hexdigest()[:10]}"
    return folder, {f"{folder}/{name}": content for name, content in files.items()}


def _browser_files(downloads: Path) -> Files:
    fonts = downloads / "source-sans/WOFF2/VF"
    scripts = {name: (PACKAGE / name).read_bytes() for name in modules(ENTRY) + modules(WORKER)}
    return scripts | {
        "style.css": (style_sheet(MATH_FONT.name) + (HERE / "site.css").read_text()).encode(),
        # This bundle has our two kinds of trace, at under a third of the whole library's size.
        "plotly.js": unwrapped((downloads / "plotly.js/dist/plotly-cartesian.min.js").read_bytes()),
        MATH_FONT.name: MATH_FONT.read_bytes(),
        "text.woff2": (fonts / "SourceSans3VF-Upright.ttf.woff2").read_bytes(),
        "italic.woff2": (fonts / "SourceSans3VF-Italic.ttf.woff2").read_bytes(),
    }


def service_worker(files: Files) -> bytes:
    """Any change of any file changes this script, which is how a browser hears of a release."""
    release, _ = _in_own_folder("release", files)
    addresses = sorted(name.removesuffix("index.html") or "./" for name in files)
    settings = json.dumps({"release": release, "addresses": addresses})
    return (HERE / "js" / SERVICE_WORKER).read_bytes() + f"\nserve({settings});\n".encode()


def site_files(pages: Sequence[Page], downloads: Path) -> Files:
    with ThreadPoolExecutor() as beside:  # it waits for another process
        compiled = beside.submit(python_files, downloads)
        views, index = previews(pages)
        runtime, archive = compiled.result()
    python, runtime = _in_own_folder("python", runtime)
    assets, app = _in_own_folder("app", _browser_files(downloads) | views | {"app.zip": archive})
    settings = {"assets": assets, "python": python, "home": HOME, "pages": index}
    settings["homeInPreviews"] = HOME_ADDRESS
    files = runtime | app | {"licences.txt": licences(downloads)}
    for page in pages:
        name = "index.html" if page.name == HOME else f"{page.name}/index.html"
        files[name] = document(page, pages, assets, settings).encode()
    return files | {SERVICE_WORKER: service_worker(files)}


def _earlier_files(folder: Path) -> set[Path]:
    """Return the files of an earlier build. Refuse a folder that holds somebody else's work."""
    if (folder / CONTENTS).is_file():
        listed = set(json.loads((folder / CONTENTS).read_bytes()))
        return {file for file in folder.rglob("*") if file.relative_to(folder).as_posix() in listed}
    if folder.exists() and (folder.is_file() or any(f.name[0] != "." for f in folder.iterdir())):
        raise SiteError(f"{folder} is neither empty nor an earlier site. Choose another folder.")
    return set()


def write_files(files: Files, folder: Path) -> None:
    """The pages come last, and old files go after them, so a folder in use always works."""
    outdated = _earlier_files(folder) - {folder / name for name in files}
    for name in sorted(files, key=lambda name: name.endswith(("index.html", SERVICE_WORKER))):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(files[name])
    (folder / CONTENTS).write_text(json.dumps(sorted(files), indent=0))
    for file in outdated:
        file.unlink()
    emptied = {parent for file in outdated for parent in file.parents if folder in parent.parents}
    for parent in sorted(emptied, reverse=True):
        if not any(parent.iterdir()):
            parent.rmdir()


def write_site(pages: Sequence[Page], folder: Path) -> None:
    _earlier_files(folder)  # to refuse before the slow part
    with tempfile.TemporaryDirectory() as downloads:
        download_into(Path(downloads))
        write_files(site_files(pages, Path(downloads)), folder)
