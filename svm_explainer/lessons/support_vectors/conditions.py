"""The optimality conditions, checked live: as Rosenberg's implications, and point by point."""

import numpy as np

from svm_explainer.analysis.support import implications
from svm_explainer.figures.fit import Fit
from svm_explainer.live import Element, Value, choose, count, el, remember, take, text, variable
from svm_explainer.scene import Scene
from svm_explainer.ui.table import Column, swatch, table

CLAIM = variable("claim")  # the implication under the pointer
NO_CEILING = {"0 < α < c/n": "α > 0", "0 ≤ α ≤ c/n": "α ≥ 0"}


def checklist(fit: Fit) -> tuple[Element, Value]:
    """Return the list, and which points the hovered implication speaks of."""
    items, lit = [], np.zeros(fit.problem.n)
    for index, claim in enumerate(implications(fit.alpha, fit.margins, fit.ceiling)):
        premise, conclusion = claim.premise, claim.conclusion
        if fit.problem.hard:
            premise, conclusion = (NO_CEILING.get(part, part) for part in (premise, conclusion))
            if "c/n" in premise + conclusion:
                continue
        broken = np.sum(claim.broken)
        verdict = choose(
            broken > 0,
            text("✗ fails at {k}", k=count(broken, "point")),
            text("✓ {k}", k=count(np.sum(claim.applies), "point")),
        )
        parts = (el("span", part) for part in (premise, "⇒", conclusion, verdict))
        hover = {"hover": remember("claim", index)}
        items.append(el("li", *parts, tabindex=0, data_lit=index == CLAIM, on=hover))
        lit = choose(index == CLAIM, claim.applies, lit)
    return el("ol.claims", *items), lit


def condition_table(scene: Scene, fit: Fit) -> Element:
    kind = 1 * fit.support + 1 * fit.bound

    def named(point: Value) -> Element:
        word = take(["α = 0", "free", "bound"], take(kind, point))
        return el("span", word, " ", swatch(take(scene.points.y, point)))

    columns = [Column("α", fit.alpha), Column("y·f", fit.margins, "3f")]
    if scene.hard:
        columns.append(Column("α(1−y·f)", fit.alpha * (1 - fit.margins), "3f"))
    else:
        columns += [
            Column("ξ", fit.slack, "3f"),
            Column("α(1−y·f−ξ)", fit.alpha * (1 - fit.margins - fit.slack), "3f"),
            Column("(c/n−α)ξ", (fit.ceiling - fit.alpha) * fit.slack, "3f"),
        ]
    columns.append(Column("status", kind, named))
    return table(
        "conditions",
        "The optimality conditions at each point",
        columns,
        len(scene.points),
        falling_first=True,
    )
