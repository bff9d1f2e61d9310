"""From what a course system delivers to the CSV, through `svm-explainer mark`."""

import base64
import html
import io
import json
import quopri
import sys
import textwrap
import zlib
from dataclasses import replace

import pytest

from svm_explainer import cli
from svm_explainer.data import MAX_BYTES
from svm_explainer.homework import deliveries
from svm_explainer.homework.hand_in import read_code
from svm_explainer.homework.problem_set import ProblemSet, kind_titles
from svm_explainer.scene import SceneError
from tests.app.hand_ins import OTHER_WEEK, WEEK, blank, perfect, rows_of, zipped

JOSE = perfect("José García")
LINES = textwrap.wrap(JOSE.code, 37)
WORD_RUNS = "".join(f'<w:r><w:t xml:space="preserve">{line}</w:t></w:r>' for line in LINES)


def workbook(text, inline):
    shared = f"<si><t>{text}</t></si>"
    in_cell = f'<c r="A1" t="inlineStr"><is><t>{text}</t></is></c>'
    parts = {
        "xl/sharedStrings.xml": "<sst/>" if inline else f"<sst>{shared}</sst>",
        "xl/worksheets/sheet1.xml": in_cell if inline else '<c r="A1" t="s"><v>0</v></c>',
        "xl/worksheets/sheet2.xml": "<sheetData/>",
        "xl/styles.xml": "<styleSheet/>",
    }
    return zipped(parts)


DELIVERED = {
    "our own file": JOSE.file.content,
    "in a letter": f"Dear Dr Ng,\r\nmy code is <{JOSE.code}>. Thanks, José".encode("cp1252"),
    "wrapped and quoted": "\r\n> ".join(LINES).encode(),
    "broken anywhere": "\n".join(JOSE.code).encode(),
    "hyphenated": "\u00ad\u200b-\n".join(LINES).encode(),
    "in lower case": JOSE.code.lower().encode(),
    "HTML": ("<p>" + '<br/>&nbsp;<span class="a">'.join(LINES) + "</p>").encode(),
    "an attribute": f'<input value="{JOSE.code}">'.encode(),
    "escaped HTML": html.escape("<br>&nbsp;".join(LINES)).encode(),
    "JSON": json.dumps({"body": "<br>\n".join(LINES)}).replace("<", "\\u003c").encode(),
    "mail": quopri.encodestring(f"{JOSE.code[:90]} \n{JOSE.code[90:]}".encode()),
    "RTF": (r"{\rtf1\ansi " + "\\par\n".join(LINES) + "}").encode(),
    "Word": zipped({"[Content_Types].xml": "<Types/>", "word/document.xml": WORD_RUNS}),
    "Excel": workbook("_x000D_\n".join(LINES), inline=False),
    "Excel with its text in the sheet": workbook("\n".join(LINES), inline=True),
    "a zip in a zip": zipped({"a/b.zip": zipped({"c.txt": JOSE.code}), "__MACOSX/._b": "x"}),
    **{
        encoding: JOSE.file.content.decode().encode(encoding)
        for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "mac-roman")
    },
}


@pytest.fixture
def mark(tmp_path, monkeypatch, capsys):
    """Write files, and run the command on their folder. Return status, rows and reports."""
    monkeypatch.chdir(tmp_path)

    def run(files, *arguments):
        for name, content in files.items():
            (path := tmp_path / "pile" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        monkeypatch.setattr(sys, "argv", ["svm-explainer", "mark", *(arguments or ["pile"])])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        out, err = capsys.readouterr()
        return ended.value.code, rows_of(out), err

    return run


def totals(rows):
    return [(row["student"], row["total"]) for row in rows]


@pytest.mark.parametrize("way", DELIVERED)
def test_a_hand_in_is_read_as_it_is_delivered(mark, way):
    status, rows, said = mark({"José García_123/upload": DELIVERED[way], ".DS_Store": "x"})
    assert (status, totals(rows)) == (0, [("José García", "3")])
    assert "0 reported" in said


def test_marks_come_from_the_answers_and_the_students_own_numbers(mark):
    mixed = replace(JOSE, answers=(JOSE.answers[0], {"typed": ["7", "seven"]}, {}))
    copied = replace(JOSE, student="Bo", answers=({}, JOSE.answers[1], {}))
    _, rows, _ = mark({"all.txt": f"José: {mixed.code}\nBo: {copied.code}"})
    assert [list(row.values())[:7] for row in rows] == [
        ["Bo", "", "0", "", "0", "3", "pile/all.txt, code 2"],
        ["José García", "1", "0", "", "1", "3", "pile/all.txt, code 1"],
    ]
    assert list(rows[0])[1:4] == ["problem_1_support", "problem_2_solve", "problem_3_delete"]


def test_every_kind_can_be_set_and_marked(mark):
    homework = ProblemSet.from_link(f"?problems={','.join(kind_titles())}")
    _, rows, _ = mark({"a": perfect("Ada", homework).code})
    assert totals(rows) == [("Ada", str(len(kind_titles())))]


def test_no_change_of_one_letter_and_no_cut_gives_another_hand_in():
    code, refused = JOSE.code, 0
    for k in range(len("SVMHW1."), len(code) - len(".END")):
        for spoiled in (code[:k], code[:k] + code[k + 1 :], code[:k] + "Q" + code[k + 1 :]):
            try:
                assert read_code(spoiled).code == code
            except SceneError:
                refused += 1
    assert refused > 2.7 * (len(code) - 11)


def sealed(content):
    packed = zlib.crc32(content).to_bytes(4) + zlib.compress(content, 9, -15)
    return f"SVMHW1.{base64.b32encode(packed).decode()}.END"


DESCRIBED = [1, "T", "graded", ["solve"]]
NONSENSE = [
    3,
    [DESCRIBED, "A", []],
    [DESCRIBED, " ", [{}]],
    [DESCRIBED, 7, [{}]],
    [DESCRIBED, "A", [{"typed": 1}]],
    [[2, "T", "graded", ["solve"]], "A", [{}]],
    [[1, "T", "graded", ["later"]], "A", [{}]],
    [[1, "T", "graded", ["solve"] * 21], "A", [{}] * 21],
]


def test_damaged_files_are_reported_by_name_and_the_rest_are_marked(mark):
    damaged = {f"odd{k}": sealed(json.dumps(odd).encode()) for k, odd in enumerate(NONSENSE)}
    damaged |= {"cut": JOSE.code[:80], "deep": sealed(b"[" * 50_000), "big": sealed(b" " * 10**7)}
    damaged |= {"later": JOSE.code.replace("SVMHW1", "SVMHW2")}
    empty = {"empty": "", "a.pdf": "%PDF-1.7", "z.zip": zipped({"a": JOSE.code})[:50]}
    empty |= {"photo": bytes(range(256)) * 99, "entity": "&#" + "9" * 5000}
    status, rows, said = mark(damaged | empty | {"two": JOSE.code[:80] + perfect("Bo").code})
    assert (status, totals(rows)) == (0, [("Bo", "3")])
    assert [name for name in damaged if f"Damaged: pile/{name}: " not in said] == []
    assert [name for name in empty if f"No hand-in: pile/{name}: " not in said] == []
    assert "Damaged: pile/two, code 1" in said
    assert "format version “2”" in said


def test_a_copy_counts_once_and_different_hand_ins_under_one_name_both_stay(mark):
    again = replace(JOSE, student="jose\u0301  garci\u0301a")
    _, rows, said = mark({"a": JOSE.code, "b": again.code, "c": blank("JOSÉ GARCÍA").code})
    assert totals(rows) == [("José García", "3"), ("JOSÉ GARCÍA", "0")]
    assert [row["note"][:14] for row in rows] == ["Hand-in 1 of 2", "Hand-in 2 of 2"]
    assert "Duplicate: pile/b: It repeats the hand-in of José García in pile/a" in said
    assert "Duplicate name: pile/c" in said


def test_hand_ins_for_another_set_are_reported_and_the_link_chooses_the_set(mark):
    practice = perfect("Di", replace(WEEK, mode="practice"))
    files = {"a": perfect("Al", OTHER_WEEK).code, "b": JOSE.code, "c": blank("Cy").code}
    _, rows, said = mark(files | {"d": practice.code})
    assert totals(rows) == [("Cy", "0"), ("José García", "3")]
    assert "Another set: pile/a: Al answered “Week 2”" in said
    assert "Another set: pile/d" in said
    _, rows, _ = mark({}, "pile", "--set", f"https://class.test/homework/?{OTHER_WEEK.query}")
    assert totals(rows) == [("Al", "1")]
    status, _, said = mark({}, "pile", "--set", "https://class.test/")
    assert (status, said[:29]) == (1, "That is not the link of a set")


def test_names_stay_text_in_a_spreadsheet(mark, tmp_path):
    guarded = ["=1+1", "+1", "-A1", "@SUM(A1)", "＝A1", "007", "3-4", "1e5", "1234567890123456"]
    plain = ['O"Neil, Al;=2', "20231234", "李伟"]
    files = {f"{k}": blank(name).code for k, name in enumerate(guarded + plain)}
    assert mark(files, "pile", "-o", "marks.csv")[:2] == (0, [])
    content = (tmp_path / "marks.csv").read_bytes()
    assert content.startswith(b"\xef\xbb\xbf")
    names = {row["student"] for row in rows_of(content.decode())}
    assert names == {f"'{name}" for name in guarded} | set(plain)
    (tmp_path / "=2+2").write_text(JOSE.code)
    assert mark({}, "=2+2")[1][0]["file"] == "'=2+2"


@pytest.mark.parametrize(
    ("content", "limit"),
    [
        (lambda: bytes(MAX_BYTES + 1), "50 MB"),
        (lambda: zipped({"a": JOSE.code, "b": bytes(MAX_BYTES)}), "50 MB"),
        (lambda: zipped({f"{k}": "" for k in range(5001)}), "5,000 files"),
        (lambda: JOSE.code * 2001, "2,000 hand-ins"),
    ],
)
def test_input_past_a_limit_is_refused_before_it_is_searched(mark, monkeypatch, content, limit):
    searched, search = [], deliveries.codes_in
    monkeypatch.setattr(deliveries, "codes_in", lambda text: searched.append(1) or search(text))
    status, rows, said = mark({"large": content()})
    assert (status, rows, len(searched)) == (1, [], int("hand-ins" in limit))
    assert f"limit of {limit}" in said


def test_missing_files_are_named_and_standard_input_is_read(mark, monkeypatch):
    status, _, said = mark({}, "nowhere.txt", "x" * 300)
    assert status == 1
    assert "nowhere.txt: It cannot be opened" in said
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(JOSE.file.content)))
    assert totals(mark({}, "-")[1]) == [("José García", "3")]
