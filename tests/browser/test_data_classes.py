"""The page "Your data" with more than two classes, and with a rare one, as it is drawn."""

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from pytest import approx
from sklearn.metrics import confusion_matrix
from sklearn.svm import SVC

from svm_explainer.data import build, propose, read_table
from tests.app.test_data_classes import blobs, loans
from tests.browser.test_data_page import LEFT_AND_RIGHT, errors, with_table
from tests.browser.test_files import save

SIZES = [28, 20, 16]


def rows_of(content):
    table = read_table(content, "table.csv")
    dataset = build(table, propose(table, features="all", classes="all"))
    assert not dataset.choices.standardise
    return dataset.X, dataset.y, dataset.held_out


def fitted(app, X, y):
    """Return scikit-learn's fit, with the page's kernel and the slider's c."""
    scene = app.scene
    gamma = scene.gamma if X.shape[1] == 2 else float(f"{1 / X.var(axis=0).sum():.2g}")
    settings = {"kernel": scene.kernel, "gamma": gamma, "decision_function_shape": "ovo"}
    return SVC(C=app.fact("c") / len(y), **settings, tol=1e-8).fit(X, y)


def matrix(app):
    cells = app.page.locator(".confusion :is(.right, .wrong)").all_inner_texts()
    return np.reshape(cells, (3, 3)).astype(int).tolist()


@pytest.mark.parametrize(("features", "kernel"), [(3, "linear"), (3, "rbf"), (2, "rbf")])
def test_the_vote_follows_c_with_no_round_trip(app, features, kernel):
    content = blobs(SIZES, features, apart=1)
    X, y, held_out = rows_of(content)
    with_table(app, content, address=f"/data?kernel={kernel}&c=3")
    supports = set()
    with app.requests_held() as requests:
        app.hold_slider("c", 0.55)
        for share in (0.6, 0.72):
            app.slide_to("c", share)
            app.frames(10)
            model = fitted(app, X[~held_out], y[~held_out])
            predicted = model.predict(X)
            assert matrix(app) == confusion_matrix(y[held_out], predicted[held_out]).tolist()
            assert app.fact("support") == len(model.support_)
            assert len(app.drawn("errors", in_view=True)) == np.sum(predicted != y)
            supports.add(app.fact("support"))
            if features == 2:  # The outline of the first class's region is where its lead ends.
                outline, cell = app.drawn("boundary", in_view=True), 1.2 * np.ptp(X, axis=0) / 89
                lead, *around = (
                    model.decision_function(outline + cell * step)[:, :2].min(axis=1)
                    for step in ([0, 0], [1, 0], [-1, 0], [0, 1], [0, -1])
                )
                assert np.median(np.abs(lead)) < 0.01
                # At a corner it is only as exact as the grid.
                assert (np.abs(lead) <= np.ptp(around, axis=0) / 2).all()
                continue
            f01, f02, f12 = model.decision_function(X).T
            closest = np.choose(y, np.minimum([f01, -f01, -f02], [f02, f12, -f12]))
            for number, drawn in enumerate(app.plot().evaluate(LEFT_AND_RIGHT, "points")):
                expected = closest[~held_out & (y == number)]
                assert sorted(drawn) == approx(sorted(expected), abs=0.02 * np.ptp(closest))
        assert len(supports) == 2 and requests() == 0
    app.release()


@pytest.mark.core
def test_classes_are_left_out_and_kept_again_and_one_svm_is_shown(app, visit, tmp_path):
    assert with_table(app, blobs(SIZES)).fact("points") == 64
    violations = Axe().run(app.page, context=".svm").response["violations"]
    assert [v["id"] for v in violations if v["impact"] in ("serious", "critical")] == []
    assert app.press("Two classes").fact("points") == 48
    assert "16 rows of other classes left out" in app.page.get_by_test_id("report").inner_text()
    assert app.press("Keep all 3 classes").fact("points") == 64
    offline = visit(offline=True)
    offline.page.goto(save(app.press("Export"), "HTML", tmp_path).as_uri())
    offline.page.get_by_text("k01 against k02").wait_for()
    assert matrix(offline) == matrix(app)
    assert app.key("Escape").press("Show k01 against k02").fact("points") == 36
    with app.requests_held():
        app.hold_slider("c", 0.7).frames(10)
        dragged = app.drawn("margin")[:, 0]
    assert app.release().drawn("margin")[:, 0] == approx(dragged, rel=0.03)
    assert app.go_to("Playground").scene.points.present == [0, 1, 2]


def test_one_click_brings_a_rare_class_back(app):
    assert "No training row is called “Yes”" in with_table(app, loans(600)).words
    assert app.page.get_by_test_id("balanced-error").first.inner_text().endswith(" 50%")
    app.page.locator(".commentary").get_by_role("button", name="Balance the classes").click()
    assert "No training row" not in app.settle().words
    assert float(app.page.get_by_test_id("balanced-error").first.inner_text()[16:-1]) < 35
    app.page.locator(".rivals .term", has_text="Cross-validation").first.hover()
    assert "hiding each part" in app.page.get_by_role("tooltip").inner_text()


@pytest.mark.parametrize("more", ["", "1,"], ids=["two features", "three"])
def test_a_score_of_exactly_zero_is_right_for_class_minus_one(app, more):
    origin = "0," * (2 + bool(more))
    rows = f"{origin}no\n{more}2,1,yes\n{more and '-1,'}-2,-1,no"
    with_table(app, rows.encode(), address="/data?bias=off")
    assert errors(app)[0] == "0" and "· 0 " in app.words
