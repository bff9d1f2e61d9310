"""The manual's links lead somewhere, and the README counts the course rightly."""

import re
from pathlib import Path

import pytest

from svm_explainer.course.text import whole_course

ROOT = Path(__file__).parents[2]
MANUAL = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors(page):
    """Name the headings as GitHub does."""
    headings = re.findall(r"^#+ (.+)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_every_link_within_the_project_leads_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", re.sub(r"`[^`\n]+`", "", prose(page)))
    assert [link for link in links if not leads_somewhere(page, link)] == []


def test_the_readme_counts_the_steps():
    assert f"A course of {len(whole_course())} short steps" in prose(ROOT / "README.md")
