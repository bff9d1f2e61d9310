"""Why a larger c, or a deleted point, does what it does."""

from .exercise import Change, PlaneExercise
from .notation import ALPHA, indexed, number, points, root
from .rational import ExactSolution


def deciding_points(exercise: PlaneExercise) -> tuple[int, ...]:
    """Return the points to look at in order to make the prediction."""
    if exercise.deleted is not None:
        return (exercise.deleted,)
    inside = tuple(i for i, margin in enumerate(exercise.solution.margins) if margin < 1)
    return inside or exercise.solution.support


def hint(exercise: PlaneExercise) -> str:
    """Return what to think about. It is the same whichever option is right."""
    if exercise.deleted is not None:
        return (
            f"Ask whether the solution needs the multiplier of {points([exercise.deleted])}, "
            "or whether the KKT conditions can still hold without it."
        )
    return (
        "Remember that $c$ is the price of slack. Ask whether any point pays that price, "
        "and what the optimum would give up to pay less."
    )


def reason(exercise: PlaneExercise) -> str:
    """Explain the right option."""
    before, after = exercise.solution, exercise.after
    if after is None:
        raise ValueError("This exercise has no options.")
    if exercise.deleted is not None:
        return _after_deleting(exercise, exercise.deleted, after)
    if exercise.change is Change.SAME:
        return (
            r"No point has slack, so the same $w$, $b$ and $\alpha$ still meet the KKT conditions "
            "under the larger bound $C$."
        )
    return (
        f"The slack at {points(deciding_points(exercise))} now costs more, so the optimum "
        f"cuts the total from ${number(before.hinge_loss)}$ to ${number(after.hinge_loss)}$ "
        f"and pays with a longer $w$: {_widths(before, after)}."
    )


def _after_deleting(exercise: PlaneExercise, deleted: int, after: ExactSolution) -> str:
    before = exercise.solution
    point, alpha = f"Point {deleted + 1}", indexed(ALPHA, deleted)
    if before.alpha[deleted] == 0:
        on_edge = before.margins[deleted] == 1
        place = "on the edge of the margin but has" if on_edge else "clear of the margin, so"
        return f"{point} lies {place} ${alpha} = 0$, and the KKT conditions still hold without it."
    if exercise.change is Change.SAME:
        takers = [i + (i >= deleted) for i in after.support]
        return (
            rf"The multipliers are not unique: another optimal $\alpha$ rests on {points(takers)} "
            f"alone and has ${alpha} = 0$."
        )
    effect = "the boundary moves" if exercise.change is Change.MOVED else _widths(before, after)
    needed = rf"{point} has ${alpha} > 0$ in every optimal $\alpha$"
    return f"{needed}, so the others cannot hold the solution in place, and {effect}."


def _widths(before: ExactSolution, after: ExactSolution) -> str:
    old, new = root(1 / before.norm_squared), root(1 / after.norm_squared)
    return rf"the margin $1/\|w\|$ goes from ${old}$ to ${new}$"
