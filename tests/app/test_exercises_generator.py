"""Generated exercises are repeatable, varied, tidy and answerable."""

import numpy as np
import pytest

from svm_engine import Problem, solve
from svm_explainer.exercises import (
    PLANE_KINDS,
    Kind,
    check_option,
    check_separator,
    check_solution,
    check_support,
    generate,
)

SEEDS = range(20)
# Links hold only a kind and a seed. If these change, so does every link that was handed out.
PINNED = {
    ("support", 1): (
        "+(-4,-4) +(-3,-3) +(-3,-2) +(-2,-4) +(-2,-3) +(-2,-2) +(0,-4) -(1,1) -(1,4)",
        "C=None bias=True deleted=None then C=None",
    ),
    ("separator", 2): (
        "+(-3,0) +(0,4) +(2,4) -(3,1) -(4,-1) -(4,2)",
        "C=None bias=True deleted=None then C=None",
    ),
    ("solve", 7): (
        "+(-3,-2) +(-1,0) -(0,-4) +(0,2) -(2,1)",
        "C=None bias=False deleted=None then C=None",
    ),
    ("larger_c", 2027): (
        "-(-3,-2) -(-2,-2) -(-1,0) +(0,-3) +(1,-4)",
        "C=1/4 bias=True deleted=None then C=5/2",
    ),
    ("delete", 123456789): (
        "-(-4,-2) -(-4,-1) -(-3,-2) -(-2,2) +(1,-3)",
        "C=None bias=True deleted=0 then C=None",
    ),
}


def summary(exercise):
    problem = exercise.problem
    signs = ["+" if y > 0 else "-" for y in problem.y]
    points = " ".join(f"{sign}({p},{q})" for sign, (p, q) in zip(signs, problem.X, strict=True))
    after = exercise.after and exercise.after.problem.C
    return points, f"C={problem.C} bias={problem.bias} deleted={exercise.deleted} then C={after}"


@pytest.mark.parametrize(("kind", "seed"), PINNED)
def test_a_seed_keeps_its_exercise(kind, seed):
    assert summary(generate(kind, seed)) == PINNED[kind, seed]


@pytest.mark.parametrize("kind", PLANE_KINDS)
def test_exercises_are_varied_and_tidy(kind):
    solutions = [generate(kind, seed).solution for seed in SEEDS]
    assert len({solution.problem for solution in solutions}) == len(SEEDS)
    assert len({solution.w for solution in solutions}) >= len(SEEDS) // 2
    assert {solution.problem.bias for solution in solutions} == {True, False}
    for solution in solutions:
        assert all(x in range(-4, 5) for point in solution.problem.X for x in point)
        assert all(x.denominator <= 25 for x in (*solution.w, solution.b, *solution.alpha))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_model_answer_passes(seed):
    picking, drawing, solving = (generate(kind, seed) for kind in ("support", "separator", "solve"))
    assert check_support(picking, picking.solution.support).right
    assert check_separator(drawing, *np.array(drawing.boundary_points[:2], dtype=float)).right
    solution = solving.solution
    for write in str, lambda x: f"{float(x):.3f}":
        w, alpha = [*map(write, solution.w)], [*map(write, solution.alpha)]
        assert check_solution(solving, w, write(solution.b), alpha).right


@pytest.mark.parametrize("kind", [Kind.LARGER_C, Kind.DELETE])
def test_the_one_right_option_is_what_the_solver_finds(kind):
    outcomes = set()
    for seed in SEEDS:
        exercise = generate(kind, seed)
        old = exercise.problem.to_problem()
        if kind is Kind.DELETE:
            X, y = (np.delete(values, exercise.deleted, axis=0) for values in (old.X, old.y))
            new = Problem(X, y, c=old.C * len(y), bias=old.bias)
        else:
            new = exercise.after.problem.to_problem()
            assert new.c > old.c
        before, after = solve(old), solve(new)
        growth = round(float(after.w @ after.w - before.w @ before.w), 9)
        moved = not np.allclose([*before.w, before.b], [*after.w, after.b])
        word = "narrower" if growth > 0 else "wider" if growth else "moves" if moved else "stay"
        (right,) = [option for option in exercise.options if check_option(exercise, option).right]
        assert word in right
        outcomes.add(word)
    assert len(outcomes) >= 2


def test_no_option_chosen_is_not_judged():
    assert not check_option(generate("delete", 0), None).understood


def test_an_unknown_kind_is_told_the_known_ones():
    with pytest.raises(ValueError, match="support, separator"):
        generate("quiz", 0)
