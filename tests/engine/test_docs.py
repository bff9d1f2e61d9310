import doctest
from pathlib import Path


def test_the_examples_in_the_api_page_give_what_they_show():
    page = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")
    examples = doctest.DocTestParser().get_doctest(page.replace("```", ""), {}, "api.md", None, 0)
    results = doctest.DocTestRunner().run(examples)
    assert results.attempted > 20 and results.failed == 0
