"""Students' names: how one is shown, when two are the same, and the seed that it gives."""

import hashlib
import unicodedata

from ..scene import SceneError

LONGEST_STUDENT_NAME = 80
# Phones and word processors turn a typed ' or - into one of these.
PLAIN_PUNCTUATION = str.maketrans("’‘ʼ´`‐‑–", "'''''---")
_JOINERS = "\u200c\u200d"  # invisible, but Persian and Indic spelling needs them


def _visible(text: str, keep: str = "") -> str:
    """Drop control and formatting characters, and leave single spaces between the words."""
    hidden = ("Cc", "Cf", "Cs")
    kept = (c for c in text if c.isspace() or c in keep or unicodedata.category(c) not in hidden)
    return " ".join("".join(kept).split())


def is_blank(name: str) -> bool:
    # Unicode counts the Hangul fillers as letters, though they show nothing.
    return not any(c.isalnum() and "FILLER" not in unicodedata.name(c, "") for c in name)


def clean_name(name: str) -> str:
    """Return the name as it should be shown and stored, or raise `SceneError`."""
    if not isinstance(name, str) or is_blank(name):
        raise SceneError("Please type your name or student number. It needs a letter or a digit.")
    name = unicodedata.normalize("NFC", _visible(name, keep=_JOINERS))
    if len(name) > LONGEST_STUDENT_NAME:
        raise SceneError(f"A name can have at most {LONGEST_STUDENT_NAME} characters.")
    return name


def name_key(name: str) -> str:
    """Return what all spellings of one name share, whatever their case, spacing or encoding."""
    plain = unicodedata.normalize("NFKC", _visible(name).translate(PLAIN_PUNCTUATION))
    return unicodedata.normalize("NFKC", _visible(plain.casefold()))


def personal_seed(number: int, name: str) -> int:
    """Any change here changes the problems that students have already been given."""
    text = f"{number} {name_key(clean_name(name))}"
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:3])
