"""Worked solutions, on the screen and in LaTeX."""

import math
import re
import shutil
import subprocess
from fractions import Fraction
from xml.etree import ElementTree

import pytest

from svm_engine import Problem
from svm_explainer.exercises import (
    PLANE_KINDS,
    Kind,
    NoExactSolutionError,
    Paper,
    answer_key,
    from_scene,
    generate,
    make_exercise,
    problem_sheet,
    worked_solution,
)
from svm_explainer.exercises.notation import number, root
from svm_explainer.writing.markdown import to_html

AWKWARD_NAMES = [
    "Nguyễn Thị Phương Thảo Đặng, Łukasz Wałęsa, Þórður Çelik-Ștefan Dvořák Anaïs",
    r"\bye {a} $b$ & 100% #1 _x^ ~ <y> | [z] ``!` --",
    "李明 Li",
    "W" * 80,
]
SQUARE = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
SCENES = {
    "Every $b$ between them is optimal": Problem([(2, 0), (0, 0)], [1, -1], c=0.5),
    "Here $w = 0$": Problem(SQUARE, [1, -1, -1, 1], c=4),
    "Other multipliers are optimal too": Problem(SQUARE, [1, 1, -1, -1], c=math.inf),
    "also touches point 3": Problem([(1, 0), (-1, 0), (1, 2)], [1, -1, 1], c=math.inf),
    r"Set $\alpha_i = C$ at points 1 and 2": Problem([(100, 0.25), (-0.1, 7)], [1, -1], c=1e-4),
}


@pytest.fixture(scope="module")
def exercises():
    generated = [generate(kind, seed) for kind in PLANE_KINDS for seed in range(8)]
    return generated + [from_scene(problem) for problem in SCENES.values()]


@pytest.fixture(scope="module")
def calculations():
    kinds = [kind for kind in Kind if kind not in PLANE_KINDS]
    return [make_exercise(kind, seed) for kind in kinds for seed in range(8)]


def plain(latex):
    """Write a formula as one would type it, as in w1 = -2/5a1."""
    latex = re.sub(r"\\tfrac\{(\d+)\}\{(\d+)\}", r"\1/\2", latex.replace(r"\alpha", "a"))
    return re.sub(r"\\quad|\\allowbreak |[_{}]", "", latex)


def test_two_points_are_solved_step_by_step():
    steps = worked_solution(from_scene(Problem([(1, 1), (2, 3)], [-1, 1], c=math.inf)))
    formulas = [[*map(plain, step.formulas)] for step in steps]
    assert formulas[2] == ["w1 = -a1 + 2a2", "w2 = -a1 + 3a2"]
    assert formulas[3][:3] == ["-2a1 + 5a2 + b = -1", "-5a1 + 13a2 + b = 1", "-a1 + a2 = 0"]
    assert [*map(plain, steps[4].table[1])] == ["1", "(1, 1)", "-1", "1", "2/5"]
    assert formulas[-1] == ["w = (2/5, 4/5), b = -11/5", "a = (2/5, 2/5)"]


def test_every_printed_equation_holds_at_the_solution(exercises):
    term = r"([+-]?) ?([\d/]*)([wa]\d+|b)?"
    checked = 0
    for exercise in exercises:
        solution = exercise.solution
        values = {"": 1, "b": solution.b, "w1": solution.w[0], "w2": solution.w[1]}
        values |= {f"a{i + 1}": alpha for i, alpha in enumerate(solution.alpha)}
        for formula in (plain(f) for step in worked_solution(exercise) for f in step.formulas):
            if re.fullmatch(r"[-+ \d/wab]+=[-+ \d/a]+", formula):
                left, right = (
                    sum(
                        (-1 if sign == "-" else 1) * Fraction(size or 1) * values[symbol]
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
    assert any(remark in sentence for step in steps for sentence in step.prose)


@pytest.mark.parametrize(
    ("square", "text"),
    [
        ("9/4", r"\tfrac{3}{2}"),
        ("8", r"2\sqrt{2} \approx 2.828"),
        ("1/5", r"\tfrac{\sqrt{5}}{5} \approx 0.447"),
        ("2.000000001", r"1.4142{\ldots}"),
    ],
)
def test_roots_are_simplified(square, text):
    assert root(Fraction(square)) == text


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("-999999/7001", r"-\tfrac{999999}{7001}"),
        ("0.666666666", r"0.66666{\ldots}"),
        ("-1/30000000", r"-3.3333{\ldots}\cdot 10^{-8}"),
        ("25e-9", r"2.5\cdot 10^{-8}"),
    ],
)
def test_a_long_fraction_is_cut_to_a_decimal(value, text):
    assert number(Fraction(value)) == text


def test_all_mathematics_is_typeset_and_in_the_words_of_the_course(exercises, calculations):
    for exercise in exercises + calculations:
        texts = [exercise.question, *getattr(exercise, "options", ())]
        for part in getattr(exercise, "parts", ()):
            texts += [part.prompt, *(f"${blank.label}$ {blank.hint}" for blank in part.blanks)]
        for step in worked_solution(exercise):
            texts += [step.title, *step.prose, *(f"$${formula}$$" for formula in step.formulas)]
            texts += [f"${cell}$" for row in step.table for cell in row]
        for text in texts:
            shown = "".join(ElementTree.fromstring(f"<div>{to_html(text)}</div>").itertext())
            assert not re.search(r"[$\\_{}]|\b(band|ceiling|stem|room)\b", shown), text
            assert not re.search(r"[=<>]|\b[wbcC]\b", re.sub(r"\$+.+?\$+", "", text)), text


def test_the_sheets_are_ascii(exercises, calculations):
    assert problem_sheet([Paper(exercises + calculations)]).isascii()
    assert answer_key([Paper(exercises + calculations)]).isascii()


def test_the_sheet_hides_what_the_key_shows():
    exercises = [from_scene(Problem([(1, 1), (2, 3)], [-1, 1], c=math.inf))]
    for giveaway in r"\node[ring]", r"\draw[thick]", r"b = -\tfrac{11}{5}":
        assert giveaway in answer_key([Paper(exercises)])
        assert giveaway not in problem_sheet([Paper(exercises)])


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
@pytest.mark.parametrize("render", [problem_sheet, answer_key])
def test_the_documents_compile(render, exercises, calculations, tmp_path):
    papers = [Paper(exercises[::4] + calculations[::4], 1), Paper(exercises[-len(SCENES) :])]
    papers += [Paper(calculations[:1], 1, name) for name in AWKWARD_NAMES]
    (tmp_path / "paper.tex").write_text(render(papers))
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
