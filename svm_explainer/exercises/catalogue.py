"""The kinds of problem by topic and title, and the problem that a number and a name stand for."""

from svm_engine.checkpoints import checkpoint

from .calculations import BUILDERS, calculation
from .calculations.parts import Calculation
from .exercise import Kind, PlaneExercise
from .generator import generate
from .names import personal_seed

Exercise = PlaneExercise | Calculation

LAST_PROBLEM = 999_999
TOPICS = {
    "Margins and slack": {
        Kind.SEPARATOR: "Draw the widest separator",
        Kind.HINGE: "Add up the hinge loss",
        Kind.LARGER_C: "Predict: a higher price for slack",
    },
    "Duality": {
        Kind.LAGRANGIAN: "Form the Lagrangian",
        Kind.DUAL: "Form and solve the dual",
        Kind.SOLVE: "Solve it by hand",
    },
    "Support vectors": {
        Kind.SUPPORT: "Pick the support vectors",
        Kind.KKT: "Check the KKT conditions",
        Kind.RECOVER: "Recover the weights and the bias",
        Kind.DELETE: "Predict: a deleted point",
    },
    "Kernels": {
        Kind.GRAM: "Fill in a Gram matrix",
        Kind.SCORE: "Classify with a kernel",
    },
    "Further": {
        Kind.VOTES: "Count the votes",
        Kind.PRECISION: "Find precision and recall",
        Kind.TUBE: "Add up the loss of a regression",
        Kind.NU: "Bound the margin errors",
    },
}
TITLES = {kind: title for titles in TOPICS.values() for kind, title in titles.items()}


def make_exercise(kind: Kind | str, number: int, name: str | None = None) -> Exercise:
    """Return this student's problem or, with no name, the one that everybody gets."""
    checkpoint()  # a whole class's problems can take long, and must not hold up other work
    seed = number if name is None else personal_seed(number, name)
    return calculation(Kind(kind), seed) if kind in BUILDERS else generate(kind, seed)
