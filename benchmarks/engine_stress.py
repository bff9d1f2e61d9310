"""Checks the engine on many hard inputs, with the oracles of the test suite.

    python -m benchmarks.engine_stress [--problems 11000] [--paths 2200] [--first-seed 0]
                                       [--kind classes|weights|regression]

It prints a Markdown table, lists each failure by family and seed, and exits with 1 if there is
one. "Imprecise" is no failure only where `oracles.is_beyond_float64` says so.
"""

import argparse
import sys
import warnings
from collections import Counter

from threadpoolctl import threadpool_limits

from svm_engine import Problem, defer_compilation
from tests.engine.families import FAMILIES, KINDS, edited, random_span
from tests.engine.oracles import PATH_SAMPLES, check_path, check_solve

COLUMNS = (
    "problems",
    "optimal",
    "infeasible",
    "imprecise",
    "confirmed by Clarabel",
    "paths",
    "path samples",
    "imprecise samples",
    "failures",
)


def run_solve(problem: Problem, seed: int) -> dict[str, int]:
    status, confirmed = check_solve(problem, edited(problem, seed))
    return {status: 1, "confirmed by Clarabel": int(confirmed)}


def run_path(problem: Problem, seed: int) -> dict[str, int]:
    imprecise = check_path(problem, *random_span(problem, seed))
    return {"path samples": PATH_SAMPLES, "imprecise samples": imprecise}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--problems", type=int, default=11_000)
    parser.add_argument("--paths", type=int, default=2_200)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--uncompiled", action="store_true", help="run as without numba")
    parser.add_argument("--kind", choices=KINDS, default="classes")
    options = parser.parse_args()
    if options.uncompiled:
        defer_compilation()
    print("| family | " + " | ".join(COLUMNS) + " |\n" + "|---" * (len(COLUMNS) + 1) + "|")
    total: Counter[str] = Counter()
    failures = []
    for family in FAMILIES:
        counts: Counter[str] = Counter()
        for kind, run in (("problems", run_solve), ("paths", run_path)):
            for index in range(getattr(options, kind) // len(FAMILIES)):
                seed = options.first_seed + index
                counts[kind] += 1
                try:
                    counts.update(run(KINDS[options.kind](family, seed), seed))
                except Exception as error:
                    counts["failures"] += 1
                    failures.append(f"- {kind}, {family}, seed {seed}: {error!r}")
        print_row(family, counts)
        total += counts
    print_row("all", total)
    print("", *failures, sep="\n")
    return int(bool(failures))


def print_row(name: str, counts: Counter[str]) -> None:
    print(f"| {name} | " + " | ".join(f"{counts[key]:,}" for key in COLUMNS) + " |", flush=True)


if __name__ == "__main__":
    warnings.simplefilter("error")
    with threadpool_limits(1):
        sys.exit(main())
