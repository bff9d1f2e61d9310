"""The game's payoff, term by term. An infinite one is reached before the student's eyes."""

import math
from dataclasses import replace

import numpy as np

from svm_engine import Solution
from svm_explainer.figures.fit import Fit
from svm_explainer.live import (
    Element,
    Text,
    Value,
    Values,
    choose,
    constant,
    count,
    text,
    timer,
    variable,
)
from svm_explainer.scene import Scene

from . import mathematics as game
from .moves import Board, alpha_scale

ESCAPE_SECONDS = 1.6
_TIME = variable("escape")
_GROWTH = 10 ** (3 * _TIME**2) - 1  # slow at first, so that the eye can follow


class Payoff:
    def __init__(self, scene: Scene, solution: Solution, table: Board) -> None:
        problem = solution.problem
        self.scene, self.table, self.infeasible = scene, table, solution.proof is not None
        self.broken = game.shortfalls(problem, table.w, table.b) > 0
        self.imbalance = self.excess = 0.0
        alpha: Values = table.alpha
        b: Value = table.b
        if table.payoff == math.inf:
            alpha = self.broken * alpha_scale(scene) * _GROWTH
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

    def escape(self) -> Element | None:
        """The timer that lets an infinite payoff run away."""
        return None if math.isfinite(self.table.payoff) else timer("escape", ESCAPE_SECONDS)

    def _reason(self) -> Text:
        scene, broken = self.scene, count(int(self.broken.sum()), "constraint")
        if self.excess:
            return "A multiplier is above c/n, so the Optimizer takes ever more slack there."
        if self.imbalance:
            return "The multipliers do not balance, so the Optimizer moves b ever further."
        if self.infeasible and scene["turn"] == "second" and scene["side"] != "both":
            return "No opening is perfect here, because no line separates the classes."
        match scene["side"], scene["turn"]:
            case "optimizer", "first" if not self.broken.any():
                return "Every constraint holds, so the Adversary’s best reply adds nothing."
            case "optimizer", "first" if scene.hard:
                return text("You broke {k}, and the Adversary raises α there for ever.", k=broken)
            case "optimizer", "first":
                return text("You broke {k}, and the Adversary puts c/n on each.", k=broken)
            case "adversary", "first":
                return "The Optimizer has made the best reply to your multipliers."
            case "optimizer", "second":
                return "The Adversary opened perfectly. No reply of yours gets L below the optimum."
            case "adversary", "second":
                return "The Optimizer opened perfectly. No reply of yours gets L above the optimum."
        if not self.broken.any():
            return "This w meets every constraint."
        return text("This w breaks {k}, marked in red.", k=broken)

    def sentence(self) -> Text:
        return text("The payoff is L = {total}. {why}", total=self.total, why=self._reason())
