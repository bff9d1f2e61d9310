"""Words and symbols that explain themselves under the pointer, as they do in the lessons."""

from ..live import Element, el
from ..writing.glossary import by_form


def explained(shown: str, tip: str) -> Element:
    return el("span.term", shown, tabindex=0, data_tip=tip)


def term(name: str, shown: str | None = None) -> Element:
    """A term of the glossary, or a symbol that is `shown` for it."""
    tip = by_form()[name.lower()].tip_attributes()
    return el("span.term", shown or name, on=None, tabindex=0, **tip)
