"""The terms and symbols of glossary.md, and those that a lesson keeps in its own folder."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from html import escape
from pathlib import Path

from .sections import properties, sections


@dataclass(frozen=True)
class Term:
    name: str
    forms: tuple[str, ...]  # every way in which the text writes it
    definition: str  # plain sentences
    formula: str  # LaTeX, or empty
    symbol: str
    colour: str  # of its symbol: a name in the figures' palette
    lights: str  # the marks of a figure that show it
    basic: bool  # so common that underlining it every time would only distract

    def tip_attributes(self) -> dict[str, str]:
        title = f"{self.name} ({self.symbol})" if self.symbol else self.name
        tip = {"data-tip": f"{title[0].upper()}{title[1:]}: {self.definition}"}
        return tip | {"data-lights": self.lights} if self.lights else tip

    def tip_html(self) -> str:
        return " ".join(f'{name}="{escape(text)}"' for name, text in self.tip_attributes().items())


def _entries() -> Iterator[tuple[str, str]]:
    here = Path(__file__)
    for file in (here.with_suffix(".md"), *sorted(here.parents[1].glob("lessons/*/glossary.md"))):
        yield from sections(file.read_text("utf-8"), "##")[1].items()


@cache
def terms() -> list[Term]:
    found = []
    for name, entry in _entries():
        given, definition = properties(entry)
        others = [form.strip() for form in given.get("also", "").split(",") if form]
        found.append(
            Term(
                name,
                (name, f"{name}s", *others),
                " ".join(definition.split()),
                formula=given.get("formula", ""),
                symbol=given.get("symbol", ""),
                colour=given.get("colour", ""),
                lights=given.get("lights", ""),
                basic="basic" in given,
            )
        )
    return found


@cache
def by_symbol() -> dict[str, Term]:
    return {term.symbol: term for term in terms() if term.symbol}


@cache
def by_form() -> dict[str, Term]:
    return {form.lower(): term for term in terms() for form in term.forms}


@cache
def any_term() -> re.Pattern[str]:
    """Match a term in any of its forms. The longest wins: "soft margin" is not "margin"."""
    forms = "|".join(map(re.escape, sorted(by_form(), key=len, reverse=True)))
    return re.compile(rf"(?<![\w-])({forms})(?![\w-])", re.IGNORECASE)
