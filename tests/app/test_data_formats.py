"""Workbooks, MATLAB, LIBSVM and ARFF files, and the limits on all formats."""

import io
import struct
import sys
import zipfile

import numpy as np
import openpyxl
import pytest
from scipy import sparse
from scipy.io import savemat

from svm_explainer.data import (
    MAX_BYTES,
    MAX_COLUMNS,
    MAX_ROWS,
    DataError,
    build,
    propose,
    read_table,
)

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


def workbook(prepare=lambda book: None, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    del book["Sheet"]
    prepare(book)
    book.save(file := io.BytesIO())
    return file.getvalue()


def saved(save, *arrays, **named):
    save(file := io.BytesIO(), *arrays, **named)
    return file.getvalue()


def matlab_string_variable():
    """SciPy cannot write one. This is the element as MATLAB lays it out, with its class 17."""

    def element(kind, data):
        return struct.pack("<II", kind, len(data)) + data + bytes(-len(data) % 8)

    def matrix(kind, *parts):
        return element(14, element(6, struct.pack("<II", kind, 0)) + b"".join(parts))

    size = element(5, struct.pack("<ii", 1, 1))
    reference = matrix(13, size, element(1, b""), element(6, bytes(4)))
    return matrix(17, *(element(1, word) for word in (b"names", b"MCOS", b"string")), reference)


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


def test_a_workbook_is_read_from_its_fullest_sheet_and_offers_the_others():
    rows = [["Survey"], [], [None, "a", "b", "label"], *([None, *row] for row in ROWS)]
    content = workbook(About=[["Read me"]], Summary=[["mean", "sum"], [1, 2]], Points=rows)
    table = read_table(content, "wrong.csv")
    assert table.columns == ["a", "b", "label"]
    assert table.to_numpy().tolist() == ROWS
    assert (table.reading.tables, table.reading.header) == (("Points", "Summary", "About"), 3)
    assert read_table(content, table="Summary").to_numpy().tolist() == [[1, 2]]


def test_a_hidden_sheet_is_not_the_first_choice():
    def hide(book):
        book["Old"].sheet_state, book.active = "hidden", 1

    assert read_table(workbook(hide, Old=ROWS * 5, New=ROWS)).reading.table == "New"


def test_a_merged_class_cell_belongs_to_each_of_its_rows():
    def merge(book):
        for cells in "A1:C1", "A3:A4", "A5:A6":
            book["Points"].merge_cells(cells)

    rows = [["Title"], ["kind", "a", "b"], ["oak", 1, 2], [None, 3, 4], ["elm", 5, 6], [None, 7, 8]]
    assert read_table(workbook(merge, Points=rows))["kind"].tolist() == ["oak", "oak", "elm", "elm"]


@pytest.mark.parametrize("row", [["=1+1", "=2+2", "=1"], [1, "=A2*2", "oak"]])
def test_formulas_without_results_are_named_as_the_cause(row):
    with pytest.raises(DataError, match="formulas whose results were not saved"):
        propose(read_table(workbook(Points=[["a", "b", "kind"], row, [*row[:2], "elm"]])))


def test_an_ambiguous_number_stored_as_text_is_reported_and_can_be_overruled():
    content = workbook(Points=[["pay", "height"], ["19.000", 1.625], ["20.500", 1.8]])
    assert "“19.000” is read as 19." in read_table(content).notes[0]
    assert read_table(content, decimal=",").to_numpy().tolist() == [[19e3, 1.625], [20_500, 1.8]]


@pytest.mark.parametrize(
    "content",
    [
        matlab({"X": X, "y": Y}),
        matlab({"X": X, "y": Y.reshape(-1, 1)}, do_compression=True),
        matlab({"X": X.T, "y": Y}),
        matlab({"X": sparse.csc_array(X), "y": Y.astype(bool)}),
        matlab({"X": X, "y": Y}, format="4"),
        matlab({"data": {"X": X, "y": Y, "Xnew": np.ones((9, 2)), "prob": np.ones(9)}}),
        matlab({"X": X, "y": Y}) + matlab_string_variable(),
        saved(np.savez, X=X, y=Y),
        saved(np.savez_compressed, X=X.reshape(3, 2, 1), y=Y, names=np.array([{}, {}, {}])),
    ],
    ids=[
        "plain",
        "compressed",
        "points in columns",
        "sparse",
        "version 4",
        "struct",
        "beside a string",
        "npz",
        "npz of images, beside a pickle",
    ],
)
def test_arrays_become_columns(content):
    table = read_table(content, "data.mat")
    assert list(table.columns) == ["X1", "X2", "y"]
    assert table.to_numpy().tolist() == ROWS


def test_matlab_text_labels_are_read():
    species = np.array(["oak", "elm", "elm"], dtype=object)
    table = read_table(matlab({"meas": X, "species": species, "other": np.ones(5)}), "")
    assert table["species"].tolist() == ["oak", "elm", "elm"]


def test_a_single_numpy_matrix_is_a_table():
    assert read_table(saved(np.save, np.array(ROWS))).to_numpy().tolist() == ROWS


def test_a_matrix_of_bytes_counts_by_its_cells():
    content = matlab({"X": np.eye(4000, 1700, dtype=np.uint8)}, do_compression=True)
    assert len(read_table(content)) == 4000


@pytest.mark.parametrize(
    ("variables", "names"),
    [
        ({"Xval": X + 10, "yval": 1 - Y, "X": X, "y": Y}, ("X", "Xval")),
        ({"test": np.column_stack([X + 10, 1 - Y]), "train": np.array(ROWS)}, ("train", "test")),
        ({"x_test": X + 10, "y_test": 1 - Y, "x_train": X, "y_train": Y}, ("x_train", "x_test")),
    ],
)
def test_two_sets_are_two_tables_and_the_second_is_held_out(variables, names):
    table = read_table(matlab(variables))
    assert (table.reading.tables, table.to_numpy().tolist()) == (names, ROWS)
    validation = build(table, propose(table)).validation
    assert (validation.X.tolist(), validation.y.tolist()) == ((X + 10).tolist(), [1, -1, -1])
    assert read_table(matlab(variables), table=names[1]).to_numpy()[0].tolist() == [10.1, 12, 1]


@pytest.mark.parametrize(
    ("library", "content"),
    [("scipy.io.matlab", matlab({"X": X})), ("sklearn.datasets", b"1 1:2\n-1 2:1")],
    ids=["MATLAB", "LIBSVM"],
)
def test_without_its_library_a_format_says_that_it_needs_the_app(monkeypatch, library, content):
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(DataError, match="need the installed app"):
        read_table(content)


def test_libsvm_is_recognised_behind_many_comments():
    assert read_table(b"# licence\n" * 25 + b"1 1:2 2:3\n-1 2:1").columns[0] == "label"


def test_arff_has_comments_after_rows_both_quotation_marks_and_a_class_named_na():
    rows = "1,2,'a \\'b\\' 5%',NA % first, with a comma\n3 , 4,\"it's \\\"c\\\"\",EU%second"
    table = read_table((ARFF.partition("1.5")[0] + rows).encode())
    assert table.to_numpy().tolist() == [[1, 2, "a 'b' 5%", "NA"], [3, 4, 'it\'s "c"', "EU"]]


def test_omitted_libsvm_entries_are_zero():
    table = read_table(b"+1 1:0.5 3:2 \r\n-1 2:-1 # remark\r\n", "")
    assert list(table.columns) == ["label", "feature 1", "feature 2", "feature 3"]
    assert table.to_numpy().tolist() == [[1, 0.5, 0, 2], [-1, 0, -1, 0]]


def test_libsvm_indices_may_start_at_zero():
    assert list(read_table(b"1 0:5 1:2\n0 1:3", "").columns) == ["label", "feature 0", "feature 1"]


def test_arff_keeps_quoted_names_strings_and_accents():
    table = read_table(ARFF.encode(), "")
    assert {name: table[name][0] for name in table.columns} == {
        "petal length": 1.5,
        "width": 2,
        "remark": "it's, well",
        "class": "très petit",
    }
    assert np.isnan(table["petal length"]).tolist() == [False, True]


def workbook_of_rows(count):
    with zipfile.ZipFile(io.BytesIO(workbook(Points=ROWS))) as small:
        parts = {name: small.read(name) for name in small.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    rows = b"<row><c><v>1</v></c></row>" * count
    return archive(parts | {sheet: parts[sheet].replace(b"</sheetData>", rows + b"</sheetData>")})


BAD = {
    "MATLAB file is damaged": lambda: matlab({"X": X}, do_compression=True)[:-12] + b"\xff" * 12,
    "no matrix": lambda: matlab({"settings": {"a": 1}}),
    "-v7": lambda: b"MATLAB 7.3 MAT-file",
    "HDF5": lambda: b"Made elsewhere".ljust(124) + b"\0\2IM" + bytes(400),
    "Only MATLAB can read a string": lambda: matlab({}) + matlab_string_variable(),
    "unsafe to load": lambda: saved(np.save, np.array([{}, {}])),
    "NumPy file is damaged": lambda: saved(np.save, X)[:-8],
    "workbook or archive is damaged": lambda: workbook(Points=ROWS)[:-200],
    "holds no table": lambda: workbook(Points=[]),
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
    "more than the limit": lambda: workbook_of_rows(2 * MAX_ROWS),
    "10,001 columns": lambda: b"1," * MAX_COLUMNS + b"1",
    "Line 1 has more than": lambda: b"1," * 10**6,
    "Unpacked, the file": lambda: archive({"xl/workbook.xml": bytes(MAX_BYTES + 1)}),
    "Unpacked, the MATLAB": lambda: matlab(
        {"hidden": {"X": np.zeros(MAX_BYTES // 8)}}, do_compression=True
    ),
    "27,000,000 cells": lambda: matlab({"X": sparse.csc_array((100_000, 1_000))}),
    "2,000,000,001 columns": lambda: b"1 1:2 2000000000:1",
    "index is past": lambda: b"1 1:2 99999999999999999999:1",
    "limit of 27,000,000": lambda: b"1 9000:1\n" * 4000,
}


@pytest.mark.parametrize("cause", BAD | TOO_LARGE)
def test_a_bad_or_oversized_file_is_told_its_cause(cause):
    with pytest.raises(DataError, match=cause):
        read_table((BAD | TOO_LARGE)[cause](), "")


def test_a_table_at_the_row_limit_is_read():
    assert len(read_table(b"x,y,label\n" + b"1,2,3\n" * MAX_ROWS, "")) == MAX_ROWS
