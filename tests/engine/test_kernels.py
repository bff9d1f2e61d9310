"""One class holds all about a kernel."""

import ast
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from sklearn.svm import SVC

from svm_engine import KERNELS, Kernel, Linear, Polynomial, Problem, solve, solve_path, trace
from svm_engine.kernel_blocks import kernel_matrix
from svm_engine.kernel_rows import POWER, Formula

ROOT = Path(__file__).parents[2]
X = np.random.default_rng(0).normal(size=(30, 2))
y = np.where(X[:, 0] * X[:, 1] > 0.1, 1, -1)


@pytest.mark.parametrize("name", KERNELS)
def test_a_kernel_describes_itself(name):
    kind = KERNELS[name]
    assert kind.name == name and kind.title and kind.summary.endswith(".")
    assert set(kind.parameters) == set(kind.effects) <= {field.name for field in fields(kind)}


@pytest.mark.parametrize("kind", KERNELS.values())
def test_all_forms_of_a_kernel_agree(kind):
    kernel = kind(**dict.fromkeys(kind.parameters, 3))
    K = kernel(X, X)
    assert kernel.diagonal(X) == approx(K.diagonal())
    assert kernel_matrix(kernel.formula(), X, X.T.copy()) == approx(K)
    theirs = SVC(C=1, tol=1e-9, **kernel.sklearn_arguments()).fit(X, y).decision_function(X)
    assert solve(Problem(X, y, 30, kernel)).decision_function(X) == approx(theirs, abs=1e-2)


def test_the_engine_takes_a_kernel_that_it_has_never_heard_of():
    @dataclass(frozen=True)
    class Square(Kernel):
        def gram(self, A, B):
            return (A @ B.T) ** 2

        def diagonal(self, X):
            return Linear().diagonal(X) ** 2

        def formula(self):
            return Formula(POWER, 1.0, 2)

    problem, known = Problem(X, y, 30, Square()), solve(Problem(X, y, 30, Polynomial(2, 1, 0)))
    assert solve(problem).alpha == approx(known.alpha)
    assert solve_path(problem, 1, 100).at(30).alpha == approx(known.alpha)
    assert trace(problem).dual[-1] == approx(known.dual)


def questions(tree):
    """Yield the parts of the code that compare, look up or check a type."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Compare | ast.MatchValue | ast.MatchClass):
            yield node
        elif isinstance(node, ast.Dict):
            yield from filter(None, node.keys)
        elif isinstance(node, ast.Call) and getattr(node.func, "id", "") == "isinstance":
            yield node.args[1]


def test_nothing_else_asks_which_curved_kernel_it_is():
    curved = [kind for kind in KERNELS.values() if kind is not Linear]
    names = {kind.name for kind in curved} | {kind.__name__ for kind in curved}
    files = [
        file
        for part in ("svm_engine", "svm_explainer", "pages")
        for file in (ROOT / part).rglob("*.py")
    ]
    files = [file for file in files if "lessons" not in file.parts]  # one may teach a given kernel
    asking = {
        f"{file.relative_to(ROOT)}:{node.lineno}"
        for file in files
        for question in questions(ast.parse(file.read_text("utf-8")))
        for node in ast.walk(question)
        if getattr(node, "id", None) in names
        or (isinstance(node, ast.Constant) and node.value in names)
    }
    assert len(files) > 30 and asking == set()
