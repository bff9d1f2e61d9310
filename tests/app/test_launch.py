"""The real command: the browser that it opens, and the addresses that it offers."""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import psutil
import pytest

from tests.browser.server import ROOT, free_port

COMMAND = [sys.executable, "-m", "svm_explainer.cli"]
VISIT = """
import sys, urllib.request
from websockets.sync.client import connect
url = sys.argv[1]
connect(f"ws{url[4:]}/_stcore/stream", subprotocols=["streamlit"], origin=url, proxy=None).close()
headers = {"Content-Type": "application/json"}
request = urllib.request.Request(f"{url}/live/view/playground", b"{}", headers)
direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
print(b'"view"' in direct.open(request).read())
"""


@contextmanager
def running(command, **options):
    process = subprocess.Popen(command, cwd=ROOT, **options)
    try:
        yield process
    finally:
        for child in psutil.Process(process.pid).children(recursive=True):
            child.kill()
        process.kill()
        process.wait()


def eventually(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.skipif(sys.platform == "win32", reason="The stand-in browser is a shell script.")
@pytest.mark.parametrize("headless", [False, True])
def test_the_browser_opens_unless_headless(tmp_path, headless):
    browser, opened, port = tmp_path / "browser", tmp_path / "opened", free_port()
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}.part; mv {opened}.part {opened}\n')
    browser.chmod(0o755)
    options = [f"--port={port}", "--base-path=svm", f"--server.headless={headless}"]
    url = f"http://127.0.0.1:{port}/svm"
    with running([*COMMAND, *options], env=os.environ | {"BROWSER": str(browser)}):
        eventually(lambda: visits(url))
        if not headless:
            eventually(opened.exists)
    assert opened.exists() != headless
    assert headless or opened.read_text().strip() == url


def visits(url, *prefix):
    command = [*prefix, sys.executable, "-c", VISIT, url]
    return subprocess.run(command, capture_output=True, text=True).stdout.strip() == "True"


@contextmanager
def network_namespace(*command):
    """Yield the id of a process that has a network of its own, and how to run commands there."""
    with running([*command, "sh", "-c", "echo ready; exec sleep 600"], stdout=subprocess.PIPE) as p:
        if not p.stdout.readline():
            pytest.skip("This system allows no network namespaces.")
        yield p.pid, ["nsenter", f"--target={p.pid}", "--user", "--net", "--preserve-credentials"]


@pytest.mark.skipif(
    not all(map(shutil.which, ["unshare", "nsenter", "ip"])), reason="Needs Linux's ip."
)
@pytest.mark.parametrize("default_route", [None, "tun0"])
def test_lan_offers_an_address_that_a_student_can_reach(tmp_path, default_route):
    with (
        network_namespace("unshare", "--map-root-user", "--net") as (_, teacher),
        network_namespace(*teacher, "unshare", "--net") as (student_id, student),
    ):
        for who, line in [
            (teacher, "link set lo up"),
            (teacher, f"link add wlan0 type veth peer name eth0 netns {student_id}"),
            (teacher, "link add tun0 type veth peer name far-end"),
            (teacher, "address add 192.168.7.1/24 dev wlan0"),
            (teacher, "address add 10.8.0.2/24 dev tun0"),
            (student, "address add 192.168.7.2/24 dev eth0"),
            (student, "link set eth0 up"),
            *((teacher, f"link set {name} up") for name in ("wlan0", "tun0", "far-end")),
            *([(teacher, f"route add default dev {default_route}")] if default_route else []),
        ]:
            subprocess.run([*who, "ip", *line.split()], check=True)
        listing = [*teacher, "ip", "-brief", "link"]  # a new link takes a moment to come up
        eventually(lambda: subprocess.check_output(listing, text=True).count(" UP ") == 3)
        log = tmp_path / "log"
        command = [*teacher, *COMMAND, "--lan", "--server.headless=true"]
        with log.open("w") as output, running(command, stdout=output):
            eventually(lambda: "VPN" in log.read_text() and "URL: http" in log.read_text())
            offered = re.findall(r"(http://\S+)  \((.*)\)", log.read_text())
            classroom = "http://192.168.7.1:8501"
            assert [url for url, _ in offered] == [classroom, "http://10.8.0.2:8501"]
            assert "VPN" in offered[1][1] and f"URL: {classroom}" in log.read_text()
            eventually(lambda: visits(classroom, *student))
