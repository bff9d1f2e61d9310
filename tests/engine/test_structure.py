"""The order of the engine's parts, and the rules for tolerances and names in both packages."""

import ast
from collections import Counter, defaultdict
from importlib.util import resolve_name
from pathlib import Path

ONE_MODE = True
ENGINE = Path(__file__).parents[2] / "svm_engine"
SOURCES = {file.relative_to(ENGINE): file.read_text("utf-8") for file in ENGINE.rglob("*.py")}
EVERY_SOURCE = {
    file.relative_to(ENGINE.parent): file.read_text("utf-8")
    for package in (ENGINE, ENGINE.parent / "svm_explainer")
    for file in package.rglob("*.py")
}
# Each part may import only those before it.
ORDER = [
    *("arrays", "textbook", "checkpoints", "accelerator", "compiled", "primitives"),
    *(
        "kernel_rows",
        "kernel_blocks",
        "kernels",
        "constraints",
        "problem",
        "objectives",
        "certificate",
        "solution",
    ),
    *("qp", "paths", "traces", "nu", "multiclass", "estimators", "precompile", "__init__"),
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


def small_numbers(tree, below):
    """Return the small literals, except for the limits of a setting, as in Number(1, 1e-6, 9)."""
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    limits = {limit for call in calls if ast.unparse(call.func) == "Number" for limit in call.args}
    numbers = (n for n in ast.walk(tree) if isinstance(n, ast.Constant) and n not in limits)
    return [node for node in numbers if isinstance(node.value, float) and 0 < node.value < below]


def is_number(node):
    if isinstance(node, ast.BinOp):
        return is_number(node.left) or is_number(node.right)
    if isinstance(node, ast.UnaryOp):
        return is_number(node.operand)
    return isinstance(node, ast.Constant) and isinstance(node.value, int | float)


def numeric_constants(source):
    for name, node in constants(source):
        value, target = node.value, node.targets[0] if isinstance(node, ast.Assign) else node.target
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            parts = zip(map(ast.unparse, target.elts), value.elts, strict=True)
            value = dict(parts).get(name)
        if is_number(value):
            yield name, ast.unparse(value)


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


def test_a_numeric_constant_has_one_value_in_both_packages():
    values = defaultdict(set)
    for source in EVERY_SOURCE.values():
        for name, value in numeric_constants(source):
            values[name].add(value)
    assert {"GAP_TOLERANCE", "MAX_C", "AT_UPPER_BOUND"} <= values.keys()
    assert {name: found for name, found in values.items() if len(found) > 1} == {}


def test_no_two_classes_share_a_name():
    nodes = (node for source in EVERY_SOURCE.values() for node in ast.walk(ast.parse(source)))
    counts = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert counts["Problem"] == counts["Scene"] == 1
    assert [name for name, count in counts.items() if count > 1] == []


def test_every_tolerance_has_a_name_and_a_reason():
    bare, explained = [], 0
    for file, source in EVERY_SOURCE.items():
        below = 0.1 if file.parts[0] == "svm_engine" else 0.002  # figures have small sizes too
        lines, named = source.splitlines(), {node.lineno for _, node in constants(source)}
        for number in small_numbers(ast.parse(source), below):
            at = number.lineno
            if at in named and ("  # " in lines[at - 1] or lines[at - 2].startswith("# ")):
                explained += 1
            else:
                bare.append(f"{file}:{at}")
    assert explained > 50 and bare == []
