"""A class list, as it is pasted: one name to a line."""

from dataclasses import dataclass

from ..scene import SceneError
from .names import clean_name, is_blank, name_key

MOST_NAMES = 500


@dataclass(frozen=True)
class Roster:
    names: tuple[str, ...]  # each student once, in the order of the list
    repeated: tuple[str, ...]  # those of the names that it gives more than once


def read_roster(text: str) -> Roster:
    """Pass over blank lines, and keep the first spelling of a name that comes twice."""
    names: dict[str, str] = {}
    repeated = set()
    for line_number, line in enumerate(text.splitlines(), start=1):
        if is_blank(line):
            continue
        try:
            name = clean_name(line)
        except SceneError as error:
            raise SceneError(f"Line {line_number} of the list is too long. {error}") from error
        if name_key(name) in names:
            repeated.add(name_key(name))
        names.setdefault(name_key(name), name)
    if len(names) > MOST_NAMES:
        raise SceneError(f"A list takes at most {MOST_NAMES} names, and this has {len(names):,}.")
    return Roster(tuple(names.values()), tuple(n for key, n in names.items() if key in repeated))
