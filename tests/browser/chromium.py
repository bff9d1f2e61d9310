"""Finds Chromium for tests and benchmarks. Run as a module, it installs one if there is none."""

import os
import shutil
import subprocess
import sys

# The headless shell comes first: without the browser's own windows it needs a third less work.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def installed():
    """Return $CHROMIUM or a browser on the PATH; None leaves the choice to Playwright."""
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=installed(), args=QUIET)


if __name__ == "__main__" and not installed():
    deps = ["--with-deps"] if sys.platform == "linux" else []
    subprocess.run([sys.executable, "-m", "playwright", "install", *deps, "chromium"], check=True)
