"""Imports run one way."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# Each part may import those before it, and none after.
ORDER = [
    "svm_engine",
    *(
        f"svm_explainer.{part}"
        for part in (
            *("common", "live", "writing", "analysis", "data", "scene", "page", "figures", "ui"),
            *("export", "course", "exercises", "homework", "playground", "your_data", "lessons"),
            *("still", "plotting", "service", "hosts", "cli"),
        )
    ),
    "pages",
    "app",
]
SOURCES = [
    ROOT / "app.py",
    *(f for top in ("svm_engine", "svm_explainer", "pages") for f in (ROOT / top).rglob("*.py")),
]


def name_of(file):
    return ".".join(file.relative_to(ROOT).with_suffix("").parts)


def imports_of(file):
    package = name_of(file).rpartition(".")[0]
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


IMPORTS = [(name_of(file), name) for file in SOURCES for name in imports_of(file)]


def within(name, *packages):
    return any(f"{name}.".startswith(f"{package}.") for package in packages)


def rank(name):
    return next((k for k, part in enumerate(ORDER) if within(name, part)), None)


def test_every_file_has_its_place_in_the_order():
    assert [name_of(f) for f in SOURCES if rank(name_of(f)) is None] == ["svm_explainer.__init__"]


def test_no_part_imports_a_later_one():
    ours = [(user, used) for user, used in IMPORTS if rank(used) is not None]
    assert len(ours) > 500
    assert [(user, used) for user, used in ours if rank(used) > rank(user)] == []


def test_no_lesson_imports_another_and_only_its_page_file_imports_it():
    uses = [(user, used) for user, used in IMPORTS if within(used, "svm_explainer.lessons")]
    assert uses
    for user, used in uses:
        lesson = used.split(".")[2]
        assert within(user, f"svm_explainer.lessons.{lesson}", f"pages.{lesson}"), (user, used)


@pytest.mark.parametrize(
    ("library", "users"),
    [
        ("streamlit", ("svm_explainer.hosts.streamlit", "svm_explainer.cli", "app")),
        ("contourpy", ("svm_explainer.still",)),
        ("sklearn", ("svm_explainer.data", "svm_engine.estimators")),
    ],
)
def test_a_large_library_is_imported_only_where_it_belongs(library, users):
    found = {user for user, used in IMPORTS if within(used, library)}
    assert found
    assert [user for user in found if not within(user, *users)] == []


def test_the_view_framework_imports_nothing_of_ours():
    used = {name for user, name in IMPORTS if within(user, "svm_explainer.live")}
    assert {rank(name) for name in used} == {None, rank("svm_explainer.live")}


def test_nothing_needs_pandas_which_the_site_cannot_have():
    assert [user for user, used in IMPORTS if within(used, "pandas")] == []


def test_we_solve_with_our_own_engine():
    assert [user for user, used in IMPORTS if within(used, "sklearn.svm")] == []
