"""A real JupyterLab on loopback, with all its state in one folder, and a student who uses it."""

import json
import os
import secrets
import subprocess
import sys
import time
import urllib.request
from contextlib import suppress

import nbformat
import psutil

from tests.browser.driver import TO_PIXEL, App
from tests.browser.server import ROOT, free_port

SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/docmanager-extension:plugin": {"autosave": False},
}
FOLDERS = {
    "JUPYTER_CONFIG_DIR": "config",
    "JUPYTER_DATA_DIR": "data",
    "JUPYTER_RUNTIME_DIR": "runtime",
    "JUPYTERLAB_SETTINGS_DIR": "settings",
    "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
    "IPYTHONDIR": "ipython",
}
SETTLED = """() => {
  const view = document.querySelector(".svm[data-page]");
  const plots = [...document.querySelectorAll(".svm .plot")].filter((plot) => plot.offsetWidth);
  return view?.dataset.waiting === "0" && view.ariaBusy === "false"
    && plots.every((plot) => plot.firstChild.dataset.testid);
}"""
KERNEL_IS_IDLE = """() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel
  ?.status === "idle" """
RUN = """async (code) => {
  const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
  const asked = kernel.requestExecute({ code: "", user_expressions: { value: code } });
  return (await asked.done).content.user_expressions.value;
}"""
LAB_FRAME = "iframe[title='SVM Explainer']"


def environment_in(folder):
    """Return the variables that keep Jupyter in this folder, on this Python and this checkout."""
    kernel = folder / "data/kernels/python3"
    kernel.mkdir(parents=True, exist_ok=True)
    command = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    spec = {"argv": command, "display_name": "Python 3", "language": "python"}
    (kernel / "kernel.json").write_text(json.dumps(spec))
    places = {name: str(folder / place) for name, place in FOLDERS.items()}
    return places | {"PYTHONPATH": str(ROOT), "JUPYTER_PREFER_ENV_PATH": "0"}


def notebook_of(*cells):
    kernel = {"name": "python3", "display_name": "Python 3"}
    code = [nbformat.v4.new_code_cell(cell) for cell in cells]
    return nbformat.v4.new_notebook(cells=code, metadata={"kernelspec": kernel})


class JupyterLab:
    def __init__(self, folder):
        self.folder, self.notebooks = folder, folder / "notebooks"
        self.port, self.token = free_port(), secrets.token_hex(16)
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        self.notebooks.mkdir()
        for name, values in SETTINGS.items():
            file = self.folder / "settings" / f"{name.replace(':', '/')}.jupyterlab-settings"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values))
        options = {
            "ServerApp.ip": "127.0.0.1",
            "ServerApp.port": self.port,
            "ServerApp.port_retries": 0,
            "ServerApp.root_dir": self.notebooks,
            "ServerApp.allow_root": True,
            "ServerApp.terminals_enabled": False,
            "IdentityProvider.token": self.token,
            "LabApp.open_browser": False,
            "LabApp.expose_app_in_browser": True,
            # These three would ask the internet.
            "LabApp.extension_manager": "readonly",
            "LabApp.news_url": "",
            "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        }
        command = [sys.executable, "-m", "jupyterlab", *(f"--{k}={v}" for k, v in options.items())]
        log, environment = self.folder / "log", os.environ | environment_in(self.folder)
        with log.open("w") as output:
            self.process = subprocess.Popen(
                command, cwd=self.folder, env=environment, stdout=output, stderr=output
            )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        deadline = time.monotonic() + 90
        while time.monotonic() < deadline and self.process.poll() is None:
            with suppress(OSError):
                direct.open(f"{self.url}/api").close()
                return self
            time.sleep(0.1)
        self.__exit__()
        raise RuntimeError(f"JupyterLab did not start:\n{log.read_text()}")

    def __exit__(self, *error):
        with suppress(psutil.NoSuchProcess):
            for kernel in psutil.Process(self.process.pid).children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    kernel.kill()
        self.process.kill()
        self.process.wait()

    def address_of(self, name, notebook):
        """Write a notebook, and return the address that opens it in a workspace of its own."""
        nbformat.write(notebook, self.notebooks / f"{name}.ipynb")
        return f"{self.url}/lab/workspaces/{name}/tree/{name}.ipynb?token={self.token}"


class Notebook:
    """One notebook, open in a browser tab."""

    def __init__(self, page, address):
        self.page, self.errors, self.large_messages = page, [], []
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        page.on("websocket", lambda socket: socket.on("framereceived", self._note_if_large))
        page.goto(address)
        self.wait_for_kernel()

    def _note_if_large(self, message):
        if len(message) > 1_000_000:
            self.large_messages.append(len(message))

    def wait_for_kernel(self):
        self.page.wait_for_function(KERNEL_IS_IDLE)
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def command(self, name, **arguments):
        self.page.evaluate(
            "async (call) => void await jupyterapp.commands.execute(...call)", [name, arguments]
        )

    def value(self, expression):
        """Return what an expression gives in the notebook's kernel, by way of JSON."""
        dumped = f"__import__('json').dumps({expression}).encode().hex()"
        result = self.page.evaluate(RUN, dumped)
        assert result["status"] == "ok", result
        return json.loads(bytes.fromhex(result["data"]["text/plain"].strip("'")))

    def cell(self, index):
        return self.page.locator(f".jp-Cell[data-windowed-list-index='{index}']")

    def widget(self, cell):
        """Scroll to a cell's widget, and return it once it is drawn."""
        self.page.evaluate("(k) => jupyterapp.shell.currentWidget.content.scrollToItem(k)", cell)
        return Widget(self.cell(cell).locator(LAB_FRAME)).settle()


class Widget(App):
    """The app's driver, inside a widget's frame."""

    def __init__(self, element):
        self.element, self.tab = element, element.page
        self.page = element.element_handle().content_frame()

    def settle(self):
        # A browser gives no animation frames to a frame that is out of sight.
        self.element.evaluate("frame => frame.scrollIntoView({ block: 'nearest' })")
        self.page.wait_for_selector(".svm")
        self.frames(1)
        self.page.wait_for_function(SETTLED)
        self.frames()
        return self

    def pixel(self, place, key="plane"):
        x, y = self.plot(key).evaluate(TO_PIXEL, [float(value) for value in place])
        box = self.element.bounding_box()
        return box["x"] + x, box["y"] + y

    def click(self, place, key="plane"):
        self.settle().tab.mouse.click(*self.pixel(place, key))
        return self.settle()

    def drag(self, start, end, key="plane"):
        self.settle().tab.mouse.move(*self.pixel(start, key))
        self.tab.mouse.down()
        self.tab.mouse.move(*self.pixel(end, key), steps=8)
        self.tab.mouse.up()
        return self.settle()

    def key(self, *keys):
        for key in keys:
            self.tab.keyboard.press(key)
        return self.settle()
