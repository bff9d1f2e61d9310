import pytest

from svm_engine import compiled


def pytest_generate_tests(metafunc):
    """Run each test with and without numba, unless its file says that this changes nothing."""
    if not getattr(metafunc.module, "ONE_MODE", False):
        metafunc.parametrize("mode", ["compiled", "uncompiled"], indirect=True)


@pytest.fixture(autouse=True)
def mode(request, monkeypatch):
    name = getattr(request, "param", None)
    monkeypatch.setattr(compiled, "_deferred", name == "uncompiled")
    if name == "compiled" and not compiled.is_compiled():
        pytest.skip("numba is not installed.")
    return name
