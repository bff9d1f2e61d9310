"""Counting by class: the votes of one-vs-one, and precision and recall."""

from fractions import Fraction

from ..exercise import Kind, point_table
from ..generator import Dice
from ..notation import WorkedStep, label, number, points, vector
from ..rational import ExactProblem, dot
from .drawing import draw_line, draw_points
from .parts import GAP, Blank, Calculation, Part, Sketch, SketchLine, in_two_halves
from .writing import chain, score_at, score_formula

MATCHES = ((1, 2), (1, 3), (2, 3))


def votes(dice: Dice) -> Calculation:
    while True:  # until no two boundaries are parallel, and the new point is on none
        lines, (z,) = [draw_line(dice) for _ in MATCHES], draw_points(dice, 1, 3)
        scores = [dot(w, z) + b for w, b in lines]
        if all(scores) and len({w[0] / w[1] if w[1] else None for w, _ in lines}) == len(MATCHES):
            break
    winners = [j if value > 0 else k for (j, k), value in zip(MATCHES, scores, strict=True)]
    tally = {k: winners.count(k) for k in (1, 2, 3)}
    best, many = max(tally, key=tally.__getitem__), dice.pick(range(4, 13))
    names = [f"f_{{{j}{k}}}" for j, k in MATCHES]
    rows = [(name, score_formula(*line), GAP) for name, line in zip(names, lines, strict=True)]
    by_sign = (
        "A positive score votes for the first class of its pair, and a negative for the other."
    )
    most = "The class with the most votes wins, and a tie goes to the one with the lowest number."
    pairs = "Each class meets every other one, but that counts every pair twice."
    substitute = "Put the two coordinates of $z$ in for $x_1$ and $x_2$."
    parts = (
        Part(
            "Find the three scores of the new point.",
            tuple(Blank(f"{f}(z)", s, substitute) for f, s in zip(names, scores, strict=True)),
            ((r"\text{SVM}", r"\text{score}", r"\text{at } z"), *rows),
        ),
        Part(
            "Count the votes $v_k$ of each class. Which wins? A tie goes to the lowest number.",
            (
                *(Blank(f"v_{k}", count, by_sign) for k, count in tally.items()),
                Blank(r"\text{winner}", f"class {best}", most, tuple(f"class {k}" for k in tally)),
            ),
        ),
        Part(
            f"How many SVMs would one-vs-one train for {many} classes?",
            (Blank(r"\text{SVMs}", many * (many - 1) // 2, pairs),),
        ),
    )
    working = tuple(
        rf"{chain(f'{name}(z)', score_at(*line, z), number(value))},\quad \text{{class {winner}}}"
        for name, line, value, winner in zip(names, lines, scores, winners, strict=True)
    )
    steps = (
        WorkedStep("Ask each SVM", (by_sign,), working),
        WorkedStep(
            "Count the votes",
            (most, f"Here that is class {best}."),
            (r",\quad ".join(f"v_{k} = {count}" for k, count in tally.items()),),
        ),
        WorkedStep(
            "Count the pairs",
            (pairs,),
            (rf"{many} \cdot {many - 1} / 2 = {many * (many - 1) // 2}",),
        ),
    )
    question = (
        "One-vs-one has an SVM for each pair of three classes. The score $f_{jk}$ has class $j$ as "
        f"$+1$ and class $k$ as $-1$. Classify the new point $z = {vector(z)}$."
    )
    drawn = tuple(
        SketchLine(w, b, f"{j} against {k}", dash)
        for (w, b), (j, k), dash in zip(lines, MATCHES, ("solid", "dash", "dot"), strict=True)
    )
    return Calculation(Kind.VOTES, question, (), parts, steps, Sketch((), (), drawn, z, reach=3))


def precision(dice: Dice) -> Calculation:
    n = dice.pick((10, 12, 14, 15, 16))
    while True:  # until the rare class is rare, and both kinds of mistake occur
        (w, b), X = draw_line(dice), draw_points(dice, n, 4)
        scores = [dot(w, x) + b for x in X]
        y = tuple(1 if dice.chance(0.6 if value > 0 else 0.15) else -1 for value in scores)
        found, alarms, missed = (
            [i for i in range(n) if (y[i], scores[i] > 0) == outcome]
            for outcome in ((1, True), (-1, True), (1, False))
        )
        is_rare = 3 * y.count(1) <= n
        if all(scores) and is_rare and found and alarms and missed and len(alarms) <= 3:
            break
    side = "The score is positive on one side of the boundary. Try a point to see which."
    counts = {
        "found": (found, f"Count the points of class ${label(1)}$ with a positive score. {side}"),
        "missed": (missed, f"Count the points of class ${label(1)}$ with a negative score."),
        "false alarms": (alarms, f"Count the points of class ${label(-1)}$ with a positive score."),
    }
    shares = {
        "accuracy": (n - len(missed) - len(alarms), n, "all points that are classified rightly"),
        "precision": (len(found), len(found + alarms), "the points called rare that truly are"),
        "recall": (len(found), len(found + missed), "the truly rare points that are found"),
    }
    parts = (
        Part(
            "Count the rare points that it finds, those that it misses, and its false alarms.",
            tuple(Blank(rf"\text{{{name}}}", len(at), hint) for name, (at, hint) in counts.items()),
        ),
        Part(
            "Grade it, with each share as a fraction or a decimal.",
            tuple(
                Blank(rf"\text{{{name}}}", Fraction(top, bottom), f"It is the share of {whom}.")
                for name, (top, bottom, whom) in shares.items()
            ),
        ),
    )
    sorting = (
        f"It finds {points(found)}, and misses {points(missed)}.",
        f"It raises a false alarm at {points(alarms)}.",
    )
    steps = (
        WorkedStep("Sort the points", sorting),
        *(
            WorkedStep(
                f"Find the {name}",
                (f"This is the share of {whom}: {top} of {bottom}.",),
                (rf"\text{{{name}}} = {number(Fraction(top, bottom))}",),
            )
            for name, (top, bottom, whom) in shares.items()
        ),
    )
    question = (
        f"Of these {n} points, those of class $+1$ are the rare ones. A classifier "
        f"calls a point rare if its score $f(x) = {score_formula(w, b)}$ is positive."
    )
    sketch = Sketch(X, y, (SketchLine(w, b, "boundary"),))
    table = in_two_halves(point_table(ExactProblem(X, y)))
    return Calculation(Kind.PRECISION, question, table, parts, steps, sketch)
