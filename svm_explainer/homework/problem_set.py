"""A set of problems, as its link describes it. See docs/formats.md."""

import hashlib
import json
import re
import unicodedata
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from ..common import counted
from ..exercises import LAST_PROBLEM, TITLES, Exercise, make_exercise
from ..scene import Choice, SceneError, Text
from ..scene.document import check_version
from ..scene.query import LAST_NAME, LINK_VERSION, parse_query

SET_VERSION = 1
MOST_PROBLEMS = 20
LONGEST_TITLE = 80
UNTITLED = "Homework"
GRADED, PRACTICE = MODES = ("graded", "practice")


def kind_titles() -> dict[str, str]:
    return {str(kind): title for kind, title in TITLES.items()}


def clean_title(title: Any) -> str:
    text = Text("", LONGEST_TITLE).parse("The title", title)
    visible = "".join(c for c in text if c.isprintable() or c.isspace())
    return unicodedata.normalize("NFC", " ".join(visible.split()))[:LONGEST_TITLE]


@dataclass(frozen=True)
class ProblemSet:
    title: str
    mode: str
    kinds: tuple[str, ...]
    version: int = SET_VERSION

    @classmethod
    def checked(cls, version: Any, title: Any, mode: Any, kinds: Any) -> "ProblemSet":
        check_version(version, SET_VERSION)
        if not isinstance(kinds, list | tuple) or not 1 <= len(kinds) <= MOST_PROBLEMS:
            raise SceneError(f"A set must have from 1 to {MOST_PROBLEMS} problems.")
        known = Choice(tuple(kind_titles()))
        return cls(
            clean_title(title) or UNTITLED,
            Choice(MODES).parse("mode", mode),
            tuple(known.parse("Each problem", kind) for kind in kinds),
            int(version),
        )

    @classmethod
    def from_query(cls, query: dict[str, str]) -> "ProblemSet":
        kinds = [kind for kind in query.get("problems", "").split(",") if kind.strip()]
        # A link that was typed without a version must mean the same in every release.
        version = query.get("set", "1")
        return cls.checked(version, query.get("title", ""), query.get("mode", GRADED), kinds)

    @classmethod
    def from_link(cls, link: str) -> "ProblemSet":
        """Read a whole address, or only its query."""
        try:
            return cls.from_query(parse_query(re.sub(r"^[^?=]*\?", "", link).partition("#")[0]))
        except SceneError as error:
            raise SceneError(f"That is not the link of a set. {error}") from error

    @property
    def query(self) -> str:
        named = {"set": self.version, "title": self.title, "mode": self.mode}
        problems = {"problems": ",".join(self.kinds)}
        return urlencode({"v": LINK_VERSION} | named | problems | {LAST_NAME: 1}, safe=",")

    @property
    def is_graded(self) -> bool:
        return self.mode == GRADED

    @property
    def summary(self) -> str:
        return f"{counted(len(self.kinds), 'problem')}, {self.mode}"

    @property
    def key(self) -> str:
        """Tells this set from every other. Any change here changes the problems of sets in use."""
        described = json.dumps([self.version, self.title, self.mode, self.kinds])
        return hashlib.sha256(described.encode()).hexdigest()[:16]

    def exercise(self, position: int, student: str) -> Exercise:
        """The numbers follow from the whole set, so its practice twin has other ones."""
        number = (int(self.key, 16) + position) % (LAST_PROBLEM + 1)
        return make_exercise(self.kinds[position], number, student)
