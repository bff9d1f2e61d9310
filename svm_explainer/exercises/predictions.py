"""Why a larger c, or a deleted point, does what it does."""

from .exercise import Change, Exercise
from .notation import indexed, number, points, root
from .rational import ExactSolution


def deciding_points(exercise: Exercise) -> tuple[int, ...]:
    """Return the points to look at in order to make the prediction."""
    if exercise.deleted is not None:
        return (exercise.deleted,)
    inside = tuple(i for i, margin in enumerate(exercise.solution.margins) if margin < 1)
    return inside or exercise.solution.support


def reason(exercise: Exercise) -> str:
    """Return one sentence that explains the right option."""
    before, after = exercise.solution, exercise.after
    if after is None:
        raise ValueError("This exercise has no options.")
    if exercise.deleted is not None:
        return _after_deleting(exercise, exercise.deleted, after)
    if exercise.change is Change.SAME:
        return (
            "No point violates the margin, so the same $w$, $b$ and $α$ meet every "
            "optimality condition under the higher ceiling."
        )
    return (
        f"The hinge loss at {points(deciding_points(exercise))} now costs more, so the optimum "
        f"cuts the total from ${number(before.hinge_loss)}$ to ${number(after.hinge_loss)}$ "
        f"and pays with a longer $w$: {_widths(before, after)}."
    )


def _after_deleting(exercise: Exercise, deleted: int, after: ExactSolution) -> str:
    before = exercise.solution
    point, alpha = f"Point {deleted + 1}", indexed("α", deleted)
    if before.alpha[deleted] == 0:
        place = (
            "on the margin but has" if before.margins[deleted] == 1 else "outside the margin, so"
        )
        return (
            f"{point} lies {place} ${alpha} = 0$, and every optimality condition still holds "
            "without it."
        )
    if exercise.change is Change.SAME:
        takers = [i + (i >= deleted) for i in after.support]
        return (
            f"The multipliers are not unique: another optimal $α$ rests on {points(takers)} "
            f"alone and has ${alpha} = 0$."
        )
    effect = "the boundary moves" if exercise.change is Change.MOVED else _widths(before, after)
    needed = f"{point} has ${alpha} > 0$ in every optimal $α$"
    return f"{needed}, so the others cannot hold the solution in place, and {effect}."


def _widths(before: ExactSolution, after: ExactSolution) -> str:
    old, new = root(1 / before.norm_squared), root(1 / after.norm_squared)
    return f"the margin $1/‖w‖$ goes from ${old}$ to ${new}$"
