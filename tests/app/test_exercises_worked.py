"""Worked solutions, on the screen and in LaTeX."""

import math
import re
import shutil
import subprocess
from fractions import Fraction

import pytest

from svm_engine import Problem
from svm_explainer.exercises import (
    Kind,
    NoExactSolutionError,
    answer_key,
    from_scene,
    generate,
    problem_sheet,
    worked_solution,
)
from svm_explainer.exercises.notation import indexed, root

SQUARE = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
SCENES = {
    "Every b between them is optimal": Problem([(2, 0), (0, 0)], [1, -1], c=0.5),
    "Here w = 0": Problem(SQUARE, [1, -1, -1, 1], c=4),
    "Other multipliers are optimal too": Problem(SQUARE, [1, 1, -1, -1], c=math.inf),
    "also touches point 3": Problem([(1, 0), (-1, 0), (1, 2)], [1, -1, 1], c=math.inf),
    "Set αᵢ = C at points 1 and 2": Problem([(100, 0.25), (-0.1, 7)], [1, -1], c=1e-4),
}


@pytest.fixture(scope="module")
def exercises():
    generated = [generate(kind, seed) for kind in Kind for seed in range(8)]
    return generated + [from_scene(problem) for problem in SCENES.values()]


def test_two_points_are_solved_step_by_step():
    steps = worked_solution(from_scene(Problem([(1, 1), (2, 3)], [-1, 1], c=math.inf)))
    assert steps[2].formulas == ("w₁ = −α₁ + 2α₂", "w₂ = −α₁ + 3α₂")
    assert steps[3].formulas[:3] == ("−2α₁ + 5α₂ + b = −1", "−5α₁ + 13α₂ + b = 1", "−α₁ + α₂ = 0")
    assert steps[4].table[1] == ("1", "(1, 1)", "−1", "1", "2/5")
    assert steps[-1].formulas == ("w = (2/5, 4/5),  b = −11/5", "α = (2/5, 2/5)")


def test_every_printed_equation_holds_at_the_solution(exercises):
    term = r"([+−]?) ?\(?([\d/]*)\)?([wα][₀-₉]+|b)?"
    checked = 0
    for exercise in exercises:
        solution = exercise.solution
        values = {"": 1, "b": solution.b, "w₁": solution.w[0], "w₂": solution.w[1]}
        values |= {indexed("α", i): alpha for i, alpha in enumerate(solution.alpha)}
        for formula in (f for step in worked_solution(exercise) for f in step.formulas):
            if re.fullmatch(r"[−+ \d/()wαb₀-₉]+=[−+ \d/()α₀-₉]+", formula):
                left, right = (
                    sum(
                        (-1 if sign == "−" else 1) * Fraction(size or 1) * values[symbol]
                        for sign, size, symbol in re.findall(term, side)
                        if size or symbol
                    )
                    for side in formula.split("=")
                )
                assert left == right, formula
                checked += 1
    assert checked > 100


@pytest.mark.parametrize("remark", SCENES)
def test_special_cases_are_explained(remark):
    steps = worked_solution(from_scene(SCENES[remark]))
    assert any(remark in sentence for step in steps for sentence in step.sentences)


@pytest.mark.parametrize(
    ("square", "text"), [("9/4", "3/2"), ("8", "2√2 ≈ 2.828"), ("1/5", "√5/5 ≈ 0.447")]
)
def test_roots_are_simplified(square, text):
    assert root(Fraction(square)) == text


def test_the_screen_gets_no_markup_and_latex_no_unicode(exercises):
    for exercise in exercises:
        steps = worked_solution(exercise)
        texts = [text for step in steps for text in (step.title, *step.sentences, *step.formulas)]
        assert not re.search(r"[$\\_*{}]", " ".join([exercise.question, *texts]))
    assert problem_sheet(exercises).isascii()
    assert answer_key(exercises).isascii()


def test_the_sheet_hides_what_the_key_shows():
    exercises = [from_scene(Problem([(1, 1), (2, 3)], [-1, 1], c=math.inf))]
    for giveaway in r"\node[ring]", r"\draw[thick]", r"b = -\tfrac{11}{5}":
        assert giveaway in answer_key(exercises)
        assert giveaway not in problem_sheet(exercises)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
@pytest.mark.parametrize("render", [problem_sheet, answer_key])
def test_the_documents_compile(render, exercises, tmp_path):
    (tmp_path / "paper.tex").write_text(render(exercises[::4] + exercises[-len(SCENES) :]))
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout[-1000:]
    assert "Overfull" not in run.stdout


@pytest.mark.parametrize(
    ("problem", "cause"),
    [
        (Problem([(i, 0) for i in range(21)], [1] * 20 + [-1]), "at most 20 points"),
        (Problem([(1e300, 0), (0, 0)], [1, -1]), "within ±100"),
        (Problem([(1, 0), (0, 0)], [1, -1], c=1e9), "c ≤ 1,000,000"),
    ],
)
def test_a_scene_that_does_not_qualify_is_told_why(problem, cause):
    with pytest.raises(NoExactSolutionError, match=cause):
        from_scene(problem)
