import os
import shutil
import subprocess
import sys
from pathlib import Path

ONE_MODE = True
ENGINE = Path(__file__).parents[2] / "svm_engine"
# `objectives` is compiled with `dot`, which another file defines.
PROBE = """
import numpy as np
from svm_engine.compiled import compiled_versions
from svm_engine.qp.progress import objectives
one = np.ones(1)
print(objectives(one, one, one, 0.0, 1.0)[1])
print(sum(compiled_versions()[objectives].stats.cache_hits.values()))
"""


def test_a_change_anywhere_in_the_engine_renews_the_compiled_code(tmp_path):
    shutil.copytree(ENGINE, tmp_path / "svm_engine", ignore=shutil.ignore_patterns("__pycache__"))
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "PYTHONPATH": ""}

    def value_and_cache_hits():
        command = [sys.executable, "-c", PROBE]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).split()

    assert value_and_cache_hits() == ["0.5", "0"]
    assert value_and_cache_hits() == ["0.5", "1"]
    inner = tmp_path / "svm_engine" / "primitives.py"
    inner.write_text(inner.read_text("utf-8").replace("result = 0.0", "result = 10.0"), "utf-8")
    assert value_and_cache_hits() == ["5.5", "0"]
