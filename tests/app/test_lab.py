"""The lab notebook runs as it is handed out, and with its worked answers typed in."""

import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from tests.browser.notebook.jupyterlab import environment_in

pytestmark = pytest.mark.rest  # it starts a notebook's kernel

ROOT = Path(__file__).parents[2]
TASKS = 6
FIGURE, WIDGET = "application/vnd.plotly.v1+json", "application/vnd.jupyter.widget-view+json"


@pytest.fixture
def lab(tmp_path, monkeypatch):
    for name, value in environment_in(tmp_path).items():
        monkeypatch.setenv(name, value)
    return nbformat.read(ROOT / "docs" / "lab.ipynb", as_version=4)


def tasks(lab):
    return [cell for cell in lab.cells if "task" in cell.metadata.get("tags", ())]


def run(lab):
    """Return what the notebook printed, and the kinds of output that it displayed."""
    NotebookClient(lab, timeout=600).execute()
    outputs = [output for cell in lab.cells for output in cell.get("outputs", ())]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    kinds = [kind for output in outputs for kind in output.get("data", ())]
    return "".join(output.get("text", "") for output in outputs), kinds


def test_it_is_stored_without_outputs(lab):
    nbformat.validate(lab)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in lab.cells)


def test_it_runs_before_any_task_is_done(lab):
    printed, kinds = run(lab)
    assert printed.count("not written this one yet") == TASKS and "Correct" not in printed
    assert kinds.count(FIGURE) == 5 and WIDGET in kinds


def test_the_worked_answers_are_right_and_wrong_ones_are_not(lab):
    text = "".join(cell.source for cell in lab.cells if cell.cell_type == "markdown")
    answers = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    for cell, answer in zip(tasks(lab), answers, strict=True):
        cell.source = answer
    mistakes = """
for mistake in (lambda a, K, y: a.sum() - a @ K @ a / 2, lambda a, K, y: a):
    assert checked(mistake, my_dual, (some_alpha, K, y)) is my_dual
"""
    lab.cells.append(nbformat.v4.new_code_cell(mistakes))
    printed, _ = run(lab)
    assert printed.count("Correct!") == TASKS and printed.count("Not yet") == 2
    errors = re.findall(r"(?:violation is|differ by) (\S+)\.\n", printed)
    assert len(errors) == 3 and max(map(float, errors)) < 1e-3
