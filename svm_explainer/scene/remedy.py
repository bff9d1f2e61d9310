"""The one change after which an uncertified scene is certified."""

from collections.abc import Iterator

from svm_engine import KERNELS, Matrix, Status, solve

from .edits import standardise
from .scene import Scene

GAMMA_RANGE = (0.01, 100.0)  # that of the slider, so that the user can see the change and undo it


def remedy(scene: Scene) -> tuple[str, Scene] | None:
    """Return a button's title and a nearby scene that is certified, or None if none is found."""
    for title, nearby in _candidates(scene):
        if solve(nearby.problem).status == Status.OPTIMAL:
            return title, nearby
    return None


def _candidates(scene: Scene) -> Iterator[tuple[str, Scene]]:
    """Yield changes that make the terms α·K smaller, the mildest first."""
    kernel = KERNELS[scene.kernel]
    if len(scene.points) and _is_badly_scaled(scene.points.X):
        yield "Standardise", standardise(scene)
    if "gamma" in kernel.parameters:
        # Narrower bumps need smaller multipliers. A polynomial's own values shrink with γ.
        rising = kernel.strictly_positive_definite
        for factor in (10, 100):
            gamma = float(f"{scene.gamma * factor if rising else scene.gamma / factor:.3g}")
            if (gamma <= GAMMA_RANGE[1]) if rising else (gamma >= GAMMA_RANGE[0]):
                yield f"{'Raise' if rising else 'Lower'} γ to {gamma:g}", scene.set(gamma=gamma)
    if scene.margin == "hard":
        yield "Use a soft margin", scene.set(margin="soft")
    else:
        for c in (scene.c / 100, scene.c / 10_000):
            if c >= 0.01:
                yield f"Lower c to {c:.3g}", scene.set(c=float(f"{c:.3g}"))
    if "degree" in kernel.parameters:
        for degree in sorted({scene.degree - 1, scene.degree // 2} - {0}, reverse=True):
            yield f"Lower the degree to {degree}", scene.set(degree=degree)
    yield "Use a soft margin with c = 1", scene.set(margin="soft", c=1.0)


def _is_badly_scaled(X: Matrix) -> bool:
    spread = X.std(axis=0).max()
    return bool(abs(X.mean(axis=0)).max() > spread or not 0.1 < spread < 10)
