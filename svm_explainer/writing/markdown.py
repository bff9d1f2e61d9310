"""Markdown as HTML, for the project's own text. A user's text must never come through here.

Beside plain Markdown there is $inline$ and $$displayed$$ mathematics, {{name}} for a live number,
and [words](primal) for a colour of the figures. A glossary term shows its definition on request.
"""

import re
from functools import lru_cache
from html import escape

from . import mathml
from .glossary import Term, any_term, by_form, by_symbol

DISPLAYED = re.compile(r"\$\$(.+?)\$\$", re.DOTALL)
INLINE = re.compile(r"\$(.+?)\$([,.;:?)]*)", re.DOTALL)
HELD = re.compile("(?:<p>)?\ue000(\\d+)\ue002(?:</p>)?|\ue000(\\d+)\ue001")  # private characters


def _explained(term: Term, content: str, kind: str) -> str:
    return f'<span class="{kind}" tabindex="0" {term.tip_html()}>{content}</span>'


@lru_cache(maxsize=1024)
def to_html(source: str, explain_terms: bool = True) -> str:
    from markdown_it import MarkdownIt  # the Playground opens without it

    held: list[str] = []  # finished HTML, which Markdown must leave alone
    explained: set[object] = set()

    def hold(html: str, end: str = "\ue001") -> str:
        held.append(html)
        return f"\ue000{len(held) - 1}{end}"

    def formula(found: re.Match[str]) -> str:
        html = mathml.inline(found[1])
        symbol = re.sub(r"<[^>]+>", "", html)
        if symbol in by_symbol() and symbol not in explained and explain_terms:
            explained.add(symbol)
            html = _explained(by_symbol()[symbol], html, "symbol")
        return hold(f'<span class="unbroken">{html}{found[2]}</span>')

    def words(text: str, bold: bool) -> str:
        def link(found: re.Match[str]) -> str:
            term = by_form()[found[0].lower()]
            if not bold and (term.basic or term in explained):
                return found[0]
            explained.add(term)
            return _explained(term, found[0], "term")

        plain = escape(text, quote=False).replace("\n", " ")
        return any_term().sub(link, plain) if explain_terms else plain

    source = DISPLAYED.sub(lambda found: hold(mathml.displayed(found[1]), "\ue002"), source)
    source = INLINE.sub(formula, source)
    source = mathml.SLOT.sub(lambda found: hold(f'<span data-slot="{found[1]}">–</span>'), source)

    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    rules = {
        "text": lambda tokens, k: words(tokens[k].content, tokens[k - 1].type == "strong_open"),
        "link_open": lambda tokens, k: f'<span style="color:var(--{tokens[k].attrGet("href")})">',
        "link_close": lambda tokens, k: "</span>",
    }
    for name, rule in rules.items():
        parser.add_render_rule(name, lambda _, tokens, k, *rest, rule=rule: rule(tokens, k))
    return HELD.sub(lambda found: held[int(found[1] or found[2])], parser.render(source))
