import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def imported(folder):
    names = set()
    for file in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                names.add(node.module)
    return names


@pytest.mark.parametrize(
    ("folder", "forbidden"),
    [
        (
            "svm_engine",
            ("svm_explainer", "pages", "app", "streamlit", "plotly", "sklearn", "pandas"),
        ),
        ("svm_explainer", ("pages", "app", "sklearn.svm")),
        ("pages", ("app", "sklearn")),
    ],
)
def test_imports_run_one_way(folder, forbidden):
    names = imported(folder)
    assert "numpy" in names
    assert [n for n in names if any(f"{n}.".startswith(f"{f}.") for f in forbidden)] == []
