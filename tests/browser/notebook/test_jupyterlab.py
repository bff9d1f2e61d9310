"""The widget in a real JupyterLab. The tests share one kernel, and each leaves it usable."""

import json
import re

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from svm_engine import compile_all
from tests.browser.notebook.jupyterlab import (
    LAB_FRAME,
    JupyterLab,
    Notebook,
    environment_in,
    notebook_of,
)

pytestmark = pytest.mark.only_on("app")  # it needs neither host, so it runs once

DATA = """import numpy as np, svm_explainer
X = np.array([[0, 0], [1, 0], [0, 1], [3, 3], [4, 3], [3, 4.0]])
y = ["cat"] * 3 + ["dog"] * 3"""
CELLS = (
    DATA,
    "first = svm_explainer.show(X, y)\nfirst",
    "second = svm_explainer.show(X, y, page='margin', step='hinge')\nsecond",
    "wide = svm_explainer.show(np.column_stack([X, X[:, 0] ** 2]), y)\nwide",
    "first",
)
FIRST, SECOND, WIDE, AGAIN = 1, 2, 3, 4
SURROUNDINGS = """() => ({
  address: location.href,
  history: history.length,
  storage: Object.keys({ ...localStorage, ...sessionStorage }).filter((key) => /svm/.test(key)),
  root: document.documentElement.getAttributeNames().filter((name) => /svm/.test(name)),
  styles: [...document.querySelectorAll("style")].some((s) => /\\.svm |plotly/.test(s.textContent)),
  plotly: "Plotly" in window,
  cells: jupyterapp.shell.currentWidget.content.model.cells.length,
})"""
PATIENCE = 60_000  # milliseconds
SAVED_PICTURE = "svm_explainer.hosts.notebook.picture.saved_picture"
PICTURE = "img[src^='data:image/svg']"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    compile_all()
    with JupyterLab(tmp_path_factory.mktemp("jupyter")) as running:
        yield running


@pytest.fixture(scope="module")
def context(browser):
    with browser.new_context(viewport={"width": 1366, "height": 860}) as context:
        yield context


@pytest.fixture(scope="module")
def notebook(lab, context):
    notebook = Notebook(context.new_page(), lab.address_of("lab", notebook_of(*CELLS)))
    notebook.command("notebook:run-all-cells")
    for cell in (WIDE, SECOND, FIRST):
        notebook.widget(cell)
    notebook.sent_at_first = list(notebook.large_messages)
    yield notebook
    assert notebook.errors == []


def test_all_the_widgets_get_plotly_once(notebook):
    assert len(notebook.sent_at_first) == 1


def test_python_follows_the_edits_of_one_widget_and_the_other_is_undisturbed(notebook):
    other = notebook.widget(SECOND).drawn("dog")
    first = notebook.widget(FIRST)
    n = int(first.fact("points"))
    first.click((2, 3.5)).drag((0, 1), (1, 2)).type("Value of c", "50")
    X, y, c, w, b = notebook.value(
        "[first.X.tolist(), first.y.tolist(), first.solution.problem.c,"
        " first.solution.w.tolist(), first.solution.b]"
    )
    assert (len(X), y[-1], c) == (n + 1, "dog", 50)
    assert np.array([X[-1], X[2]]) == pytest.approx(np.array([[2, 3.5], [1, 2]]), abs=0.05)
    assert first.drawn("dog") == pytest.approx(np.array(X)[np.array(y) == "dog"], abs=0.02)
    boundary = first.drawn("boundary", in_view=False)
    assert np.abs(boundary @ w + b).min() < 0.02
    assert notebook.value("len(second.X)") == 6
    assert notebook.widget(SECOND).drawn("dog") == pytest.approx(other)


def test_keys_history_and_styles_stay_on_their_own_side(notebook):
    before = notebook.page.evaluate(SURROUNDINGS)
    assert (before["storage"], before["styles"], before["plotly"]) == ([], False, False)
    first = notebook.widget(FIRST)
    n = first.fact("points")
    # To JupyterLab, x cuts a cell, a and b add one, and z undoes that.
    first.click((4, 1)).key("x", "x", "a", "b", "Control+z", "p")
    assert first.fact("points") == n
    assert first.page.locator("html[data-svm-present]").count() == 1
    assert notebook.widget(SECOND).page.locator("html[data-svm-present]").count() == 0
    first.key("Escape").page.get_by_role("link", name="Glossary").click()
    first.settle().page.get_by_role("link", name="Playground").click()
    first.settle()
    assert notebook.page.evaluate(SURROUNDINGS) == before

    notebook.cell(WIDE).locator(".jp-InputPrompt").click()
    for key in ("p", "b"):
        notebook.page.keyboard.press(key)
    expect(notebook.page.locator(".jp-Cell")).to_have_count(len(CELLS) + 1, timeout=PATIENCE)
    notebook.command("notebook:delete-cell")
    assert notebook.widget(FIRST).page.locator("html[data-svm-present]").count() == 0


def test_shift_enter_runs_the_cell_and_two_views_of_a_widget_agree(notebook):
    notebook.widget(AGAIN).click((3.5, 1.5))
    n = notebook.value("len(first.X)")
    assert notebook.widget(AGAIN).fact("points") == n
    expect(notebook.widget(FIRST).plot()).to_have_attribute("data-points", str(n), timeout=PATIENCE)
    prompt = notebook.cell(SECOND).locator(".jp-InputPrompt")
    count = prompt.inner_text()
    notebook.widget(SECOND).click((2, 2)).tab.keyboard.press("Shift+Enter")
    expect(prompt).not_to_have_text(count, timeout=PATIENCE)
    notebook.wait_for_kernel()


def test_the_widget_follows_the_theme(notebook):
    first = notebook.widget(FIRST)
    for theme, ink in (("Dark", "rgb(238, 241, 246)"), ("Light", "rgb(28, 35, 48)")):
        notebook.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        expect(first.settle().plot().locator(".legendtext").first).to_have_css(
            "fill", ink, timeout=PATIENCE
        )
        notebook.wait_for_kernel()


def test_many_features_are_drawn_at_their_true_distances(notebook):
    wide = notebook.widget(WIDE)
    distances = notebook.value(
        "(wide.solution.decision_function(wide.X) / wide.solution.norm_w).tolist()"
    )
    assert wide.drawn("dog")[:, 0] == pytest.approx(distances[3:], abs=0.1)


def test_exports_download(notebook):
    first = notebook.widget(FIRST).press("Export")
    starts = {"CSV": b"\xef\xbb\xbf", "HTML": b"<!doctype", "PNG": b"\x89PNG", "SVG": b"<"}
    for name, start in starts.items():
        with notebook.page.expect_download() as download:
            first.press(name)
        content = download.value.path().read_bytes()
        assert content.startswith(start)
        assert name == "PNG" or b"dog" in content
    first.press("Close")


def test_a_save_keeps_a_picture_of_the_edits_and_a_reload_keeps_them_live(notebook, lab):
    picture = notebook.cell(FIRST).locator(PICTURE)
    first = notebook.widget(FIRST).click((0.5, 3.5))
    n = int(first.fact("points"))
    wanted = notebook.value(f"{SAVED_PICTURE}(first._state(), '')['text/html']")
    source = re.search('src="(.*?)"', wanted)[1]
    expect(picture).to_have_attribute("src", source, timeout=PATIENCE)
    expect(picture).to_be_hidden(timeout=PATIENCE)
    first.key("Control+s")
    notebook.page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
    saved = (lab.notebooks / "lab.ipynb").read_text()
    assert len(saved) < 300_000
    output = json.loads(saved)["cells"][FIRST]["outputs"][-1]["data"]
    assert source in "".join(output["text/html"])

    notebook.page.reload()
    notebook.wait_for_kernel()
    assert notebook.widget(FIRST).click((4, 0)).fact("points") == n + 1
    assert notebook.value("len(first.X)") == n + 1
    assert notebook.widget(WIDE).fact("points") == 6


def test_a_notebook_that_was_run_without_a_browser_shows_a_picture(lab, context, monkeypatch):
    for name, value in environment_in(lab.folder).items():
        monkeypatch.setenv(name, value)
    run = NotebookClient(notebook_of(*CELLS[:2]), timeout=120).execute()
    assert len(nbformat.writes(run)) < 100_000
    opened = Notebook(context.new_page(), lab.address_of("unattended", run))
    picture = opened.cell(FIRST).locator(PICTURE)
    expect(picture).to_be_visible(timeout=PATIENCE)
    expect(picture).to_have_js_property("naturalWidth", 640, timeout=PATIENCE)
    assert opened.page.locator(LAB_FRAME).count() == 0
    opened.page.close()
