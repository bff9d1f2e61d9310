"""Hand-ins, zips and bundles for the tests of homework."""

import csv
import io
import json
import zipfile

from svm_explainer.exercises import right_answer
from svm_explainer.homework.hand_in import HandIn
from svm_explainer.homework.problem_set import ProblemSet

WEEK = ProblemSet("Week 3: margins & more", "graded", ("support", "solve", "delete"))
OTHER_WEEK = ProblemSet("Week 2", "graded", ("support",))


def perfect(name, homework=WEEK):
    exercises = (homework.exercise(k, name) for k in range(len(homework.kinds)))
    return HandIn(homework, name, tuple(map(right_answer, exercises)))


def blank(name, homework=WEEK):
    return HandIn(homework, name, tuple({} for _ in homework.kinds))


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def bundled(files):
    return b"".join(
        json.dumps([name, len(data)]).encode() + b"\n" + data for name, data in files.items()
    )


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))
