import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ONE_MODE = True
ENGINE = Path(__file__).parents[2] / "svm_engine"
# `objectives` is compiled with `dot`, which another file defines.
PROBE = """
import numpy as np
from svm_engine.compiled import compiled_versions
from svm_engine.qp.progress import objectives
one = np.ones(1)
print(objectives(one, one, one, one, 0.0, 1.0)[1])
print(sum(compiled_versions()[objectives].stats.cache_hits.values()))
"""


EVERY_JOB = """
import sys
import svm_engine as svm
{before}
X, y = [[0, 0], [1, 0], [0, 2], [2, 2], [1, 1.9]], [-1, -1, 1, 1, -1]
for kernel in svm.Linear(), svm.RBF(1.0):
    problem = svm.Problem(X, y, c=10, kernel=kernel)
    assert svm.solve(problem).certificate.holds
    assert svm.solve_path(problem, 0.1, 100).at(3.0).certificate.holds
    for method in "smo", "interior_point", "subgradient":
        svm.trace(problem, method, max_steps=50)
print(*sorted(name for name in ("numba", "scipy") if sys.modules.get(name)))
"""


def run(code, folder=ENGINE.parent, **variables):
    environment = {name: value for name, value in os.environ.items() if "NUMBA" not in name}
    environment |= {"PYTHONPATH": ""} | {name: str(value) for name, value in variables.items()}
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, cwd=folder, env=environment, text=True).split()


def install_in(folder):
    ignore = shutil.ignore_patterns("__pycache__")
    return shutil.copytree(ENGINE, folder / "svm_engine", ignore=ignore)


def test_a_change_anywhere_in_the_engine_renews_the_compiled_code(tmp_path):
    inner = install_in(tmp_path) / "primitives.py"

    def value_and_cache_hits():
        return run(PROBE, tmp_path, NUMBA_CACHE_DIR=tmp_path / "cache")

    assert value_and_cache_hits() == ["0.5", "0"]
    assert value_and_cache_hits() == ["0.5", "1"]
    inner.write_text(inner.read_text("utf-8").replace("result = 0.0", "result = 10.0"), "utf-8")
    assert value_and_cache_hits() == ["5.5", "0"]


def test_numpy_is_enough():
    uninstall = "sys.modules['numba'] = sys.modules['scipy'] = None; svm.compile_all()"
    assert run(EVERY_JOB.format(before=uninstall)) == []


def test_deferred_work_never_waits_for_numba():
    assert run(EVERY_JOB.format(before="svm.defer_compilation()")) == []


def test_an_install_with_no_writable_folder_of_its_own_or_at_home_works(tmp_path):
    # A file in the way stops even the superuser, whom permissions would not.
    for package in install_in(tmp_path).rglob("__init__.py"):
        (package.parent / "__pycache__").touch()
    (home := tmp_path / "home").touch()
    homeless = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"], home)
    assert run(PROBE, tmp_path, **homeless) == ["0.5", "0"]


@pytest.mark.rest  # it compiles everything afresh
def test_a_first_launch_leaves_the_compiling_to_another_process(tmp_path):
    code = """
import svm_engine
from svm_engine.compiled import compiled_versions, is_compiled
svm_engine.defer_compilation()
print(is_compiled())
svm_engine.compile_all(in_subprocess=True)
used = [version for version in compiled_versions().values() if getattr(version, "signatures", 0)]
print(is_compiled(), len(used), sum(bool(version.stats.cache_hits) for version in used))
"""
    before, after, used, loaded_from_disk = run(code, NUMBA_CACHE_DIR=tmp_path)
    assert (before, after) == ("False", "True")
    assert used == loaded_from_disk != "0"
