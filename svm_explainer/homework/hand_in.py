"""A student's name and answers as one code. It holds no marks. See docs/formats.md."""

import base64
import json
import re
import textwrap
import unicodedata
import zlib
from dataclasses import dataclass

from ..exercises import Answer, clean_name, read_answer
from ..page import Download
from ..scene import SceneError
from ..scene.document import check_version
from .problem_set import ProblemSet

PREFIX = "SVMHW"
HAND_IN_VERSION = 1
LONGEST_CONTENT = 100_000  # bytes; more than a set of numbers in every box
RAW_DEFLATE = -15  # zlib's name for a stream with no header and no checksum of its own
LINE_LENGTH = 64
DAMAGED = "Its code is cut short or altered. Ask for it again."


@dataclass(frozen=True)
class HandIn:
    homework: ProblemSet
    student: str
    answers: tuple[Answer, ...]  # one for each problem

    @property
    def code(self) -> str:
        homework = self.homework
        described = [homework.version, homework.title, homework.mode, homework.kinds]
        values = [described, self.student, self.answers]
        text = json.dumps(values, ensure_ascii=False, separators=(",", ":"))
        content = text.encode(errors="replace")
        packed = zlib.crc32(content).to_bytes(4) + zlib.compress(content, 9, RAW_DEFLATE)
        return f"{PREFIX}{HAND_IN_VERSION}.{base64.b32encode(packed).decode().rstrip('=')}.END"

    @property
    def file(self) -> Download:
        heading = f"SVM Explainer homework: {self.homework.title}\nStudent: {self.student}"
        code = textwrap.fill(self.code, LINE_LENGTH)
        text = f"{heading}\nHand in this file as it is. Only the code below is marked.\n\n{code}\n"
        # The name travels in an HTTP header, and then through course systems, so it is plain ASCII.
        plain = unicodedata.normalize("NFKD", f"{self.homework.title} {self.student}".lower())
        words = re.findall("[a-z0-9]+", plain.encode("ascii", "ignore").decode())
        return Download(f"{'-'.join(['svm', *words])}.txt", text.encode())


def _content(letters: str) -> bytes:
    """The stream says where it ends, so any text that has run on after the code does no harm."""
    letters = re.split("[^A-Z2-7]", letters)[0]
    packed = base64.b32decode(letters + "A" * (-len(letters) % 8))
    inflater = zlib.decompressobj(RAW_DEFLATE)
    content = inflater.decompress(packed[4:], LONGEST_CONTENT)
    if not inflater.eof or zlib.crc32(content).to_bytes(4) != packed[:4]:
        raise SceneError(DAMAGED)
    return content


def read_code(code: str) -> HandIn:
    """Raise `SceneError`, with the cause, unless the code is whole."""
    version, letters, *_ = code.removeprefix(PREFIX).split(".")
    check_version(version, HAND_IN_VERSION)
    try:
        (set_version, title, mode, kinds), student, answers = json.loads(_content(letters))
        homework = ProblemSet.checked(set_version, title, mode, kinds)
        if not isinstance(answers, list) or len(answers) != len(homework.kinds):
            raise SceneError(DAMAGED)
        return HandIn(homework, clean_name(student), tuple(map(read_answer, answers)))
    except SceneError:
        raise
    except (ValueError, TypeError, RecursionError, zlib.error) as error:
        raise SceneError(DAMAGED) from error
