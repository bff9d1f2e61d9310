"""The game's payoff, term by term. An infinite one is reached before the student's eyes."""

import math
from dataclasses import replace

import numpy as np

from svm_engine import Solution
from svm_explainer.figures.fit import Fit
from svm_explainer.live import Element, Value, choose, constant, count, el, text, timer, variable
from svm_explainer.scene import Scene
from svm_explainer.ui.controls import equation, term

from . import mathematics as game
from .moves import Table, alpha_scale

ESCAPE_SECONDS = 1.6
_TIME = variable("escape")
_GROWTH = 10 ** (3 * _TIME**2) - 1  # slow at first, so that the eye can follow


class Payoff:
    def __init__(self, scene: Scene, solution: Solution, table: Table) -> None:
        problem = solution.problem
        self.scene, self.table, self.infeasible = scene, table, solution.proof is not None
        self.broken = game.shortfalls(problem, table.w, table.b) > 0
        self.imbalance = self.excess = 0.0
        alpha: Value = table.alpha
        b: Value = table.b
        if table.payoff == math.inf:
            alpha = self.broken * alpha_scale(solution) * _GROWTH
        elif table.payoff == -math.inf:
            self.imbalance = game.imbalance(problem, table.alpha)
            self.excess = float(game.excess(problem, table.alpha).sum())
            b = b + np.sign(self.imbalance) * 2 * _GROWTH
        self.fit = replace(Fit.from_weights(problem, constant(table.w), b), alpha=constant(alpha))
        self.norm_term = float(table.w @ table.w) / 2
        shortfall = 1 - self.fit.margins
        self.constraint_term = self._at_last(np.sum(alpha * shortfall), not self.excess)
        self.slack_term = self._at_last(-self.excess * 10 * _GROWTH, bool(self.excess))
        self.total = self.norm_term + self.constraint_term + self.slack_term
        if math.isfinite(table.payoff):
            self.total, rest = table.payoff, table.payoff - self.norm_term
            self.constraint_term = rest if abs(rest) > game.CANCELLED * self.norm_term else 0.0

    def _at_last(self, growing: Value, escapes: bool) -> Value:
        return choose((_TIME >= 1) & escapes, self.table.payoff, growing)

    def equation(self) -> Element:
        slack = ["+", term("Σ (c/n − α) ξ", self.slack_term, "slack that pays", "alert")]
        formula = equation(
            term("L", self.total, "the Optimizer pays"),
            "=",
            term("½‖w‖²", self.norm_term, "for a long w", "primal"),
            "+",
            term(
                "Σ α (1 − y·f)",
                self.constraint_term,
                "fines, less refunds for room to spare",
                "dual",
            ),
            *(slack if self.excess else ()),
        )
        finite = math.isfinite(self.table.payoff)
        return el("div", formula, None if finite else timer("escape", ESCAPE_SECONDS))

    def sentence(self) -> Value:
        scene, broken = self.scene, count(int(self.broken.sum()), "constraint")
        if self.excess:
            return "An α is above c/n, so the Optimizer takes ever more slack there: L → −∞."
        if self.imbalance:
            said = "Σαy is {total}, not 0, so the Optimizer moves b ever further: L → −∞."
            return text(said, total=self.imbalance)
        if self.infeasible and scene["turn"] == "second" and scene["side"] != "both":
            return "No opening is perfect here, because the game has no finite value."
        match scene["side"], scene["turn"]:
            case "optimizer", "first" if not self.broken.any():
                return "Every constraint holds, so the Adversary gains nothing: L = ½‖w‖²."
            case "optimizer", "first" if scene.hard:
                return text(
                    "You broke {k}. The Adversary raises α there for ever: L → ∞.", k=broken
                )
            case "optimizer", "first":
                said = (
                    "You broke {k}, and the Adversary puts c/n on each. L is the primal objective."
                )
                return text(said, k=broken)
            case "adversary", "first":
                return "The Optimizer has replied with w = Σ α y x. L is the dual objective."
            case "optimizer", "second":
                return "The Adversary opened perfectly. No reply of yours gets L below the optimum."
            case "adversary", "second":
                return "The Optimizer opened perfectly. No reply of yours gets L above the optimum."
        if not self.broken.any():
            return "This w meets every constraint, so no α can raise L above ½‖w‖²."
        said = "This w breaks {k}. Only α on those adds to L."
        balance = " The other class's stems follow the one you drag, to keep Σαy = 0."
        return text(said + balance * scene.bias, k=broken)
