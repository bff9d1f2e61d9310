"""LaTeX as MathML, which browsers typeset by themselves and screen readers read aloud."""

import re
from functools import lru_cache
from html import unescape
from xml.etree import ElementTree

from .glossary import by_symbol

SLOT = re.compile(r"\{\{(\w+)\}\}")  # {{name}} stands for a live number
SLOT_MARK = "slot "
BARS = ("‖", "|")
CLOSING = (")", "]", *BARS)
NAMED_OPERATORS = ("min", "max")
WITH_LIMITS = (*NAMED_OPERATORS, "∑")  # in a displayed formula their index stands underneath
BETTER_GLYPHS = {"·": "⋅", "*": "∗"}


def _tidy(parent: ElementTree.Element, display: bool) -> None:
    """Space the operators as TeX would, and give symbols their colour and their definition."""
    previous = None
    for node in parent:
        text = node.text = unescape(node.text or "")
        if text == "∞":
            node.tag = "mi"
        elif node.tag == "mo":
            node.text = BETTER_GLYPHS.get(text, text)
            is_sign = previous is not None and previous.tag == "mo" and previous.text not in CLOSING
            if text in (*BARS, "/", "*", "…") or (text in ("−", "+") and is_sign):
                node.attrib |= {"lspace": "0", "rspace": "0"}
            elif text in NAMED_OPERATORS:
                node.attrib |= {"lspace": "0", "rspace": "0.15em", "movablelimits": "true"}
        elif node.tag == "msub" and display and unescape(node[0].text or "") in WITH_LIMITS:
            node.tag = "munder"
        elif node.tag == "mtext" and text.replace("\xa0", " ").startswith(SLOT_MARK):
            node.tag, node.text = "mn", "–"
            node.set("data-slot", text[len(SLOT_MARK) :])
        elif node.tag == "mi" and (term := by_symbol().get(text)):
            node.attrib |= term.tip_attributes()
            if term.colour:
                node.set("style", f"color:var(--{term.colour})")
        _tidy(node, display)
        previous = node


@lru_cache(maxsize=4096)
def inline(latex: str, display: bool = False) -> str:
    from latex2mathml.converter import convert_to_element  # the Playground opens without it

    math = convert_to_element(SLOT.sub(rf"\\text{{{SLOT_MARK}\1}}", latex))
    math.attrib = {"displaystyle": "true"} if display else {}
    _tidy(math, display)
    return ElementTree.tostring(math, encoding="unicode", short_empty_elements=False)


def displayed(latex: str) -> str:
    r"""Set each line on its own. On a narrow screen a line breaks at \quad or \allowbreak."""
    lines = []
    for line in latex.strip().splitlines():
        # The empty group keeps a + or − after a break from being spaced like a sign.
        line = line.replace(r"\allowbreak", r"\allowbreak{}")
        parts = (
            "".join(inline(piece, display=True) for piece in part.split(r"\allowbreak"))
            for part in line.split(r"\quad")
        )
        lines.append(f"<div>{''.join(f'<span>{part}</span>' for part in parts)}</div>")
    return f'<div class="formula">{"".join(lines)}</div>'
