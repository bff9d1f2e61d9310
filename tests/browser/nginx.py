"""A real nginx on loopback, with all its files in one folder."""

import os
import shutil
import socket
from contextlib import contextmanager

import pytest

from tests.browser.engines import eventually, running

PROGRAM = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def nginx(folder, port, configuration):
    """Run nginx with this text in its http block, and yield its address."""
    if not PROGRAM:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("nginx must be installed, as .ci/run does.")
    paths = "".join(f"{kind}_temp_path {kind};" for kind in TEMPORARY)
    # A master process that root starts would hand the work to a user who cannot read the folder.
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}\n"
        f"http {{ access_log off; {paths}\n{configuration}\n}}"
    )
    with running([PROGRAM, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]):
        eventually(lambda: _is_listening(port), "nginx")
        yield f"http://127.0.0.1:{port}"
