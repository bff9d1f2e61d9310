"""The pages, in the order of the navigation bar."""

from . import (
    choosing_c,
    data,
    duality_game,
    exercises,
    kernels,
    margin,
    outliers,
    playground,
    solvers,
    support_vectors,
)

_LESSONS = (margin, duality_game, solvers, support_vectors, choosing_c, kernels, outliers)
PAGES = [module.PAGE for module in (playground, *_LESSONS, exercises, data)]
