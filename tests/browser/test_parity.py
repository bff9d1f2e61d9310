"""What the browser computes from a live value is what numpy and the engine compute."""

import numpy as np
import pytest
from pytest import approx

from svm_engine import RBF, Linear, Polynomial, Problem, solve, solve_path
from svm_explainer.figures.fit import Fit
from svm_explainer.figures.optimum import along
from svm_explainer.lessons.choosing_c.mathematics import roc
from svm_explainer.live import constant, text
from svm_explainer.live.wire import encode

pytestmark = pytest.mark.only_on("app")

EVALUATE = """async (reply) => {
  await import("/live/js/figures/js/decision.js");
  const { revive, resolve } = await import("/live/js/live/js/graph.js");
  const plain = (v) =>
    ArrayBuffer.isView(v) ? Array.from(v) : v?.xs ? [v.xs, v.ys, v.values].map(plain) : v;
  return resolve(revive(JSON.parse(reply)).message.values).map(plain);
}"""
A = np.random.default_rng(0).uniform(0.1, 3, 9)


@pytest.fixture
def in_browser(app):
    app.page.goto(f"{app.url}/live/ping")
    return lambda *values: app.page.evaluate(EVALUATE, encode({"values": values}).decode())


def test_the_roc_curve_agrees_with_numpy(in_browser):
    y = np.resize([1.0, -1.0], 9)
    for ours, theirs in zip(
        in_browser(*roc(constant(A.round()), y)), roc(A.round(), y), strict=True
    ):
        assert ours == approx(theirs)


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(3, 0.7), RBF(2.0)], ids=str)
@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.core
def test_the_interpolated_path_and_its_grid_agree_with_solve(in_browser, kernel, bias):
    random = np.random.default_rng(5)
    X, y = random.integers(-3, 4, (30, 2)) / 2, random.choice([-1, 1], 30)
    path = solve_path(Problem(X, y, 1, kernel, bias), 1e-2, 1e4)
    for c in 10 ** random.uniform(-2, 4, 8):
        exact = solve(Problem(X, y, c, kernel, bias))
        fit = along(path, exact.problem, constant(c))
        alpha, bound, margins, primal, grid = in_browser(
            fit.alpha, fit.bound, fit.margins, fit.primal, fit.grid([-2, 2, -1, 1])
        )
        assert alpha == approx(exact.alpha, abs=1e-7 * c)
        assert (np.sign(alpha) + bound).tolist() == exact.classes.tolist()
        assert margins == approx(exact.margins, abs=1e-7)
        assert primal == approx(exact.primal, rel=1e-9)
        places = np.dstack(np.meshgrid(*grid[:2])).reshape(-1, 2)
        assert np.abs(grid[2] - exact.decision_function(places)).max() < 1e-6
    assert in_browser(Fit.of(exact).at(X + 0.1))[0] == approx(
        exact.decision_function(X + 0.1), abs=1e-7
    )


def test_numbers_are_written_as_a_lecturer_would(in_browser):
    cases = {
        ("", -1234.56): "−1235",
        ("", 0.012345): "0.0123",
        ("", 2.5e-7): "2.5e−7",
        ("", 1e10): "1e10",
        ("", np.inf): "∞",
        ("3f", -1e-12): "0.000",
        ("+", -2.0): " − 2",
        ("%", 0.125): "12.5%",
    }
    written = in_browser(*(text(f"{{v:{style}}}", v=value) for style, value in cases))
    assert written == list(cases.values())
