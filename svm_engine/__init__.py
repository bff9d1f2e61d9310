"""Exact support vector machines: one solve, the whole path over c, or a solver's every step."""

from .arrays import Matrix, Vector
from .certificate import Certificate
from .checkpoints import supervised
from .compiled import defer_compilation
from .kernels import KERNELS, RBF, Kernel, Linear, Polynomial
from .nu import solve_nu
from .paths.build import solve_path
from .paths.extent import changing_range
from .paths.path import Events, Path
from .paths.segments import PathTooLarge
from .precompile import compile_all
from .problem import PastLimit, Problem, Regression
from .qp.solver import estimate, solve
from .solution import PointClass, Proof, Solution, Status
from .traces.trace import History, trace

__all__ = [
    "KERNELS",
    "RBF",
    "Certificate",
    "Events",
    "History",
    "Kernel",
    "Linear",
    "Matrix",
    "PastLimit",
    "Path",
    "PathTooLarge",
    "PointClass",
    "Polynomial",
    "Problem",
    "Proof",
    "Regression",
    "Solution",
    "Status",
    "Vector",
    "changing_range",
    "compile_all",
    "defer_compilation",
    "estimate",
    "solve",
    "solve_nu",
    "solve_path",
    "supervised",
    "trace",
]
