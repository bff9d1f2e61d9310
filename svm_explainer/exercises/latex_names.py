"""A student's name in LaTeX: in ASCII, and as text whatever it holds.

pdflatex's standard fonts have the Latin alphabet and its accents. Any other letter becomes "?".
"""

import re
import unicodedata

from .names import PLAIN_PUNCTUATION

# TeX cannot put one accent on another, so \putabove stacks them.
NAME_MACROS = r"""\newcommand{\putabove}[2]{{\leavevmode\sbox0{#2}\ooalign{\hidewidth
  \raise\dimexpr\ht0-1ex\relax\hbox{#1}\hidewidth\cr\copy0\cr}}}
\newcommand{\hookmark}{\raisebox{1.15ex}{\scalebox{0.6}{\reflectbox{c}}}}
\newcommand{\horned}[1]{#1\kern-0.12em\raisebox{-0.25ex}{'}\kern-0.1em}"""

_ABOVE = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c",
        "`'^~=u.\"rHv",
        strict=True,
    )
)
_HOOK, _HORN = "\u0309", "\u031b"  # Vietnamese
_BELOW = {
    "\u0323": r"\d",
    "\u0326": r"\textcommabelow",
    "\u0327": r"\c",
    "\u0328": r"\UseTextAccent{T1}{\k}",
    "\u0331": r"\b",
}
_LETTERS = {
    **{
        c: rf"\{name}"
        for c, name in zip(
            "ßæÆœŒøØłŁı", ["ss", "ae", "AE", "oe", "OE", "o", "O", "l", "L", "i"], strict=True
        )
    },
    **{
        c: rf"\UseTextSymbol{{T1}}{{\{name}}}"
        for c, name in zip(
            "ðÐþÞđĐŋŊ", ["dh", "DH", "th", "TH", "dj", "DJ", "ng", "NG"], strict=True
        )
    },
    "ʻ": "{`}",  # the Hawaiian ʻokina
}


def _letter(cluster: str) -> str | None:
    """Write one character with its accents, or return None if the fonts lack it."""
    base, marks = cluster[0], cluster[1:]
    above = [mark for mark in marks if mark in _ABOVE or mark == _HOOK]
    if base in _LETTERS:
        written = _LETTERS[base]
    elif not base.isascii():
        return None
    elif base.isalnum() or base == " ":
        written = rf"\{base}" if above and base in "ij" else base
    elif base in ".,'-()/:;+@":
        written = f"{{{base}}}"  # the braces keep -- from becoming a dash
    else:  # the typewriter font has every ASCII sign, and this way none is a command
        written = rf"\texttt{{\char{ord(base)}}}"
    for k, mark in enumerate(above):
        if mark == _HOOK:
            written = rf"\putabove{{\hookmark}}{{{written}}}"
        elif k:
            written = rf"\putabove{{\{_ABOVE[mark]}{{}}}}{{{written}}}"
        else:
            written = rf"\{_ABOVE[mark]}{{{written}}}"
    for mark in marks:
        if mark in _BELOW:
            written = f"{_BELOW[mark]}{{{written}}}"
        elif mark not in (*above, _HORN):
            return None
    if _HORN in marks:
        return rf"\horned{{{written}}}"
    return f"{{{written}}}" if base in _LETTERS else written  # the braces end the command


def _letters(name: str) -> list[str | None]:
    decomposed = unicodedata.normalize("NFKD", name.translate(PLAIN_PUNCTUATION))
    return [_letter(cluster) for cluster in re.findall(".[\u0300-\u036f]*", decomposed)]


def can_print(name: str) -> bool:
    return None not in _letters(name)


def latex_name(name: str) -> str:
    return "".join(letter or "{?}" for letter in _letters(name))
