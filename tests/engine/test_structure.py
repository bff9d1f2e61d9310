"""The order of the engine's parts, and its rules for tolerances."""

import ast
from collections import Counter
from importlib.util import resolve_name
from pathlib import Path

ENGINE = Path(__file__).parents[2] / "svm_engine"
SOURCES = {file.relative_to(ENGINE): file.read_text("utf-8") for file in ENGINE.rglob("*.py")}
# Each part may import only those before it.
ORDER = [
    *("arrays", "textbook", "checkpoints", "compiled", "kernel_rows", "kernels", "problem"),
    *("objectives", "certificate", "solution", "qp", "paths", "traces", "precompile", "__init__"),
]


def imported_parts(file):
    package = ".".join(("svm_engine", *file.parent.parts))
    for node in ast.walk(ast.parse(SOURCES[file])):
        if isinstance(node, ast.Import | ast.ImportFrom):
            origin = getattr(node, "level", 0) * "." + (getattr(node, "module", None) or "")
            for alias in node.names:
                name = f"{resolve_name(origin, package)}.{alias.name}" if origin else alias.name
                if name.startswith("svm_engine."):
                    yield name.split(".")[1]


def constants(source):
    """Yield each upper-case name that a module assigns, with the assignment."""
    for node in ast.parse(source).body:
        if isinstance(node, ast.Assign | ast.AnnAssign):
            for name in ast.walk(node):
                if (
                    isinstance(getattr(name, "ctx", None), ast.Store)
                    and getattr(name, "id", "").isupper()
                ):
                    yield name.id, node


def small_numbers(tree):
    numbers = (node for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return [node for node in numbers if isinstance(node.value, float) and 0 < node.value < 0.1]


def test_imports_run_one_way():
    imports = {
        (file.with_suffix("").parts[0], other) for file in SOURCES for other in imported_parts(file)
    }
    assert ("paths", "qp") in imports
    assert [(own, other) for own, other in imports if ORDER.index(other) > ORDER.index(own)] == []


def test_a_name_has_one_value():
    counts = Counter(name for source in SOURCES.values() for name, _ in constants(source))
    assert counts["GAP_TOLERANCE"] == 1
    assert [name for name, count in counts.items() if count > 1] == []


def test_every_tolerance_has_a_name_and_a_reason():
    bare, explained = [], 0
    for file, source in SOURCES.items():
        lines, named = source.splitlines(), {node.lineno for _, node in constants(source)}
        for number in small_numbers(ast.parse(source)):
            at = number.lineno
            if at in named and ("  # " in lines[at - 1] or lines[at - 2].startswith("# ")):
                explained += 1
            else:
                bare.append(f"{file}:{at}")
    assert explained > 20 and bare == []
