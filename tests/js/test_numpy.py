"""A live value gives numpy's result or raises, in the corners too."""

import itertools

import numpy as np
import pytest
from numpy import inf, nan

from svm_explainer.figures.chart import arrows, strokes
from svm_explainer.live import HOVER, choose, constant, interleave, take, text
from svm_explainer.live.expression import ELEMENTWISE, WHOLE_ARRAY
from tests.js.evaluator import ScriptError

AWKWARD = np.array([0, 1, -1, 0.5, 1.5, 2.5, -0.5, -2.5, 0.1, 3, -7, 1e17, inf, -inf, nan])
A = np.array([1.0, 2.0, 3.0])
MATRIX = np.arange(6.0).reshape(3, 2)
OPERANDS = [
    *(2.0, nan, True, A, A[:1], A[:2], A[:0], A > 1, A < 3, MATRIX),
    *(np.array([2, nan, 1, nan]), np.array([0, inf, -inf, 0]), [1.0, nan, inf]),
]
pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def assert_same(ours, theirs, note=""):
    ours, theirs = np.asarray(ours), np.asarray(theirs)
    assert ours.shape == theirs.shape or ours.size == theirs.size == 0, note
    if ours.size:
        assert (ours.dtype == bool) == (theirs.dtype == bool), note
        rounding = 1e-3 if theirs.dtype == np.float16 else 1e-14  # numpy's type for sqrt(True)
        np.testing.assert_allclose(ours.astype(float), theirs.astype(float), rounding, err_msg=note)


@pytest.mark.parametrize("name", sorted(ELEMENTWISE))
def test_an_elementwise_operation_agrees_on_awkward_numbers(evaluate, name):
    function = getattr(np, name)
    values = AWKWARD > 0 if name in ("invert", "bitwise_and", "bitwise_or") else AWKWARD
    first, *rest = (grid.ravel() for grid in np.meshgrid(*[values] * function.nin))
    assert_same(evaluate(function(constant(first), *rest)), function(first, *rest))


@pytest.mark.parametrize("name", sorted({*ELEMENTWISE, *WHOLE_ARRAY} - {"concatenate"}))
def test_an_operation_on_any_operands_agrees_or_raises(evaluate, name):
    function, agreed = getattr(np, name), 0
    arity = WHOLE_ARRAY[name][0] if name in WHOLE_ARRAY else function.nin
    for first, *rest in itertools.product(OPERANDS, repeat=arity):
        knots = {"interp": rest[:1], "searchsorted": [first]}.get(name, [])
        if any(np.ndim(k) == 1 and not (np.diff(1.0 * np.array(k)) > 0).all() for k in knots):
            continue  # numpy promises nothing unless they are sorted
        try:
            ours = evaluate(function(constant(first), *rest))
        except ScriptError:
            continue
        theirs = function(first, *rest, **{"kind": "stable"} if name == "argsort" else {})
        assert_same(ours, theirs, f"{name}{first, *rest}")
        agreed += 1
    assert agreed >= 3


@pytest.mark.parametrize(
    "expression",
    [
        lambda a: a[a > 1],
        lambda a: a[A > 1],
        lambda a: a[[True, False, True]],
        lambda a: a[(a > 1)[::-1]],
        lambda a: a[~(a > 1) | (a == 3)],
        lambda a: a[(a > 1) * (a < 3)],
        lambda a: a[a > 5],
        lambda a: a[-1],
        lambda a: a[[-1, 0, -3]],
        lambda a: a[np.argsort(-a)],
        lambda a: a[np.argmax(a) :],
        lambda a: (a > 1) + (a > 2),
        lambda a: 1 * (a > 1) + (a > 2),
        lambda a: np.rint(a - 0.5),
        lambda a: np.where(np.sum(a) > 9, a, 0),
        lambda a: np.clip(a, None, 2),
        lambda a: np.clip(-a, -2, None),
        lambda a: np.concatenate([a, [nan, inf], a > 1]),
        lambda a: np.concatenate([a > 1, a > 2]),
        lambda a: np.searchsorted(a, [2, nan], "right"),
        lambda a: a[:0] @ MATRIX[:0],
    ],
)
def test_an_expression_agrees(evaluate, expression):
    assert_same(evaluate(expression(constant(A))), expression(A))


def test_every_slice_agrees(evaluate):
    ends, values = (None, -9, -2, 0, 1, 4, 9), np.arange(5.0)
    slices = [slice(*parts) for parts in itertools.product(ends, ends, (None, 2, -1, -3))]
    assert evaluate([constant(values)[s] for s in slices]) == [values[s].tolist() for s in slices]


@pytest.mark.parametrize(
    "expression",
    [
        lambda a: a[3],
        lambda a: a[-4],
        lambda a: a[0.5],
        lambda a: a[::0],
        lambda a: a[A[:2] > 1],
        lambda a: a + A[:2],
        lambda a: a + "1",
        lambda a: ~a,
        lambda a: a @ A[:2],
        lambda a: np.min(a[:0]),
        lambda a: np.where(a > 1, A[:2], 0),
        lambda a: np.extract(A[:2] > 1, a),
        lambda a: np.concatenate([a, 1]),
        lambda a: interleave(a, A[:2]),
        lambda a: take(a, 0.5),
        lambda a: text("{a} {b}", a=a, b=A[:2]),
    ],
)
def test_a_mistake_raises_in_the_browser(evaluate, expression):
    with pytest.raises(ScriptError):
        evaluate(expression(constant(A)))


@pytest.mark.parametrize(
    "expression",
    [
        lambda a: a[:, 0],
        lambda a: a[None],
        lambda a: a[HOVER],
        lambda a: np.sum(a, 0),
        lambda a: np.sum(a, axis=0),
        lambda a: np.where(a),
        lambda a: np.interp(a, A, A, 0),
        lambda a: np.mean(a),
        lambda a: f"{a}",
        lambda a: 1 if a > 1 else 0,
    ],
)
def test_what_the_browser_cannot_do_raises_in_python(expression):
    with pytest.raises(TypeError):
        expression(constant(A))


def test_take_gives_nan_for_no_item(evaluate):
    assert_same(evaluate(take(A, HOVER)), nan)
    assert_same(evaluate(take(A, [2, -1, 3, nan])), [3, nan, nan, nan])
    assert_same(evaluate(take(MATRIX, HOVER)), [nan, nan])


def test_choose_leaves_the_other_branch_alone_and_mixes_text_with_numbers(evaluate):
    assert evaluate(choose(HOVER < 0, "none", constant(A)[7])) == "none"
    assert evaluate(choose(A > 1, "big", A)) == [1, "big", "big"]


def test_strokes_repeat_a_scalar_along_both_axes(evaluate):
    x, y = evaluate(strokes(A[:2], 0, A[:2], -0.45))
    assert_same(x, [1, 1, nan, 2, 2, nan])
    assert_same(y, [0, -0.45, nan, 0, -0.45, nan])
    assert evaluate(strokes(A[:0], 0, A[:0], 1)) == [[], []]
    assert [len(axis) for axis in evaluate(arrows(A, 0, A, 1, head=0.1))] == [21, 21]
