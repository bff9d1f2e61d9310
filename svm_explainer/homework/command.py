"""What `svm-explainer mark` does."""

import sys
from collections.abc import Sequence
from pathlib import Path

from ..data.limits import MAX_BYTES
from ..export import csv_file
from ..scene import SceneError
from .deliveries import Search
from .marks import marks_csv, marks_of
from .pile import Pile, sort_out
from .problem_set import ProblemSet

STANDARD_INPUT = Path("-")


def _say(words: str) -> None:
    print(words, file=sys.stderr)


def _gathered(paths: Sequence[Path], link: str | None) -> Pile:
    wanted = ProblemSet.from_link(link) if link else None
    search = Search()
    search.read_paths(path for path in paths if path != STANDARD_INPUT)
    if STANDARD_INPUT in paths:
        search.read_contents([("standard input", sys.stdin.buffer.read(MAX_BYTES + 1))])
    return sort_out(search.found, wanted)


def mark_files(paths: Sequence[Path], link: str | None, output: Path | None) -> int:
    """Write the CSV and the reports. Return the exit status, which is 0 if there is a CSV."""
    try:
        pile = _gathered(paths, link)
    except SceneError as error:
        _say(str(error))
        return 1
    for trouble, source, explanation in pile.reports:
        _say(f"{trouble}: {source}: {explanation}")
    for other in pile.other_sets:
        _say(f"To mark “{other.title}” ({other.summary}) instead, add --set '{other.query}'")
    if not (pile.homework and pile.accepted):
        _say("There is no hand-in to mark.")
        return 1
    marks = [marks_of(entry.hand_in) for entry in pile.accepted]
    table = marks_csv(pile.homework, pile.accepted, marks)
    try:
        if output:
            output.write_bytes(csv_file(output.name, table).content)
        else:
            sys.stdout.buffer.write(table.encode())  # UTF-8, whatever the terminal's encoding
    except OSError as error:
        _say(f"The CSV could not be written: {error.strerror}.")
        return 1
    counts = f"{len(marks):,} marked, {len(pile.reports):,} reported"
    _say(f"“{pile.homework.title}” ({pile.homework.summary}): {counts}.")
    return 0
