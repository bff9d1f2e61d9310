"""Runs the browser's own modules in Node.js, which is much quicker than a browser."""

import json
import subprocess
from pathlib import Path

from svm_explainer.live.wire import encode


class ScriptError(Exception):
    """The JavaScript threw."""


class Evaluator:
    def __enter__(self):
        script = Path(__file__).with_name("evaluate.js")
        self.node = subprocess.Popen(
            ["node", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        return self

    def __exit__(self, *error):
        self.node.communicate()

    def ask(self, wire):
        self.node.stdin.write(wire + b"\n")
        self.node.stdin.flush()
        answer = json.loads(
            self.node.stdout.readline(),
            object_hook=lambda found: float(found["number"]) if "number" in found else found,
        )
        if "error" in answer:
            raise ScriptError(answer["error"])
        return answer["value"]

    def __call__(self, value):
        return self.ask(encode({"value": value}))
