"""The optimality conditions, checked live: as Rosenberg's implications, and point by point."""

import numpy as np

from svm_explainer.figures.fit import Fit
from svm_explainer.live import Element, Values, choose, count, el, remember, text, variable
from svm_explainer.scene import Scene
from svm_explainer.ui.table import TableColumn, table

from .mathematics import implications

CLAIM = variable("claim")  # the implication under the pointer
WITHOUT_UPPER_BOUND = {"0 < α < c/n": "α > 0", "0 ≤ α ≤ c/n": "α ≥ 0"}


def checklist(fit: Fit) -> tuple[Element, Values]:
    """Return the list, and which points the hovered implication speaks of."""
    items = []
    lit: Values = np.zeros(fit.problem.n)
    for index, claim in enumerate(implications(fit.alpha, fit.margins, fit.C)):
        premise, conclusion = claim.premise, claim.conclusion
        if fit.problem.hard:
            premise, conclusion = (
                WITHOUT_UPPER_BOUND.get(part, part) for part in (premise, conclusion)
            )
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
    """Each point's two factors, and their product."""
    short = 1 - fit.margins if scene.hard else 1 - fit.margins - fit.slack
    columns = [
        TableColumn("α", fit.alpha, "2f"),
        TableColumn("1 − y·f" if scene.hard else "1 − y·f − ξ", short, "2f"),
        TableColumn("product", fit.alpha * short, "2f"),
    ]
    label = "Complementary slackness at each point"
    return table("conditions", label, columns, len(scene.points))
