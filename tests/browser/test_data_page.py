"""The page "Your data", as it is drawn, and in the orders in which people use it."""

import io

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from pytest import approx

from svm_engine import RBF, Linear, Problem, solve
from svm_explainer.analysis.validation import folds
from svm_explainer.data import MAX_BYTES
from tests.app.test_data_formats import matlab, saved, workbook
from tests.app.test_data_page import NAMES, TABLE, X, Y
from tests.browser.server import Server
from tests.browser.static_host import StaticHost
from tests.browser.test_files import save, upload

HELD_OUT = folds(2 * Y - 1, 4) == 0
LEFT_AND_RIGHT = """(plot, meta) => plot.data.filter((trace) => trace.meta === meta).map((trace) =>
  [...plot.querySelectorAll(`.scatterlayer .trace${trace.uid} .point`)].flatMap((mark) =>
    [...(mark.getAttribute("transform") ?? mark.getAttribute("d").replace(/^M0,0/, ""))
      .matchAll(/(?:M|translate\\()(-?[\\d.]+),/g)]
      .map(([, x]) => plot._fullLayout.xaxis.p2d(+x))))"""


def with_table(app, content=TABLE, name="table.csv", address="/data"):
    upload(app.open(address), content, name)
    app.page.get_by_role("heading", name=name).wait_for()
    return app.settle()


def distances(kernel, c):
    """Return each row's f/‖w‖, and the margin, for a fit that is scaled and trained apart."""
    scaled = (X - X[~HELD_OUT].mean(axis=0)) / X[~HELD_OUT].std(axis=0)
    solution = solve(Problem(scaled[~HELD_OUT], 2 * Y[~HELD_OUT] - 1, c, kernel))
    return solution.decision_function(scaled) / solution.norm_w, solution.margin


def errors(app):
    return [text.split()[0] for text in app.page.get_by_test_id("errors").all_inner_texts()]


@pytest.mark.parametrize(("name", "kernel"), [("linear", Linear()), ("rbf", RBF(0.2))])
def test_every_point_stands_at_its_distance_while_c_is_dragged(app, name, kernel):
    with_table(app, address=f"/data?kernel={name}&c=30")
    assert app.fact("points") == 120
    with app.requests_held() as requests:
        for share in (None, 0.5, 0.7):
            if share:
                app.hold_slider("c", share) if share == 0.5 else app.slide_to("c", share)
                app.frames(10)
            across, margin = distances(kernel, app.fact("c"))
            close = {"abs": 0.015 * np.abs(across).max()}
            for meta, rows in ("points", ~HELD_OUT), ("held-out", HELD_OUT):
                positive, negative = app.plot().evaluate(LEFT_AND_RIGHT, meta)
                assert sorted(positive) == approx(sorted(across[rows & (Y == 1)]), **close)
                assert sorted(negative) == approx(sorted(across[rows & (Y == 0)]), **close)
            assert app.drawn("boundary")[:, 0] == approx(0, **close)
            assert np.abs(app.drawn("margin")[:, 0]) == approx(margin, **close)
            assert errors(app)[0] == str(np.sum(((2 * Y - 1) * across <= 0)[HELD_OUT]))
        assert app.fact("c") > 100 and requests() == 0
    app.release()


@pytest.mark.core
def test_the_results_name_the_weights_and_offer_the_best_c_and_the_files(app, tmp_path):
    with_table(app)
    assert app.page.locator(".weights .feature").all_inner_texts()[:2] == ["a", "b"]
    assert app.page.locator(".weight span").first.get_attribute("data-sign") == "1"
    assert len(errors(app)) == 2 and app.page.get_by_text("They are a and").is_visible()
    advice = app.page.get_by_text("Cross-validation picks").first.inner_text()
    assert f"c = {app.press('Use it').fact('c'):g}," in advice
    assert len(save(app, "Predictions", tmp_path).read_text("utf-8").splitlines()) == 121
    assert "decision_function(every_X)" in save(app, "Script", tmp_path).read_text("utf-8")
    violations = Axe().run(app.page, context=".svm").response["violations"]
    assert [v["id"] for v in violations if v["impact"] in ("serious", "critical")] == []
    assert app.press("Table").page.locator(".preview tbody td").first.inner_text() == str(X[0, 0])


def test_the_exported_page_moves_the_points_with_no_network(app, visit, tmp_path):
    offline = visit(offline=True)
    offline.page.goto(save(with_table(app).press("Export"), "HTML", tmp_path).as_uri())
    offline.page.locator("[data-support]").wait_for()
    offline.hold_slider("c", 0.7).frames(10)
    _, margin = distances(Linear(), offline.fact("c"))
    assert np.abs(offline.drawn("margin")[:, 0]) == approx(margin, rel=0.03)


@pytest.mark.core
def test_a_reload_another_page_and_undo_keep_the_form_true(app):
    def form():
        scaled = app.page.get_by_role("button", name="Standardise").first
        across = app.page.get_by_label("Across").input_value()
        return (
            across,
            scaled.get_attribute("aria-pressed"),
            app.plot().locator(".xtitle").text_content(),
        )

    with_table(app).press("Two").page.get_by_label("Across").select_option("d")
    app.settle().page.locator(".form").get_by_role("button", name="Standardise").click()
    app.settle().page.reload()
    assert app.settle() and form() == ("d", "false", "d")
    app.go_to("Margin").go_to("Your data").page.locator(".commentary").get_by_role("button").click()
    assert app.settle() and form() == ("d", "true", "d (standardised)")
    assert app.press("Undo") and form() == ("d", "false", "d")
    assert app.press("Undo").press("Undo") and form() == ("a", "true", "a (standardised)")


def test_workbooks_numpy_files_and_guesses_work_on_either_host(app, host):
    rows = [[*NAMES, "label"], *np.column_stack([X, Y]).tolist()]
    with_table(app, workbook(Few=rows[:11], Many=rows), "book.xlsx")
    assert app.fact("points") == 120
    app.page.get_by_label("Table", exact=True).select_option("Few")
    assert app.settle().fact("points") == 10
    upload(app, saved(np.savez, X=X[:50], y=Y[:50]), "arrays.npz")
    app.page.locator("[data-points='50']").wait_for()
    app.press("Paste…").page.locator("textarea").fill("950\t4\ta\n1.200\t6\tb\n780\t3\ta")
    app.page.get_by_role("button", name="Read the table").click()
    app.page.get_by_text("“1.200” is read as 1200").wait_for()
    app.page.get_by_label("Decimal mark").select_option(".")
    assert app.settle().press("Table").page.locator(".preview td").nth(3).inner_text() == "1.2"
    upload(app, matlab({"X": X, "y": Y}), "set.mat")
    app.page.get_by_text("need the installed app" if host == "site" else "120 rows in").wait_for()


def test_an_oversized_file_is_told_its_cause(app, tmp_path):
    with (path := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with_table(app).page.get_by_label("Choose a file").set_input_files(path)
    app.page.get_by_text("larger than the limit of 50 MB").wait_for()
    assert app.settle().fact("points") == 120


def test_an_upload_works_in_an_iframe_on_another_site(app, tmp_path):
    (tmp_path / "index.html").write_text(
        f'<iframe src="{app.url}/data?embed=true" width="1300" height="700"></iframe>'
    )
    with StaticHost(tmp_path) as course:
        app.page.goto(f"{course.url.replace('127.0.0.1', 'localhost')}/")
        frame = app.page.frame_locator("iframe")
        file = {"name": "table.csv", "mimeType": "text/csv", "buffer": TABLE}
        frame.get_by_label("Choose a file").set_input_files(file)
        frame.locator("[data-points='120']").wait_for()


@pytest.mark.only_on("site")
def test_on_the_site_the_file_never_leaves_the_computer(app):
    requests = []
    app.page.context.on("request", lambda request: requests.append(request))
    assert with_table(app).fact("points") == 120
    assert {request.method for request in requests} == {"GET"}


@pytest.mark.only_on("app")
def test_a_restart_loses_neither_the_table_nor_the_next_upload(visit):
    with Server() as server:
        app = with_table(visit(server.url))
        for act, points in (
            (lambda: app.press("Two"), 120),
            (lambda: upload(app, b"".join(io.BytesIO(TABLE).readlines()[:41])), 40),
        ):
            server.stop()
            server.start()
            act()
            app.page.locator(f"[data-points='{points}']").wait_for()
            assert not app.settle().notice


def test_where_w_is_zero_no_boundary_is_drawn(app):
    rows = "".join(f"{x},{kind}\n" for x in ("1,2,3", "2,1,5", "4,4,1") for kind in "pq")
    assert "there is no boundary" in with_table(app, rows.encode()).words
    assert len(app.drawn("boundary")) == len(app.drawn("margin")) == 0
    assert "boundary" not in app.plot().locator(".scatterlayer").text_content()
