"""Every valid answer passes, and a wrong one is told which condition fails, and where."""

import math
import re

import pytest

from svm_engine import Problem
from svm_explainer.exercises import (
    Kind,
    check_option,
    check_separator,
    check_solution,
    check_support,
    from_scene,
    generate,
)


def scene(X, y, c=math.inf, **settings):
    return from_scene(Problem(X, y, c=c, **settings))


@pytest.fixture
def square():
    """The boundary is x₁ = 0. Optimal α are (t, ½ − t, t, ½ − t, 0)."""
    return scene([(1, 1), (1, -1), (-1, 1), (-1, -1), (3, 0)], [1, 1, -1, -1, 1])


@pytest.fixture
def thirds():
    """w = (2/3, 0), b = −1 and α = (2/9, 2/9)."""
    return scene([(3, 0), (0, 0)], [1, -1])


@pytest.mark.parametrize("picked", [[0, 2], [1, 3], [0, 1, 2, 3]])
def test_the_support_of_any_optimal_alpha_passes(square, picked):
    assert check_support(square, picked).right


@pytest.mark.parametrize(
    ("picked", "condition", "lit"),
    [
        ([0, 2, 4], "slackness", (4,)),
        ([0, 1], "both classes", (2, 3)),
        ([0, 3], "cannot give the optimal", (1, 2)),
        ([0, 1, 2], "to be 0. Look again at point 2", (1,)),
    ],
)
def test_a_wrong_pick_is_told_its_condition(square, picked, condition, lit):
    verdict = check_support(square, picked)
    assert (verdict.right, verdict.points) == (False, lit)
    assert condition in verdict.message
    discreet = check_support(square, picked, name_points=False)
    assert (discreet.right, discreet.points) == (False, ())
    assert discreet.message == verdict.message.partition(" Look again")[0]


@pytest.mark.parametrize("line", [((0, 0), (0, 1)), ((0.0, 2.5), ("0", "−1/2"))])
def test_any_two_points_of_the_widest_separator_pass(square, line):
    assert check_separator(square, *line).right


@pytest.mark.parametrize(
    ("line", "advice", "lit"),
    [
        (((2, 0), (2, 1)), "must separate", (0, 1)),
        (((1, 0), (1, 1)), "must separate", (0, 1)),
        (((0.5, 0), (0.5, 1)), r"only $\tfrac{1}{2}$, at points 1 and 2. Shift", (0, 1)),
        (((0, 0), (1, 2)), r"{\sqrt{5}}{5} \approx 0.447$, at points 1 and 4. Try turn", (0, 3)),
    ],
)
def test_a_wrong_line_is_told_what_to_do(square, line, advice, lit):
    verdict = check_separator(square, *line)
    assert (verdict.right, verdict.points) == (False, lit)
    assert advice in verdict.message


@pytest.mark.parametrize(
    ("first", "second", "right"),
    [
        (("1/3", "11/6"), ("2", "−3/2"), True),
        (("0,33", "1,83"), ("2", "−1,5"), True),
        (("0.3", "1.8"), ("2", "-1.5"), False),
        (("0.33", "1.86"), ("2", "-1.5"), False),
        (("0.500", "1.500"), ("0.501", "1.499"), False),  # too near to give a direction
    ],
)
def test_points_of_the_boundary_may_be_fractions_or_correctly_rounded(first, second, right):
    assert check_separator(generate("separator", 1), first, second).right is right


def test_long_decimals_do_not_come_back_as_long_fractions(square, thirds):
    long = "0.1234567890123456789012345678901234567"
    verdicts = [
        check_separator(square, (long, "0.987654321"), ("0.2", "7.123456789")),
        check_solution(thirds, ["2/3", "0"], "-1", [long, "1/7777777"]),
        check_solution(thirds, ["9" * 39, long], "-1", ["1", "1"]),
    ]
    for verdict in verdicts:
        assert "\\ldots" in verdict.message
        assert not re.search(r"\d{7}", verdict.message)


@pytest.mark.parametrize("kind", [Kind.LARGER_C, Kind.DELETE])
def test_a_wrong_prediction_is_told_the_same_whatever_is_right(kind):
    exercises = [generate(kind, seed) for seed in range(10)]
    wrong = [check_option(e, o) for e in exercises for o in e.options if o != e.change]
    assert len({exercise.change for exercise in exercises}) > 1
    assert len({(re.sub(r"point \d", "", v.message), v.points, v.right) for v in wrong}) == 1


def test_without_a_bias_the_line_must_pass_through_the_origin():
    exercise = scene([(3, 0), (-1, 0)], [1, -1], bias=False)
    assert check_separator(exercise, (0, 0), (0, 1)).right
    assert "origin" in check_separator(exercise, (1, 0), (1, 1)).message


@pytest.mark.parametrize(
    "alpha",
    [
        ["1/4", "0.25", "0,25", "¼", "0"],
        ["1/2", "", ".5", "", ""],
        ["1/6", "1/3", "1 / 6", "2/6", "−0"],
        ["0.167", "0.333", "0.17", "1/3", "0.00"],
    ],
)
def test_any_optimal_alpha_passes_however_it_is_typed(square, alpha):
    assert check_solution(square, ["1", "0"], "0", alpha).right


@pytest.mark.parametrize(
    ("w1", "right"),
    [("2/3", True), ("0.67", True), ("0,667", True), ("0.7", False), ("0.66", False)],
)
def test_a_decimal_passes_if_correctly_rounded_to_two_places_or_more(thirds, w1, right):
    assert check_solution(thirds, [w1, "0"], "−1", ["0.222", "0.22"]).right is right


def test_any_b_of_its_interval_passes():
    exercise = scene([(2, 0), (0, 0)], [1, -1], c=0.5)
    answers = "-1", "-1/3", "0", "0.1"
    verdicts = [check_solution(exercise, ["1/2", "0"], b, ["1/4", "1/4"]) for b in answers]
    assert [verdict.right for verdict in verdicts] == [True, True, True, False]


@pytest.mark.parametrize(
    ("b", "alpha", "message", "lit"),
    [
        ("-2", ["2/9", "2/9"], r"\ge 1$ fails at point 1: $y_{1} f(x_{1}) = 0", (0,)),
        ("-1", ["2/9", "-1"], r"\alpha_i \ge 0$ fails at point 2", (1,)),
        ("-1", ["0.222", "1"], r"= 0$ fails: your multipliers give $-\tfrac{7}{9}", (0, 1)),
        ("-1", ["1", "1"], r"= (3, 0)$, but your $w$ is $(\tfrac{2}{3}, 0)", (0, 1)),
    ],
)
def test_a_wrong_solution_is_told_its_mistake_not_its_rounding(thirds, b, alpha, message, lit):
    verdict = check_solution(thirds, ["0.67", "0"], b, alpha)
    assert (verdict.right, verdict.points) == (False, lit)
    assert message in verdict.message


@pytest.mark.parametrize(
    "junk",
    ["", "abc", "1/0", "1e999999999", "9" * 10**6, "nan", "1½", "2²", "1 2", "1,2,3", "<b>"],
    ids=lambda junk: junk[:12],
)
def test_junk_is_not_judged(thirds, junk):
    verdict = check_solution(thirds, ["1", junk], "0", ["0", "0"])
    assert not verdict.understood
    assert verdict.message.startswith("$w_{2}$ ")


def test_incomplete_answers_are_not_judged(square):
    verdicts = [
        check_support(square, []),
        check_support(square, [5]),
        check_separator(square, (1, 1), (1, 1)),
        check_separator(square, (math.nan, 1), (1e300, 1)),
        check_solution(square, ["1", "0"], "0", ["1"]),
    ]
    assert not any(verdict.understood or verdict.right for verdict in verdicts)
