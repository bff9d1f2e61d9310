"""Feature space as the solvers see it: by coordinates where there are few, else by the kernel.

`Features` and `Gram` offer the same methods, so each solver is written once:

    refresh(beta, f)                    bring f = w·φ up to date
    noise(point)                        the rounding error in f at a point
    project(basis, point)               its coordinates in the basis' frame, and its height above
    shift(axis, distance)               w has moved along an axis of the frame
    turn(axis, cosine, sine)            two axes of the frame have turned
    add_pull(pull, point, amount)       add a point to a sum of feature vectors
    follow_pull(basis, pull, mass, df)  how β and f answer that sum while the members stay put
    slope_noise(point, scale)           the rounding error in that answer
"""

from ..compiled import compile_method
from .features import Features
from .gram import Gram

Space = Features | Gram

for _method in (
    Features.refresh,
    Features.noise,
    Features.project,
    Features.shift,
    Features.turn,
    Features.add_pull,
    Features.follow_pull,
    Features.slope_noise,
):
    compile_method(_method)
