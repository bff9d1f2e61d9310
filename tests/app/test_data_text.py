"""Delimited text, as people really save it, gives the same table as a clean file."""

import numpy as np
import pytest

from svm_explainer.data import DataError, Misread, Reading, read_table

CLEAN = "width,height,kind\n1.5,-2.25,a\n3,4.5,b\n0.5,1,a\n2,7.75,b\n"
ROWS = [[1.5, -2.25, "a"], [3, 4.5, "b"], [0.5, 1, "a"], [2, 7.75, "b"]]
LINES = CLEAN.splitlines()


def read(text, **overruled):
    return read_table(text.encode(), "", **overruled)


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
    assert {name: table[name].tolist() for name in table.columns} == {
        "row name": [1, 2],
        "x": [0.5, 1.5],
        "y": [2, 3],
        "kind": ["a b", "c"],
    }


def test_numbers_are_read_to_the_last_digit():
    values = np.random.default_rng(0).normal(size=(50, 3))
    text = "\n".join(",".join(map(repr, row)) for row in values.tolist())
    assert np.array_equal(read(text).to_numpy(), values)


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


@pytest.mark.parametrize(
    ("cells", "guessed", "other_mark", "overruled"),
    [
        (("1,234", "5,678"), [1234, 5678], ",", [1.234, 5.678]),
        (("1.200", "950"), [1200, 950], ".", [1.2, 950]),
        (("1.200", "3.250"), [1.2, 3.25], ",", [1200, 3250]),
    ],
)
def test_an_ambiguous_mark_is_named_and_can_be_overruled(cells, guessed, other_mark, overruled):
    text = "x\ty\n{}\t1\n{}\t2".format(*cells)
    assert read(text)["x"].tolist() == guessed
    assert f"“{cells[0]}” is read as {guessed[0]}" in read(text).notes[0]
    assert read(text, decimal=other_mark)["x"].tolist() == overruled
    assert read(text, decimal=other_mark).notes == ()


@pytest.mark.parametrize("separator", ["\t", ",", ";", "|"])
@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("trailing", [[], [""]])
def test_cells_with_spaces_stay_whole(separator, header, trailing):
    rows = [["3 Jan 2024", "19 000", "7", "Class 1"], ["4 Feb 2024", "21 500", "8", "Class 2"]] * 2
    lines = [["Day", "Pay", "Age", "Group"]] * header + rows
    table = read("\n".join(separator.join(line + trailing) for line in lines))
    assert table.to_numpy()[1].tolist() == ["4 Feb 2024", 21_500, 8, "Class 2"]


def test_a_tab_after_each_comma_is_only_padding():
    assert read(CLEAN.replace(",", ",\t")).to_numpy().tolist() == ROWS


def test_every_guess_is_told():
    table = read("Title\n\n" + SAME["semicolons and decimal commas"])
    assert table.reading == Reading(separator=";", decimal=",", header=3, first_row=4)


@pytest.mark.parametrize(
    ("text", "overruled", "columns", "first"),
    [
        ("1,2,3\n4,5,6\n7,8,9", {"header": 1}, ["1", "2", "3"], [4, 5, 6]),
        ("0,1,2\n0.5,1.5,0\n2.5,3.5,1", {"header": 0}, None, [0, 1, 2]),
        ("a,b\ncm,kg\n1,2\n3,4", {"header": 2}, ["cm", "kg"], [1, 2]),
        ("a,b\n5,6\n1,2\n3,4", {"first_row": 3}, ["a", "b"], [1, 2]),
        ("1:2:3\n4:5:6", {"separator": ":"}, None, [1, 2, 3]),
        ("1\t2 3\n4\t5 6", {"separator": " "}, None, [1, 2, 3]),
    ],
)
def test_the_layout_can_be_overruled(text, overruled, columns, first):
    table = read(text, **overruled)
    assert table.columns == (columns or ["column 1", "column 2", "column 3"])
    assert table.to_numpy()[0].tolist() == first


def test_a_failure_says_what_had_been_guessed():
    with pytest.raises(Misread) as failure:
        read("a;b\n1;2\n3;4\n5;6;7")
    assert (failure.value.reading.separator, failure.value.reading.header) == (";", 1)


def test_underscores_do_not_make_a_number():
    assert read("1,2,1_2\n3,4,2_1")["column 3"].tolist() == ["1_2", "2_1"]


def test_an_ambiguous_point_between_semicolons_is_reported():
    table = read("x;y\n19.000;1\n20.500;2")
    assert table["x"].tolist() == [19, 20.5]
    assert "“19.000”" in table.notes[0]


@pytest.mark.parametrize("cell", ["", "NA", "?", "#DIV/0!", "-", "inf"])
def test_a_missing_number_is_nan(cell):
    table = read(many_rows(cell))
    assert np.isnan(table["x"]).tolist() == [True] + [False] * 30
    assert table.notes == ()


def test_a_slip_among_numbers_is_missing_and_reported():
    table = read(many_rows("1.2.3"))
    assert np.isnan(table["x"]).sum() == 1
    assert "“1.2.3” in data row 1" in table.notes[0]


@pytest.mark.parametrize("classes", [("None", "Some"), ("-", "+"), ("<b>x</b>", "=1+1")])
def test_class_names_stay_as_written(classes):
    assert read("1,2,{}\n3,4,{}".format(*classes))["column 3"].tolist() == list(classes)


def test_repeated_names_become_distinct():
    assert list(read("x,x,,y\n1,2,3,4").columns) == ["x", "x (2)", "column 3", "y"]


def test_skipped_lines_are_reported():
    assert "Measurements 2024" in read(SAME["title"]).notes[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b" \n\n", "empty"),
        (b"x,y,label\n", "No rows with numbers"),
        (b"1\n2\n3\n", "one column"),
        (CLEAN.encode() + b"1,2,a,4,5\n", "Line 6 has 5 values"),
        (CLEAN.encode() + b"1,5,2,a\n", "Line 6 has 4 values"),
        (b"1 2 a\n3 4 b\n5 b\n6 7 a", "Line 3 has 2 values"),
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
