"""Workbooks, MATLAB, LIBSVM and ARFF files, and the limits on all formats."""

import io
import zipfile

import numpy as np
import openpyxl
import pytest
from scipy import sparse
from scipy.io import savemat

from svm_explainer.data import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, DataError, notes, read_table

X = np.array([[0.1, 2.0], [1.234, -4.0], [5.0, 6.5]])
Y = np.array([0, 1, 1], dtype=np.uint8)
ROWS = np.column_stack([X, Y]).tolist()
ARFF = """% A comment
@RELATION flowers
@ATTRIBUTE 'petal length' REAL
@attribute width numeric
@attribute remark string
@attribute class {'très petit', grand}
@DATA
1.5, 2, 'it\\'s, well', 'très petit'
% Another, comment, with, many, commas, in, it
?,4,fine,grand
"""


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    del book["Sheet"]
    book.save(file := io.BytesIO())
    return file.getvalue()


def matlab(variables, **options):
    savemat(file := io.BytesIO(), variables, **options)
    return file.getvalue()


def archive(parts):
    with zipfile.ZipFile(
        file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as zipped:
        for name, content in parts.items():
            zipped.writestr(name, content)
    return file.getvalue()


def test_a_workbook_is_read_from_its_first_sheet_with_a_table():
    rows = [["Survey"], [], [None, "a", "b", "label"], *([None, *row] for row in ROWS)]
    table = read_table(workbook(About=[["Read me"]], Points=rows), "wrong.csv")
    assert list(table.columns) == ["a", "b", "label"]
    assert table.to_numpy().tolist() == ROWS
    assert "only “Points” was read" in notes(table)[-1]


def test_an_ambiguous_number_stored_as_text_is_reported():
    table = read_table(workbook(Points=[["pay", "age"], ["19.000", 30], ["20.500", 41]]), "")
    assert notes(table) == ("“19.000” is stored as text, and is read as 19.",)


@pytest.mark.parametrize(
    "content",
    [
        matlab({"X": X, "y": Y}),
        matlab({"X": X, "y": Y.reshape(-1, 1)}, do_compression=True),
        matlab({"X": X.T, "y": Y}),
        matlab({"X": sparse.csc_array(X), "y": Y.astype(bool)}),
        matlab({"X": X, "y": Y}, format="4"),
    ],
    ids=["plain", "compressed", "points in columns", "sparse", "version 4"],
)
def test_matlab_variables_become_columns(content):
    table = read_table(content, "data.mat")
    assert list(table.columns) == ["X1", "X2", "y"]
    assert table.to_numpy().tolist() == ROWS


def test_matlab_text_labels_are_read_and_other_variables_reported():
    species = np.array(["oak", "elm", "elm"], dtype=object)
    table = read_table(matlab({"meas": X, "species": species, "yval": np.ones(5)}), "")
    assert table["species"].tolist() == ["oak", "elm", "elm"]
    assert "yval" in notes(table)[0]


def test_omitted_libsvm_entries_are_zero():
    table = read_table(b"+1 1:0.5 3:2 \r\n-1 2:-1 # remark\r\n", "")
    assert list(table.columns) == ["label", "feature 1", "feature 2", "feature 3"]
    assert table.to_numpy().tolist() == [[1, 0.5, 0, 2], [-1, 0, -1, 0]]


def test_libsvm_indices_may_start_at_zero():
    assert list(read_table(b"1 0:5 1:2\n0 1:3", "").columns) == ["label", "feature 0", "feature 1"]


def test_arff_keeps_quoted_names_strings_and_accents():
    table = read_table(ARFF.encode(), "")
    assert table.iloc[0].to_dict() == {
        "petal length": 1.5,
        "width": 2,
        "remark": "it's, well",
        "class": "très petit",
    }
    assert table["petal length"].isna().tolist() == [False, True]


BAD = {
    "MATLAB file is damaged": lambda: matlab({"X": X}, do_compression=True)[:-12] + b"\xff" * 12,
    "no matrix": lambda: matlab({"settings": {"a": 1}}),
    "-v7": lambda: b"MATLAB 7.3 MAT-file",
    "workbook is damaged": lambda: workbook(Points=ROWS)[:-200],
    "No sheet": lambda: workbook(Points=[]),
    "not an xlsx": lambda: archive({"data.csv": "1,2,3"}),
    "LIBSVM's form": lambda: b"1 1:2 2:3\n-1 1:x",
    "no @data": lambda: b"@relation r\n@attribute a real\n",
    "no rows": lambda: ARFF.partition("1.5")[0].encode(),
    "Sparse ARFF": lambda: b"@attribute a real\n@attribute b real\n@data\n{0 1}",
}
TOO_LARGE = {
    "file is larger": lambda: bytes(MAX_BYTES + 1),
    "200,000 rows": lambda: b"1,2,3\n" * (MAX_ROWS + 1),
    "limit of 200,000": lambda: b"1 1:2\n" * (MAX_ROWS + 1),
    "more than the limit": lambda: archive(
        {"xl/workbook.xml": "", "xl/worksheets/a.xml": "<row><c><v>1</v></c></row>" * 2 * MAX_ROWS}
    ),
    "10,001 columns": lambda: b"1," * MAX_COLUMNS + b"1",
    "Line 1 has more than": lambda: b"1," * 10**6,
    "Unpacked, the workbook": lambda: archive({"xl/workbook.xml": bytes(MAX_BYTES + 1)}),
    "Unpacked, the MATLAB": lambda: matlab(
        {"hidden": {"X": np.zeros(MAX_BYTES // 8)}}, do_compression=True
    ),
    "MATLAB file is larger": lambda: matlab({"X": sparse.csc_array((100_000, 1_000))}),
    "2,000,000,001 columns": lambda: b"1 1:2 2000000000:1",
    "index is past": lambda: b"1 1:2 99999999999999999999:1",
    "Unpacked, the 1,000 × 9,001": lambda: b"1 9000:1\n" * 1000,
}


@pytest.mark.parametrize("cause", BAD | TOO_LARGE)
def test_a_bad_or_oversized_file_is_told_its_cause(cause):
    with pytest.raises(DataError, match=cause):
        read_table((BAD | TOO_LARGE)[cause](), "")


def test_a_table_at_the_row_limit_is_read():
    assert len(read_table(b"x,y,label\n" + b"1,2,3\n" * MAX_ROWS, "")) == MAX_ROWS
