"""Each calculation's answers, worked out again from what the student is shown."""

import hashlib
import math
import re
from fractions import Fraction

import numpy as np
import pytest
from pytest import approx
from sklearn.metrics import accuracy_score, hinge_loss, precision_score, recall_score
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel
from sklearn.svm import SVC

from svm_engine import Problem, solve
from svm_explainer.course.text import outline
from svm_explainer.exercises import Kind, Mark, check, make_exercise, mark, right_answer, unreadable
from svm_explainer.exercises.calculations import BUILDERS

SEEDS = range(25)
# Links hold only a kind and a number. If these change, so does every link that was handed out.
PINNED = {
    "hinge": "5bf907ac",
    "lagrangian": "fdf83923",
    "dual": "8c14dd9d",
    "kkt": "bfc64f8e",
    "recover": "42904f03",
    "gram": "b6128b2b",
    "score": "4c18ec59",
    "votes": "ff79c860",
    "precision": "7ce5287c",
    "tube": "d90a7a8c",
    "nu": "83a51661",
}


def numbers(latex):
    latex = re.sub(r"\\tfrac\{(\d+)\}\{(\d+)\}", r"\1/\2", latex)
    return [float(Fraction(found)) for found in re.findall(r"-?\d+(?:/\d+)?", latex)]


class Shown:
    """Reads a problem off its text and its table, and holds the values that it expects."""

    def __init__(self, kind, seed):
        self.exercise = exercise = make_exercise(kind, seed)
        self.text = " ".join([exercise.question, *(part.prompt for part in exercise.parts)])
        self.expected = [b.value if b.options else float(b.value) for b in exercise.blanks]
        header, *rows = exercise.table or exercise.parts[0].table or [()]
        if header.count("i") == 2:  # a long table stands in two halves
            header, rows = header[:3], [row[k : k + 3] for k in (0, 3) for row in rows]
            rows = [row for row in rows if numbers(row[0])]
        self.columns = {
            name: np.squeeze([numbers(row[k]) for row in rows])
            for k, name in enumerate(header)
            if name in ("x_i", "y_i", r"\alpha_i")
        }
        self.X, self.y, self.alpha = map(self.columns.get, ("x_i", "y_i", r"\alpha_i"))

    def given(self, symbol):
        return np.squeeze(numbers(re.search(rf"\${re.escape(symbol)} = ([^$]+)\$", self.text)[1]))

    def score(self, formula=None, **values):
        formula = formula or re.search(r"\$f\(x\) = ([^$]+)\$", self.text)[1]
        formula = re.sub(r"\\tfrac\{(\d+)\}\{(\d+)\}", r"\1/\2", formula)
        return eval(re.sub(r"(\d)x", r"\1*x", formula), {}, values)

    def kernel(self, A, B):
        if "RBF" in self.text:
            return rbf_kernel(A, B, gamma=math.log(2))
        return polynomial_kernel(A, B, int(re.search(r"\)\^(\d)", self.text)[1]), 1, 1)

    def problem(self):
        c = float(self.given("c")) if "soft-margin" in self.text else math.inf
        return Problem(self.X, self.y, c=c, bias="with a bias" in self.text)


def each(kind):
    return [Shown(kind, seed) for seed in SEEDS]


def test_the_lagrangian_is_the_one_that_the_table_defines():
    for shown in each("lagrangian"):
        p, q, (r, w1, w2, least) = np.split(shown.expected, [3, 6])
        k = int(re.search(r"of point (\d)", shown.text)[1]) - 1
        for v in np.random.default_rng(0).normal(size=(4, 3)):
            constraints = 1 - shown.y * (shown.X @ v[:2] + v[2])
            assert 1 + p @ v == approx(constraints[k])
            assert q @ v + r == approx(shown.alpha @ constraints)
        assert [w1, w2, 0] == approx(-q)
        assert least == approx(r - q @ q / 2)
        assert least <= solve(shown.problem()).w @ solve(shown.problem()).w / 2 + 1e-9


def test_the_dual_is_that_of_the_solver():
    forms = set()
    for shown in each("dual"):
        problem = shown.problem()
        solution, Q = solve(problem), np.outer(shown.y, shown.y) * (shown.X @ shown.X.T)
        alpha = solution.alpha
        value = alpha.sum() - alpha @ Q @ alpha / 2
        assert shown.expected == approx(
            [-Q[0, 0] / 2, -Q[0, 1], -Q[1, 1] / 2, *alpha, value, *solution.w]
        )
        forms.add((problem.bias, problem.hard))
    assert len(forms) == 3


def test_all_conditions_hold_just_when_the_candidate_is_optimal():
    failed, optimal = set(), 0
    for shown in each("kkt"):
        w, b, alpha, y = shown.given("w"), shown.given("b"), shown.alpha, shown.y
        margins, v = y * (shown.X @ w + b), (alpha * y) @ shown.X
        assert shown.expected[:-4] == approx([*margins, *v, alpha @ y])
        holds = [
            margins.min() > 1 - 1e-9,
            alpha.min() >= 0,
            np.allclose([*v, alpha @ y], [*w, 0]),
            np.allclose(alpha * (1 - margins), 0),
        ]
        assert shown.expected[-4:] == ["holds" if ok else "fails" for ok in holds]
        if all(holds):
            solution = solve(shown.problem())
            assert [*w, b] == approx([*solution.w, solution.b])
        optimal += all(holds)
        failed |= {k for k, ok in enumerate(holds) if not ok}
    assert optimal
    assert failed == {0, 1, 2, 3}


def test_what_is_recovered_is_the_solvers_optimum():
    for shown in each("recover"):
        solution = solve(shown.problem())
        slack = np.maximum(0, 1 - shown.y * (shown.X @ solution.w + solution.b))
        assert shown.expected == approx([*solution.w, solution.b, *slack], abs=1e-9)
        assert (shown.alpha * shown.y) @ shown.X == approx(solution.w, abs=1e-9)


def test_the_gram_matrix_is_scikit_learns():
    for shown in each("gram"):
        K = shown.kernel(shown.X, shown.X)
        i, j = (int(k) - 1 for k in re.search(r"points (\d) and (\d)", shown.text).groups())
        assert shown.expected == approx([*K[np.triu_indices(3)], K[i, i] - 2 * K[i, j] + K[j, j]])


def test_the_score_is_that_of_a_trained_svm():
    for shown in each("score"):
        similar = shown.kernel([shown.given("z")], shown.X)
        svc = SVC(C=1e6, kernel="precomputed", tol=1e-9).fit(
            shown.kernel(shown.X, shown.X), shown.y
        )
        (value,) = svc.decision_function(similar)
        assert shown.expected[:4] == approx([*similar[0], value], abs=1e-5)
        assert similar[0] @ (shown.alpha * shown.y) + shown.given("b") == approx(shown.expected[3])
        assert shown.expected[4] == ("positive" if value > 0 else "negative")


def test_the_hinge_loss_is_scikit_learns():
    for shown in each("hinge"):
        f = shown.score(x_1=shown.X[:, 0], x_2=shown.X[:, 1])
        w = shown.score(x_1=np.array([1, 0]), x_2=np.array([0, 1])) - shown.score(x_1=0, x_2=0)
        assert shown.expected[:-1:2] == approx(shown.y * f)
        assert shown.expected[1::2] == approx(np.maximum(0, 1 - shown.y * f))
        assert shown.expected[-1] == approx(w @ w / 2 + shown.given("c") * hinge_loss(shown.y, f))


def test_the_tube_charges_only_what_lies_outside():
    for shown in each("tube"):
        residuals, w = shown.y - shown.score(x=shown.X), shown.score(x=1) - shown.score(x=0)
        slack = np.maximum(0, abs(residuals) - shown.given(r"\varepsilon"))
        total = w**2 / 2 + shown.given("c") * slack.mean()
        assert shown.expected == approx([*np.column_stack([residuals, slack]).ravel(), total])


def test_the_votes_are_counted_and_some_are_tied():
    tallies = set()
    for shown in each("votes"):
        x1, x2 = shown.given("z")
        scores = [shown.score(row[1], x_1=x1, x_2=x2) for row in shown.exercise.parts[0].table[1:]]
        tally = np.bincount(np.where(np.array(scores) > 0, [0, 0, 1], [1, 2, 2]), minlength=3)
        pairs = math.comb(int(re.search(r"(\d+) classes", shown.text)[1]), 2)
        assert shown.expected == [*scores, *tally, f"class {tally.argmax() + 1}", pairs]
        tallies.add(tally.max())
    assert tallies == {1, 2}


def test_precision_and_recall_are_scikit_learns():
    for shown in each("precision"):
        X, y, sketch = shown.X, shown.y, shown.exercise.sketch
        assert np.array_equal(X, sketch.X)
        assert np.array_equal(y, sketch.y)
        called = np.sign(shown.score(x_1=X[:, 0], x_2=X[:, 1]))
        counts = [np.sum((y == a) & (called == b)) for a, b in ((1, 1), (1, -1), (-1, 1))]
        shares = [grade(y, called) for grade in (accuracy_score, precision_score, recall_score)]
        assert shown.expected == approx(counts + shares)


def test_nu_bounds_the_solvers_counts():
    for shown in each("nu"):
        X, y = np.array(shown.exercise.sketch.X, dtype=float), np.array(shown.exercise.sketch.y)
        solution = solve(Problem(X, y, c=float(shown.given("c"))))
        share, most, least, highest = shown.expected
        assert f"{sum(y > 0)} of class $+1$, and {sum(y < 0)} of class $-1$" in shown.text
        assert solution.alpha.sum() == approx(shown.given(r"\sum_i \alpha_i"))
        assert share == approx(solution.alpha.sum() / shown.given("c"))
        assert np.sum(y * (X @ solution.w + solution.b) < 1 - 1e-9) <= most
        assert np.sum(solution.alpha > 0) >= least
        assert least - 1 < round(share * len(y), 9) < most + 1
        assert share <= highest == approx(2 * min(np.mean(y > 0), np.mean(y < 0)))


@pytest.mark.parametrize("kind", BUILDERS)
def test_a_number_keeps_its_problem(kind):
    answers = str([right_answer(make_exercise(kind, seed)) for seed in range(5)])
    assert hashlib.sha256(answers.encode()).hexdigest()[:8] == PINNED[kind]


@pytest.mark.parametrize("kind", BUILDERS)
def test_every_blank_counts_and_gets_its_own_hint(kind):
    exercise = make_exercise(kind, 1)
    right = right_answer(exercise)["typed"]
    for k, blank in enumerate(exercise.blanks):
        other = next((o for o in blank.options if o != blank.value), None) or str(blank.value + 1)
        wrong, unfinished = ({"typed": [*right[:k], text, *right[k + 1 :]]} for text in (other, ""))
        assert mark(exercise, wrong) == mark(exercise, unfinished) == Mark.WRONG
        assert blank.hint in check(exercise, wrong).message
        assert (blank.symbol in check(exercise, wrong, False).message) == (not blank.options)
        assert check(exercise, unfinished).message.startswith("So far, so good")
        assert unreadable(exercise, wrong) == ""
        assert blank.symbol in unreadable(exercise, unfinished)


def test_what_is_missing_is_told_alike_after_a_right_entry_and_a_wrong_one():
    exercise = make_exercise("gram", 1)
    first = right_answer(exercise)["typed"][0]
    assert (
        unreadable(exercise, {"typed": [first]}) == unreadable(exercise, {"typed": ["999"]}) != ""
    )


def test_a_decimal_passes_only_if_it_is_correctly_rounded():
    exercise = make_exercise("precision", 0)
    *others, recall = right_answer(exercise)["typed"]
    assert recall == "2/3"
    marks = [mark(exercise, {"typed": [*others, text]}) for text in ("0,67", "4/6", "0.66", "0.7")]
    assert marks == [Mark.RIGHT, Mark.RIGHT, Mark.WRONG, Mark.WRONG]


def test_each_lesson_links_to_a_kind_of_its_own():
    kinds = [Kind(lesson.exercises) for lesson in outline().values()]
    assert len(set(kinds)) == len(kinds)
