"""Firefox and WebKit as the system has them, each behind the same three calls.

Playwright drives only its own builds of these two. So Firefox is driven through its built-in
WebDriver BiDi, and WebKit through WebKitGTK's classic WebDriver, on a virtual screen.
"""

import json
import os
import re
import shutil
import subprocess
import time
import urllib.request
from contextlib import ExitStack, contextmanager, suppress

import psutil
from websockets.sync.client import connect

from tests.browser.server import free_port

PROGRAMS = {"firefox": ["firefox-esr"], "webkit": ["WebKitWebDriver", "Xvfb"]}
WIDTH, HEIGHT = 1366, 768
PATIENCE = 90  # seconds
# With these Firefox looks up no name, and so reaches nothing but our server's address.
OFFLINE = {"network.dns.disabled": True, "network.trr.mode": 5, "network.proxy.type": 0}


def missing(name):
    return [program for program in PROGRAMS[name] if not shutil.which(program)]


def eventually(attempt, what):
    """Return the first true result of `attempt`."""
    deadline = time.monotonic() + PATIENCE
    while not (result := attempt()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.05)
    return result


@contextmanager
def running(command, **options):
    process = psutil.Popen(command, **options)
    try:
        yield process
    finally:
        for member in [*process.children(recursive=True), process]:
            with suppress(psutil.NoSuchProcess):
                member.kill()
        process.wait()


class Firefox:
    def __init__(self, stack, folder):
        log = folder / "log"
        command = ["firefox-esr", "--headless", "--profile", folder, "--remote-debugging-port=0"]
        environment = os.environ | {"HOME": str(folder)}
        (folder / "user.js").write_text(
            "".join(f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in OFFLINE.items())
        )
        output = stack.enter_context(log.open("w"))
        stack.enter_context(running(command, env=environment, stdout=output, stderr=output))
        address = eventually(lambda: re.search(r"ws://\S+\d(?=\s)", log.read_text()), "Firefox")[0]
        self.socket = stack.enter_context(connect(f"{address}/session", proxy=None))
        self.sent = 0
        self.call("session.new", capabilities={})
        self.context = self.call("browsingContext.create", type="tab")["context"]
        size = {"width": WIDTH, "height": HEIGHT}
        self.call("browsingContext.setViewport", context=self.context, viewport=size)

    def call(self, method, **parameters):
        self.sent += 1
        self.socket.send(json.dumps({"id": self.sent, "method": method, "params": parameters}))
        answer = json.loads(self.socket.recv(PATIENCE))
        assert answer["type"] == "success", answer
        return answer["result"]

    def navigate(self, url):
        self.call("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def evaluate(self, expression):
        answer = self.call(
            "script.evaluate",
            expression=f"Promise.resolve({expression}).then((v) => JSON.stringify(v ?? null))",
            target={"context": self.context},
            awaitPromise=True,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def perform(self, source):
        self.call("input.performActions", context=self.context, actions=[source])


class WebKit:
    def __init__(self, stack, folder):
        screen = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1500x1000x24"]
        server = stack.enter_context(running(screen, stdout=subprocess.PIPE, text=True))
        environment = os.environ | {
            "DISPLAY": f":{server.stdout.readline().strip()}",
            "HOME": str(folder),
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # the virtual screen has no graphics card
        }
        port = free_port()
        command = ["WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
        stack.enter_context(running(command, env=environment))
        self.url = f"http://127.0.0.1:{port}"
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        eventually(self.is_listening, "WebKit's driver")
        session = self.call("session", capabilities={})
        self.url += f"/session/{session['sessionId']}"
        self.call("window/rect", width=WIDTH, height=HEIGHT + 50)  # with its own toolbar

    def is_listening(self):
        with suppress(OSError), self.opener.open(f"{self.url}/status"):
            return True

    def call(self, path, **parameters):
        body = json.dumps(parameters).encode()
        with self.opener.open(f"{self.url}/{path}", body, PATIENCE) as answer:
            return json.load(answer)["value"]

    def navigate(self, url):
        self.call("url", url=url)

    def evaluate(self, expression):
        return self.call("execute/sync", script=f"return ({expression});", args=[])

    def perform(self, source):
        self.call("actions", actions=[source])


@contextmanager
def launch(name, folder):
    with ExitStack() as stack:
        yield {"firefox": Firefox, "webkit": WebKit}[name](stack, folder)
