"""Splits a Markdown file at its headings."""

import re


def sections(source: str, marks: str) -> tuple[str, dict[str, str]]:
    """Return what stands before the first heading with these marks, and the text under each."""
    opening, *rest = re.split(rf"^{marks} (.+)$", source, flags=re.MULTILINE)
    return opening.strip(), {
        title.strip(): text.strip() for title, text in zip(rest[::2], rest[1::2], strict=True)
    }


def properties(source: str) -> tuple[dict[str, str], str]:
    """Return the lines of the form "- name: value" as a dictionary, and the other lines."""
    line = re.compile(r"^- (\w+): (.*)$", re.MULTILINE)
    return dict(line.findall(source)), line.sub("", source).strip()
