"""Checks that share no code with the engine: 100-digit arithmetic, and Clarabel."""

from dataclasses import replace
from decimal import Decimal, localcontext

import clarabel
import numpy as np
from scipy import sparse
from scipy.spatial.distance import pdist

from svm_engine import RBF, Linear, Polynomial, Regression, Status, solve, solve_path

EPSILON = np.finfo(float).eps
GAP = 1e-9  # What "optimal" promises.
TARGETS = 1e-9  # How far it lets a regression's targets move, relative to their spread.
CLARABEL = 1e-6  # What Clarabel achieves on a well-scaled problem.
SAME = 1e-6  # Two routes to one answer agree this well, relative to its size.
PATH_SAMPLES = 12
WELL_SCALED = 1e5  # The largest `amplification` at which Clarabel and `SAME` can be relied on.

decimals = np.frompyfunc(Decimal, 1, 1)


def programme(problem):
    """State the dual afresh: each multiplier's point, sign, linear term and upper bound."""
    weights = np.ones(problem.n) if problem.weights is None else problem.weights
    bounds = np.array([weight and weight * problem.C for weight in weights])
    if not isinstance(problem, Regression):
        return np.arange(problem.n), problem.y, np.ones(problem.n), bounds
    point, signs = np.tile(np.arange(problem.n), 2), np.repeat([1.0, -1.0], problem.n)
    y = problem.y - (np.median(problem.y) if problem.bias else 0.0)  # Σβ = 0 allows any shift.
    return point, signs, signs * y[point] - problem.epsilon, bounds[point]


def size_of_f(problem):
    """f is of order 1 in a classifier, and of the targets' size in a regression."""
    return problem.constraints.scale


def amplification(solution):
    """The size of the terms α·K that cancel in f, relative to f."""
    problem = solution.problem
    alpha = solution.alpha.sum() / size_of_f(problem)
    return alpha * problem.kernel(problem.X, problem.X).max()


def is_beyond_float64(solution):
    """Is "imprecise" an honest answer? It is once rounding α or w alone nears the promised gap."""
    problem, size = solution.problem, amplification(solution)
    by_kernel_rows = isinstance(problem.kernel, RBF) or (
        isinstance(problem.kernel, Polynomial) and problem.X.shape[1] > 20
    )
    if by_kernel_rows:  # f is summed from α, and its error reaches the objectives times Σα.
        if isinstance(problem, Regression):  # Only a classifier's are sure to exceed Σα/2.
            size *= max(1, solution.alpha.sum() * size_of_f(problem) / (2 * solution.primal))
        return EPSILON * size > GAP / 4
    if not (solution.classes == 2).any():  # A hard margin, this thin beside the data.
        return EPSILON * size**0.5 > GAP / 10
    return EPSILON**2 * size > GAP / 100  # w has digits of its own, and the dual is flat in α.


def exact_expansion(problem, beta):
    """Return Σ βⱼ K(xⱼ, x) at the points and ‖Σ β φ‖², after taking the last bits out of Σβ."""
    with localcontext(prec=100):
        X, kernel, used = decimals(problem.X), problem.kernel, np.flatnonzero(beta)
        exact = decimals(beta[used])
        if len(used) == 0:
            return np.zeros(problem.n), 0.0
        if problem.bias:
            exact[np.abs(beta[used]).argmax()] -= exact.sum()
        if isinstance(kernel, RBF):
            exponents = -Decimal(kernel.gamma) * ((X[used, None] - X) ** 2).sum(axis=2)
            with localcontext(prec=40):
                K = np.exp(np.maximum(exponents, Decimal(-200)))
        else:
            K = X[used] @ X.T
            if not isinstance(kernel, Linear):
                K = (Decimal(kernel.gamma) * K + Decimal(kernel.coef0)) ** kernel.degree
        f = exact @ K
        return f.astype(float), float(exact @ f[used])


def clarabel_minimum(P, q, equalities, targets, C):
    """Minimise ½ αᵀPα + qᵀα over the box. Return α, or None if Clarabel does not succeed."""
    n = len(q)
    rows, limits = [equalities, -np.eye(n)], [targets, np.zeros(n)]
    if np.isfinite(C).all():
        rows, limits = [*rows, np.eye(n)], [*limits, np.full(n, C)]
    A = sparse.csc_matrix(np.vstack(rows))
    cones = [clarabel.ZeroConeT(len(targets)), clarabel.NonnegativeConeT(A.shape[0] - len(targets))]
    settings = clarabel.DefaultSettings()
    settings.verbose, settings.max_threads = False, 1
    settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = 1e-11
    upper = sparse.csc_matrix(np.triu(P))
    result = clarabel.DefaultSolver(upper, q, A, np.concatenate(limits), cones, settings).solve()
    return np.array(result.x) if str(result.status) == "Solved" else None


def check_optimal(solution):
    problem, alpha, size = solution.problem, solution.alpha, size_of_f(solution.problem)
    point, signs, linear_term, bounds = programme(problem)
    assert solution.status == Status.OPTIMAL, "not optimal"
    assert ((alpha >= 0) & (alpha <= bounds)).all(), "α leaves its box"
    assert not problem.bias or abs(alpha @ signs) <= GAP * alpha.sum(), "Σαy is not 0"
    assert solution.b_interval[0] <= solution.b <= solution.b_interval[1], "b leaves its interval"
    assert np.array_equal(solution.beta, np.bincount(point, alpha * signs)), "β is not Σ ±α"

    exact_f, norm_squared = exact_expansion(problem, solution.beta)
    f = solution.decision_function(problem.X)
    rounding = size * (GAP + 1e3 * EPSILON * amplification(solution))
    assert np.abs(f - exact_f - solution.b).max() <= rounding, "f is not Σ α y K + b"
    if isinstance(problem, Regression):
        assert not (alpha[: problem.n] * alpha[problem.n :]).any(), "a point pushes both ways"
        margins, slack = signs * (f - problem.y)[point], -problem.epsilon - solution.margins
        slack[(slack <= TARGETS * size) & (alpha < bounds)] = 0.0
    else:
        margins, slack = problem.y * f, np.maximum(1 - solution.margins, 0)
    assert np.allclose(solution.margins, margins, GAP, 1e-7 * size), "margins are not y·f"
    if problem.hard:
        least = solution.margins[bounds > 0].min(initial=np.inf)
        primal = solution.norm_w**2 / 2 / least**2
    else:
        primal = solution.norm_w**2 / 2 + bounds @ np.maximum(slack, 0)
    dual = alpha @ linear_term - norm_squared / 2
    assert abs(primal - dual) <= 2 * GAP * primal, "the exact gap is open"


def check_proof(solution):
    problem, weights = solution.problem, solution.proof.weights
    groups = [problem.y > 0, problem.y < 0] if problem.bias else [problem.y != 0]
    assert (weights >= 0).all(), "a weight is negative"
    assert not weights[programme(problem)[3] == 0].any(), "it uses a point that does not count"
    assert np.allclose([weights[group].sum() for group in groups], 1), "weights are not convex"
    _, distance_squared = exact_expansion(problem, weights * problem.y)
    size = problem.kernel(problem.X, problem.X).max()
    assert distance_squared <= 1e-22 * size, "the hulls do not meet"


def check_against_clarabel(solution):
    """Compare the objective and, if α is not unique, its norm. Say whether that was possible."""
    problem, scale, size = solution.problem, solution.alpha.max(), size_of_f(solution.problem)
    if not (scale > 0 and amplification(solution) < WELL_SCALED):
        return False
    counted = programme(problem)[3] > 0
    point, y, linear_term, bounds = (part[counted] for part in programme(problem))
    Q = problem.kernel(problem.X[point], problem.X[point]) * np.outer(y, y) * scale / size
    balance = y[None][: int(problem.bias)]
    gains = linear_term / size
    theirs = clarabel_minimum(Q, -gains, balance, [0.0] * len(balance), bounds / scale)
    # Where α is not unique Clarabel's can be huge, and its objective is then lost in rounding.
    if theirs is None or theirs.sum() * Q.max() >= WELL_SCALED:
        return False
    value = scale * size * (theirs @ gains - theirs @ Q @ theirs / 2)
    assert abs(value - solution.dual) <= CLARABEL * solution.dual, "Clarabel finds another optimum"
    return True


def check_same(solution, other, what, at_knot=False):
    """Both are certified. α is compared only where the kernel matrix pins it down."""
    assert abs(solution.dual - other.dual) <= 2 * GAP * solution.dual, f"{what} changes the dual"
    if amplification(solution) >= WELL_SCALED:
        return
    size = size_of_f(solution.problem) + np.abs(solution.margins).max()
    assert np.abs(solution.margins - other.margins).max() <= SAME * size, f"{what} changes f"
    if is_ill_conditioned(solution):
        return
    difference = np.abs(solution.alpha - other.alpha).max()
    assert difference <= SAME * solution.alpha.max(), f"{what} changes α"
    if not at_knot:  # At a knot, the last bit of c decides these.
        assert (solution.classes == other.classes).all(), f"{what} changes a point's class"
        assert solution.alpha_unique == other.alpha_unique, f"{what} changes whether α is unique"


def is_ill_conditioned(solution):
    """Can rounding move α by `SAME`? It can if points are nearly tied or nearly dependent."""
    problem, size = solution.problem, size_of_f(solution.problem)
    point, _, _, bounds = programme(problem)
    on_margin = solution.on_margin & (bounds > 0)
    points = np.unique(problem.X[point[on_margin]], axis=0)
    if len(points) == 0:
        return False
    rounding = 30 * EPSILON * size * (1 + amplification(solution))
    if np.abs(solution.margins[on_margin] - problem.constraints.required).max() > rounding:
        return True
    if pdist(points).min(initial=np.inf) < 1e-8 * np.abs(points).max():
        return True
    if isinstance(problem.kernel, RBF):
        curvature = np.linalg.eigvalsh(problem.kernel(points, points))[0]
    else:
        features = problem.kernel.features(points)
        lengths = np.linalg.svd(features - problem.bias * features[0], compute_uv=False)
        curvature = lengths[lengths > 30 * EPSILON * np.abs(features).max()].min(initial=1e9) ** 2
    return rounding > SAME * solution.alpha.max() * curvature


def check_solve(problem, neighbour):
    """Run every check on one problem. Return its status, and whether Clarabel could confirm it."""
    solution = solve(problem)
    order = np.random.default_rng(0).permutation(problem.n)
    weights = None if problem.weights is None else problem.weights[order]
    shuffled = solve(replace(problem, X=problem.X[order], y=problem.y[order], weights=weights))
    assert np.array_equal(shuffled.beta, solution.beta[order]), "row order changes α"
    if solution.status == Status.INFEASIBLE:
        check_proof(solution)
        return solution.status, False
    if solution.status == Status.IMPRECISE:
        assert is_beyond_float64(solution), "imprecise without need"
        return solution.status, False
    check_optimal(solution)
    warm = solve(problem, warm_start=solve(neighbour))
    assert warm.status == Status.OPTIMAL, "a warm start changes the status"
    check_same(solution, warm, "a warm start")
    return solution.status, check_against_clarabel(solution)


def interpolated(path, c):
    """Read α and b from the table, as the browser does."""
    entries = [slice(*ends) for ends in zip(path.starts[:-1], path.starts[1:], strict=True)]
    alpha = [np.interp(c, path.knots[path.knot_index[own]], path.values[own]) for own in entries]
    return np.array(alpha), np.interp(c, path.knots, path.bias)


def check_path(problem, c_min, c_max):
    """Compare a path with `solve` at and between knots. Return how many samples were imprecise."""
    path = solve_path(problem, c_min, c_max)
    assert (np.diff(path.knots) >= 0).all(), "knots fall"
    assert (path.knot_index[path.starts[:-1]] == 0).all(), "a point misses the first knot"
    assert (path.knot_index[path.starts[1:] - 1] == len(path.knots) - 1).all(), "or the last"
    rng = np.random.default_rng(0)
    pieces = rng.integers(len(path.knots) - 1, size=PATH_SAMPLES // 3)
    middles = (path.knots[pieces] + path.knots[pieces + 1]) / 2
    spread = c_min * (c_max / c_min) ** rng.random(PATH_SAMPLES // 3)
    imprecise = 0
    for c in (c_min, c_max, *path.knots[pieces[2:]], *middles, *spread):
        solution, read = solve(replace(problem, c=c)), path.at(c)
        if Status.IMPRECISE in (solution.status, read.status):
            assert is_beyond_float64(solution), "the path is imprecise without need"
            imprecise += 1
            continue
        check_same(solution, read, "the path", np.isclose(path.knots[1:-1], c, 1e-7, 0).any())
        alpha, b = interpolated(path, c)
        assert np.abs(alpha - read.alpha).max() <= SAME * alpha.max(), "the table differs in α"
        assert abs(b - read.b) <= SAME * (size_of_f(problem) + abs(b)), "the table differs in b"
    return imprecise
