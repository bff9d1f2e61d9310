"""The duality game's table: whose move it is, what stands on it, and the bounds found so far."""

import math
from dataclasses import dataclass, replace

import numpy as np

from svm_engine import Solution, Vector
from svm_explainer.course.pieces import linear_optimum
from svm_explainer.figures.multipliers import places
from svm_explainer.page.cache import fingerprint
from svm_explainer.scene import Choice, Field, Flag, Numbers, Scene, Stroke, Text, guess
from svm_explainer.scene.edits import named_edits
from svm_explainer.scene.guess import Guess

from . import mathematics as game

OPTIONS: dict[str, Field] = guess.OPTIONS | {
    "side": Choice(("both", "optimizer", "adversary")),
    "turn": Choice(("first", "second")),
    "balanced": Flag(True),
    "capped": Flag(True),
    "signed": Flag(False),
    "alpha": Numbers(),
    "uppers": Numbers(),
    "lowers": Numbers(),
    "played_on": Text(),  # the problem that the last three belong to
}
REMEMBERED_MOVES = 30


def current(scene: Scene) -> Scene:
    """Clear the table if the problem has changed, since its bounds then prove nothing."""
    problem = scene.linear().problem
    # Links hold this name, so it must not change when `Problem` gains a field.
    identity = type(problem), problem.X, problem.y, problem.c, problem.kernel, problem.bias
    name = fingerprint(identity).hex()[:8]
    if scene["played_on"] == name and len(scene["alpha"] or scene.points) == len(scene.points):
        return scene
    return scene.set(played_on=name, alpha=None, uppers=None, lowers=None)


def perfect_alpha(solution: Solution) -> Vector:
    """Return α*. If there is none, return a direction in which the dual grows without limit."""
    return solution.alpha if solution.proof is None else solution.proof.weights


def alpha_scale(scene: Scene) -> float:
    """Return the α at the top of the chart. Where c/n may be passed, that is c/n itself."""
    solution = linear_optimum(scene)
    if not (scene["capped"] or scene.hard):
        return solution.problem.C
    tallest = max(perfect_alpha(solution), default=0.0) or 1.0
    return float(min(solution.problem.C, 1.3 * tallest))


def _balanced(scene: Scene, alpha: Vector, chosen: int) -> Vector:
    """Let the other class follow one multiplier, even past c/n where that is allowed."""
    problem = scene.linear().problem
    return game.balanced(
        problem if scene["capped"] else replace(problem, c=math.inf), alpha, chosen
    )


def chosen_alpha(scene: Scene) -> Vector:
    solution = linear_optimum(scene)
    alpha = np.array(scene["alpha"] or 0.4 * perfect_alpha(solution), dtype=float)
    may_overshoot = not scene["capped"] and (scene["side"], scene["turn"]) == ("adversary", "first")
    alpha = np.clip(alpha, 0, math.inf if may_overshoot else solution.problem.C)
    if scene["balanced"] and (excess := game.imbalance(solution.problem, alpha)):
        lighter = int(np.argmin(excess * scene.points.y))
        return _balanced(scene, alpha, lighter)
    return alpha


@dataclass(frozen=True)
class Board:
    w: Vector
    b: float
    alpha: Vector  # infinite where the Adversary punishes a broken hard constraint
    payoff: float

    @classmethod
    def of(cls, scene: Scene) -> "Board":
        """Return both moves: the student's, and the other side's reply or perfect opening."""
        solution, mine = linear_optimum(scene), Guess.of(scene)
        problem, w, b, alpha = solution.problem, mine.w, mine.b, chosen_alpha(scene)
        match scene["side"], scene["turn"]:
            case "optimizer", "first":
                return cls(
                    w, b, game.adversary_reply(problem, w, b), game.upper_bound(problem, w, b)
                )
            case "adversary", "first":
                return cls(
                    *game.optimizer_reply(problem, alpha), alpha, game.lower_bound(problem, alpha)
                )
            case "optimizer", "second":
                alpha = perfect_alpha(solution)
            case "adversary", "second":
                assert solution.w is not None
                w, b = solution.w, solution.b
        return cls(w, b, alpha, game.lagrangian(problem, w, b, alpha))


def bounds(scene: Scene) -> tuple[Vector, Vector]:
    """Return the finite upper and lower bounds that the moves so far have proved."""
    return np.array(scene["uppers"] or ()), np.array(scene["lowers"] or ())


def _noted(scene: Scene, name: str, bound: float) -> Scene:
    """Remember a bound. When there are too many, the weakest is forgotten."""
    if not abs(bound) < 1e15 or bound in (scene[name] or ()):
        return scene
    best_first = sorted((*(scene[name] or ()), bound), reverse=name == "lowers")
    return scene.set(**{name: tuple(best_first[:REMEMBERED_MOVES])})


def with_bounds(scene: Scene) -> Scene:
    """Note what the moves on the table prove. This runs as a step opens, and after every edit."""
    scene, problem = current(scene), scene.linear().problem
    if scene["side"] != "adversary":
        mine = Guess.of(scene)
        scene = _noted(scene, "uppers", game.upper_bound(problem, mine.w, mine.b))
    if scene["side"] != "optimizer":
        scene = _noted(scene, "lowers", game.lower_bound(problem, chosen_alpha(scene)))
    return scene


def _with_alpha(scene: Scene, alpha: Vector) -> Scene:
    return current(scene).set(alpha=tuple(alpha))


def handles_of(scene: Scene) -> tuple[str, ...]:
    return () if scene["side"] == "adversary" else guess.HANDLES


def drag_plane(scene: Scene, stroke: Stroke) -> Scene:
    return guess.drag(scene, stroke, handles_of(scene))


def drag_multiplier(scene: Scene, stroke: Stroke) -> Scene:
    scene, solution = current(scene), linear_optimum(scene)
    if scene["side"] == "optimizer" or not len(scene.points):
        return scene
    chosen, alpha = int(np.abs(places(scene) - stroke.start[0]).argmin()), chosen_alpha(scene)
    limit = solution.problem.C if scene["capped"] else math.inf
    alpha[chosen] = np.clip(min(stroke.end[1], 1.25) * alpha_scale(scene), 0, limit)
    return _with_alpha(scene, _balanced(scene, alpha, chosen) if scene["balanced"] else alpha)


def chosen_pair(solution: Solution) -> np.ndarray:
    """Return the two multipliers whose contours are drawn: the farthest from their limits.

    With a bias they are of both classes, if that can be.
    """
    to_bound = np.minimum(solution.alpha, solution.problem.C - solution.alpha)
    order = np.lexsort((-solution.alpha, -to_bound))
    y = solution.problem.y[order]
    return order[[0, (solution.problem.bias and int((y != y[0]).argmax())) or 1]]


def put_pair(scene: Scene, values: Vector) -> Scene:
    """Set the pair, as near to these values as is allowed, and the rest at their optimum."""
    solution = linear_optimum(scene)
    if not solution.norm_w or solution.proof or solution.problem.n < 2:
        return scene
    pair, alpha = chosen_pair(solution), solution.alpha.copy()
    if scene.bias:  # the pair is of both classes, so the balance moves them together
        limits = -alpha[pair].min(), solution.problem.C - alpha[pair].max()
        values = alpha[pair] + np.clip(np.mean(values - alpha[pair]), *limits)
    alpha[pair] = np.clip(values, 0, solution.problem.C)
    return _with_alpha(scene, alpha)


def climb(scene: Scene, stroke: Stroke) -> Scene:
    return put_pair(scene, stroke.end)


def improve(scene: Scene, share: float) -> Scene:
    """Move the student's side (or both) this share of the way to its optimal move."""
    scene, solution = current(scene), linear_optimum(scene)
    if scene["side"] != "adversary" and solution.w is not None and solution.proof is None:
        mine = Guess.of(scene)
        w, b = mine.w + share * (solution.w - mine.w), mine.b + share * (solution.b - mine.b)
        least = min(scene.points.y * (scene.points.X @ w + b), default=1.0)
        scale = 1 / least if scene.hard and least > 0 else 1.0  # the shortest feasible multiple
        scene = mine.with_weights(scale * w, scale * b).stored(scene)
    if scene["side"] != "optimizer":
        alpha = chosen_alpha(scene)
        target = perfect_alpha(solution) if solution.proof is None else 4 * alpha
        scene = _with_alpha(scene, alpha + share * (np.minimum(target, 1e12) - alpha))
    return scene


EDITS = named_edits(drag_plane, drag_multiplier, climb, improve)
