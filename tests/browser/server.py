"""The real app in a process of its own, on loopback."""

import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[2]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    def __init__(self, script="app.py", base_path="", environment=None):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/{base_path}".rstrip("/")
        self.environment = environment
        self.command = [sys.executable, "-m", "streamlit", "run", script, "--server.headless=true"]
        self.command += [f"--server.port={self.port}", f"--server.baseUrlPath={base_path}"]
        self.log = tempfile.TemporaryFile("a+")  # noqa: SIM115 (lives as long as the server)

    def start(self):
        self.process = subprocess.Popen(
            self.command, cwd=ROOT, env=self.environment, stdout=self.log, stderr=self.log
        )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        deadline = time.monotonic() + 90
        while time.monotonic() < deadline and self.process.poll() is None:
            try:
                direct.open(f"{self.url}/_stcore/health").close()
            except OSError:
                time.sleep(0.02)
            else:
                return self
        self.stop()
        raise RuntimeError(f"The app did not start:\n{self.output()}")

    def stop(self):
        for process in (
            psutil.Process(self.process.pid).children() if self.process.poll() is None else ()
        ):
            process.kill()  # a first launch compiles in a child
        self.process.kill()
        self.process.wait()

    def output(self):
        self.log.seek(0)
        return self.log.read()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()
