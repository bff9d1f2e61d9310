"""mypy checks what is done with live values."""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
PROGRAM = """
import math
import numpy as np
from svm_explainer.live import HOVER, Text, Value, Values, choose, count, el, take

value: Value = np.maximum(2 * HOVER, np.zeros(3))
values: Values = np.where(HOVER > 0, value, 0)
words: Text = choose(HOVER > 0, count(value, "point"), "")
el("p", words, title=take(values, HOVER))
value = "three"  # wrong
values = 3.0  # wrong
words = np.zeros(3)  # wrong
HOVER + " points"  # wrong
math.sqrt(2 * HOVER)  # wrong
len(values)  # wrong
take(values, None)  # wrong
"""


def test_mypy_rejects_each_misuse_and_nothing_else(tmp_path):
    (program := tmp_path / "program.py").write_text(PROGRAM)
    command = [sys.executable, "-m", "mypy", str(program)]
    report = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    rejected = {int(line) for line in re.findall(r"program\.py:(\d+): error", report)}
    lines = enumerate(PROGRAM.splitlines(), 1)
    assert rejected == {number for number, line in lines if line.endswith("# wrong")}
