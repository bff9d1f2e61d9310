"""Delimited text, as people really save it, gives the same table as a clean file."""

import numpy as np
import pytest

from svm_explainer.data import DataError, notes, read_table

CLEAN = "width,height,kind\n1.5,-2.25,a\n3,4.5,b\n0.5,1,a\n2,7.75,b\n"
ROWS = [[1.5, -2.25, "a"], [3, 4.5, "b"], [0.5, 1, "a"], [2, 7.75, "b"]]
LINES = CLEAN.splitlines()


def read(text):
    return read_table(text.encode(), "")


def many_rows(first):
    rows = [first, *(f"{i}.5" for i in range(30))]
    return "x,y,label\n" + "\n".join(f"{x},0.5,{'ab'[i % 2]}" for i, x in enumerate(rows))


SAME = {
    "clean": CLEAN,
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "aligned with spaces": "  " + CLEAN.replace(",", "   ").replace("\n", " \n  "),
    "padded": CLEAN.replace(",", " , "),
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs and decimal commas": CLEAN.replace(",", "\t").replace(".", ","),
    "spaces and decimal commas": CLEAN.replace(",", " ").replace(".", ","),
    "quoted decimal commas": "\n".join(
        ",".join(f'"{cell.replace(".", ",")}"' for cell in line.split(",")) for line in LINES
    ),
    "true minus": CLEAN.replace("-", "−"),
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "separator after every row": CLEAN.replace("\n", ",\n"),
    "separator after data rows": LINES[0] + "\n" + ",\n".join(LINES[1:]) + ",",
    "empty rows": CLEAN.replace("b\n", "b\n,,\n\n  \n") + ",,\n" * 3,
    "numpy header": "# " + CLEAN.replace(",", " "),
    "title": "Measurements 2024,,\n,,\n" + CLEAN,
    "export details": "Exported,2024\nBy,lab\n\n" + CLEAN,
    "total row": CLEAN + "Total,11,\n",
    "units row": "\n".join([LINES[0], "cm,cm,", *LINES[1:]]),
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_a_table_reads_the_same_however_it_was_saved(text):
    table = read(text)
    assert list(table.columns) == ["width", "height", "kind"]
    assert table.to_numpy().tolist() == ROWS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_accents_survive_what_windows_and_spreadsheets_write(encoding):
    text = CLEAN.replace("width", "Größe (µm)").replace(",a", ",mâle")
    table = read_table(text.encode(encoding), "data.csv")
    assert (table.columns[0], table["kind"][0]) == ("Größe (µm)", "mâle")


@pytest.mark.parametrize("name", ["a.xlsx", "a.mat", "a.arff", "A.CSV", ""])
def test_the_content_decides_the_format_not_the_name(name):
    assert read_table(CLEAN.encode(), name).to_numpy().tolist() == ROWS


@pytest.mark.parametrize("first", ["1,2,a", "0,1,a", "NA,2.5,a", "about 3,2.5,a", ",,a"])
def test_without_a_header_the_first_row_is_data(first):
    table = read("\n".join([first, *LINES[1:]]))
    assert list(table.columns) == ["column 1", "column 2", "column 3"]
    assert len(table) == 5


@pytest.mark.parametrize("header", ["0,1,2", "0,1,label", "2019,2020,label"])
def test_numbered_columns_are_a_header(header):
    table = read(header + "\n0.5,1.5,0\n2.5,3.5,1\n0.25,1.25,0\n")
    assert list(table.columns) == header.split(",")


def test_row_names_without_a_heading_do_not_shift_the_columns():
    table = read('"x" "y" "kind"\n"1" 0.5 2 "a b"\n"2" 1.5 3 "c"\n')
    assert table.to_dict("list") == {
        "row name": [1, 2],
        "x": [0.5, 1.5],
        "y": [2, 3],
        "kind": ["a b", "c"],
    }


def test_numbers_are_read_to_the_last_digit():
    values = np.random.default_rng(0).normal(size=(50, 3))
    text = "\n".join(",".join(map(repr, row)) for row in values.tolist())
    assert np.array_equal(read(text), values)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('x,y\n"19,000",1\n"$1,200,000",2', [19_000, 1_200_000]),
        ("x;y\n19.000;1,5\n1.200;2,5", [19_000, 1_200]),
        ("x;y\n1 200,5;1\n3,25 €;2", [1_200.5, 3.25]),
        ("x;y\n1,234;1\n5,678;2", [1.234, 5.678]),
        ("x,y\n12%,1\n7.5%,2", [12, 7.5]),
    ],
)
def test_formatted_numbers_keep_their_value(text, expected):
    assert read(text)["x"].tolist() == expected


def test_an_ambiguous_comma_is_not_guessed():
    table = read("x\ty\n1,234\t1\n5,678\t2")
    assert table["x"].tolist() == ["1,234", "5,678"]
    assert "decimals or thousands" in notes(table)[0]


def test_an_ambiguous_point_between_semicolons_is_reported():
    table = read("x;y\n19.000;1\n20.500;2")
    assert table["x"].tolist() == [19, 20.5]
    assert "“19.000”" in notes(table)[0]


@pytest.mark.parametrize("cell", ["", "NA", "?", "#DIV/0!", "-", "inf"])
def test_a_missing_number_is_nan(cell):
    table = read(many_rows(cell))
    assert table["x"].isna().tolist() == [True] + [False] * 30
    assert notes(table) == ()


def test_a_slip_among_numbers_is_missing_and_reported():
    table = read(many_rows("1.2.3"))
    assert table["x"].isna().sum() == 1
    assert "“1.2.3” in data row 1" in notes(table)[0]


@pytest.mark.parametrize("classes", [("None", "Some"), ("-", "+"), ("<b>x</b>", "=1+1")])
def test_class_names_stay_as_written(classes):
    assert read("1,2,{}\n3,4,{}".format(*classes))["column 3"].tolist() == list(classes)


def test_repeated_names_become_distinct():
    assert list(read("x,x,,y\n1,2,3,4").columns) == ["x", "x (2)", "column 3", "y"]


def test_skipped_lines_are_reported():
    assert "Measurements 2024" in notes(read(SAME["title"]))[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b" \n\n", "empty"),
        (b"x,y,label\n", "No rows with numbers"),
        (b"1\n2\n3\n", "one column"),
        (CLEAN.encode() + b"1,2,a,4,5\n", "Line 6 has 5 values"),
        (CLEAN.encode() + b"1,5,2,a\n", "row 5 has more values"),
        (b"1 2 a\n3 4 b\n5 b\n6 7 a", "row 3 has fewer values"),
        (CLEAN.encode() + b'1,2,"a\n3,4,b\n', "quotation mark on line 6"),
        (b"<!DOCTYPE html><html>", "web page"),
        (b'[{"x": 1, "y": 2}]', "JSON"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old .xls"),
        (b"\x1f\x8b\x08", "gzip"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text"),
    ],
)
def test_bad_input_is_told_its_cause(content, cause):
    with pytest.raises(DataError, match=cause):
        read_table(content, "data.csv")
