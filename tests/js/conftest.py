import pytest

from tests.js.evaluator import Evaluator


@pytest.fixture(scope="session")
def evaluate():
    with Evaluator() as evaluator:
        yield evaluator
