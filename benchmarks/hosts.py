"""Either host, ready to be timed."""

import argparse
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from pages import PAGES
from svm_engine import compile_all
from svm_explainer.hosts.site.build import write_site
from tests.browser.server import Server
from tests.browser.static_host import StaticHost


@contextmanager
def the_app():
    compile_all()  # or the server would compile while it is timed
    with Server() as server:
        time.sleep(6)  # until the app has loaded its solvers
        yield server


@contextmanager
def the_site():
    with tempfile.TemporaryDirectory() as folder:
        write_site(PAGES, Path(folder))
        with StaticHost(Path(folder), compress=True) as host:
            yield host


def from_command_line(sizes):
    """Return the host and the numbers of points that the command asks for."""
    parser = argparse.ArgumentParser()
    parser.add_argument("--site", action="store_true", help="time the static site, not the app")
    parser.add_argument("sizes", nargs="*", type=int, default=sizes, metavar="n")
    arguments = parser.parse_args()
    return the_site if arguments.site else the_app, arguments.sizes
