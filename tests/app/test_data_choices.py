"""From a table to points: the proposals, the user's choices and the sample."""

import numpy as np
import pytest

from svm_explainer.data import (
    DataError,
    build,
    candidate_features,
    candidate_labels,
    class_counts,
    load,
    propose,
    propose_threshold,
    read_table,
)

N = 60
SIDE = np.repeat([0, 1], N // 2)
NOISE = np.random.default_rng(0).normal(size=(4, N))
GOOD = {"a": NOISE[0] + 3 * SIDE, "b": NOISE[1] - 3 * SIDE}
TREES = "kind,a,b\noak,1,2\noak,2,NA\nelm,3,4\nelm,4,6\nfir,5,1\n,6,2\noak,7,3\n"


def table_of(columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    return read_table("\n".join(",".join(map(str, row)) for row in rows).encode())


def essentials(choices):
    return choices.label, choices.features, choices.positive, choices.negative


@pytest.fixture
def trees():
    return read_table(TREES.encode(), "")


@pytest.mark.parametrize(
    "table",
    [
        table_of({"": np.arange(N)} | GOOD | {"sold": SIDE}),
        table_of({"User ID": SIDE * 1000 + NOISE[2].round(3)} | GOOD | {"sold": SIDE}),
        table_of(GOOD | {"sold": SIDE, "n": np.arange(N)}),
        table_of(GOOD | {"sold": SIDE, "who": [f"p{i}" for i in range(N)]}),
        table_of({"sold": SIDE} | GOOD | {"year": 2007 + np.arange(N) % 3}),
        table_of({"sex": ["f", "m"] * (N // 2), "noise": NOISE[2]} | GOOD | {"sold": SIDE}),
        table_of({"coded": SIDE * 2, "flat": np.ones(N)} | GOOD | {"sold": SIDE}),
    ],
    ids=["row names", "ids", "counter", "names", "label first", "noise", "coded label"],
)
def test_the_label_and_the_telling_features_are_proposed(table):
    assert essentials(propose(table)) == ("sold", ("a", "b"), "1", "0")


def test_features_that_only_tell_together_are_found():
    X = np.random.default_rng(1).normal(size=(5, 400))
    table = table_of(dict(zip("abcde", X, strict=True)) | {"label": X[1] * X[3] > 0})
    assert essentials(propose(table)) == ("label", ("b", "d"), "True", "False")


def test_a_few_typed_points_keep_x_and_y_as_features():
    table = read_table(b"x y side\n1 0 -\n2 1 -\n3 0 +\n4 1 +", "")
    assert essentials(propose(table)) == ("side", ("x", "y"), "+", "-")


def test_the_two_largest_classes_are_proposed_and_left_out_rows_counted(trees):
    dataset = build(trees, propose(trees))
    assert dataset.class_names == ("elm", "oak")
    assert dataset.X.tolist() == [[1, 2], [3, 4], [4, 6], [7, 3]]
    assert dataset.y.tolist() == [1, -1, -1, 1]
    assert (dataset.missing_rows, dataset.other_rows) == (2, 1)


def test_one_class_can_stand_against_the_rest(trees):
    dataset = build(trees, propose(trees, positive="fir", negative=None))
    assert dataset.class_names == ("not fir", "fir")
    assert dataset.y.tolist() == [-1, -1, -1, 1, -1]


def test_fixing_one_class_proposes_the_largest_other(trees):
    assert propose(trees, positive="fir").negative == "oak"
    assert propose(trees, negative="oak").positive == "elm"


def test_a_numeric_target_is_cut_evenly():
    table = table_of(GOOD | {"price": np.arange(N) / 2})
    dataset = build(table, propose(table))
    assert dataset.choices.threshold == propose_threshold(table, "price") == 14.5
    assert dataset.class_names == ("price ≤ 14.5", "price > 14.5")
    assert np.array_equal(dataset.y, 2 * SIDE - 1)


def test_menus_list_the_likeliest_label_first_and_ids_last():
    table = table_of({"id": np.arange(N)} | GOOD | {"label": SIDE * 8 + 2})
    assert candidate_labels(table) == ["label", "b", "a", "id"]
    assert candidate_features(table, "label") == ["id", "a", "b"]
    assert list(class_counts(table, "label").items()) == [("2", 30), ("10", 30)]


@pytest.mark.parametrize(("ratio", "expected"), [(9, False), (11, True), (1 / 11, True)])
def test_standardising_starts_on_past_tenfold_spreads(ratio, expected):
    table = table_of({"a": NOISE[0], "b": ratio * NOISE[0, ::-1], "label": SIDE})
    assert propose(table).standardise is expected


def test_points_are_standardised_while_the_dataset_keeps_its_units():
    table = table_of({"a": 1000 * NOISE[0], "flat": np.full(N, 0.1), "label": SIDE})
    dataset = build(table, propose(table, standardise=True))
    points = dataset.points()
    assert np.array_equal(dataset.X[:, 0], 1000 * NOISE[0])
    assert points.X.mean(axis=0) == pytest.approx([0, 0])
    assert points.X.std(axis=0) == pytest.approx([1, 0])
    assert points.axis_names == ("a (standardised)", "flat (standardised)")
    assert not points.sampled


@pytest.mark.parametrize(("positives", "kept"), [(1, 1), (4_000, 1_000), (19_999, 4_999)])
def test_a_large_table_is_sampled_repeatably_in_proportion(positives, kept):
    rows = np.arange(20_000)
    table = table_of({"a": rows / 2, "b": rows % 7, "label": (rows < positives) * 1.0})
    dataset = build(table, propose(table, standardise=False))
    points = dataset.points()
    assert points.sampled
    assert len(np.unique(points.X, axis=0)) == 5_000
    assert (points.y == 1).sum() == kept
    assert np.array_equal(points.y == 1, points.X[:, 0] < positives / 2)
    assert np.array_equal(points.X, dataset.points().X)


def test_classes_that_differ_only_in_case_are_pointed_out():
    table = read_table(TREES.replace("fir", "Oak").encode(), "")
    assert "“Oak” and “oak”" in build(table, propose(table)).notes[0]


@pytest.mark.parametrize(
    ("fixed", "cause"),
    [
        ({"label": "age"}, "no column “age”"),
        ({"positive": "ash"}, "no class “ash”"),
        ({"positive": "oak", "negative": "oak"}, "both the positive and the negative"),
        ({"features": ("a", "a")}, "two different columns"),
        ({"label": "a", "features": ("a", "b")}, "both the label and a feature"),
        ({"label": "a", "features": ("kind", "b")}, "holds text"),
        ({"label": "a"}, "Two columns of numbers"),
        ({"threshold": 1}, "threshold cannot cut"),
    ],
)
def test_impossible_choices_are_told_their_cause(trees, fixed, cause):
    with pytest.raises(DataError, match=cause):
        build(trees, propose(trees, **fixed))


def test_a_class_without_a_complete_row_is_refused():
    table = read_table(b"1,2,a\n2,3,a\n3,,b", "")
    with pytest.raises(DataError, match="No row of the class “b”"):
        build(table, propose(table))


def test_load_takes_a_path_and_choices(tmp_path):
    (path := tmp_path / "points.txt").write_text("1 2 0\n3 5 1\n4 1 2\n2 2 2\n")
    dataset = load(path, positive=2, negative=0, features=["column 2", "column 1"])
    assert dataset.X.tolist() == [[2, 1], [1, 4], [2, 2]]
    assert dataset.y.tolist() == [-1, 1, 1]
    with pytest.raises(DataError, match="Cannot open"):
        load(tmp_path / "absent.csv")


@pytest.mark.parametrize(
    ("others", "label"),
    [
        ({"letter": [chr(65 + k % 26) for k in range(N)], "flag": SIDE}, "letter"),
        ({"kind": ["beetle", "moth"] * (N // 2), "flag": SIDE, "legs": [6] * N}, "kind"),
        ({"region": np.arange(N) % 3, "model": [f"m{k % (N - 2)}" for k in range(N)]}, "region"),
        ({"flag": SIDE, "split": ["train", "train", "test"] * (N // 3)}, "flag"),
        ({"flag": SIDE, "train": ["T", "T", "F"] * (N // 3)}, "flag"),
        ({"flag": SIDE, "test": ["negative", "positive"] * (N // 2)}, "test"),
    ],
)
def test_the_label_is_text_that_repeats_and_never_names_or_a_split(others, label):
    assert propose(table_of(GOOD | others)).label == label


@pytest.mark.parametrize("ages", [20 + np.arange(N), 20 + 2 * np.arange(N)])
def test_a_measurement_that_runs_like_ids_is_used_in_any_order(ages):
    for order in np.arange(N), np.random.default_rng(0).permutation(N):
        table = table_of({"age": ages[order], "income": NOISE[0], "bought": SIDE})
        assert essentials(propose(table)) == ("bought", ("age", "income"), "1", "0")
        assert propose(table).ids == ()


def test_ids_can_be_overruled_either_way():
    table = table_of({"n": np.arange(N)} | GOOD | {"c": NOISE[2], "label": SIDE})
    assert propose(table, features="all").features == ("a", "b", "c")
    assert propose(table, features="all", ids=["c"]).features == ("n", "a", "b")


def test_a_score_with_both_signs_is_cut_at_zero():
    table = table_of(GOOD | {"score": np.arange(N) / 2 - 5})
    assert build(table, propose(table)).y.tolist() == [-1] * 11 + [1] * (N - 11)


@pytest.mark.parametrize(("scale", "expected"), [(1, False), (500, True), (0.002, True)])
def test_standardising_starts_on_where_equal_spreads_are_far_from_one(scale, expected):
    table = table_of({"a": scale * NOISE[0], "b": scale * NOISE[1], "label": SIDE})
    assert propose(table).standardise is expected


def test_all_features_leave_out_only_ids_and_columns_that_are_mostly_empty():
    gaps = {"few gaps": ["", *NOISE[2, 1:]], "mostly gaps": [*NOISE[3, :9], *[""] * (N - 9)]}
    table = table_of({"id": np.arange(N)} | GOOD | gaps | {"flat": [1] * N, "label": SIDE})
    dataset = build(table, propose(table, features="all"))
    assert dataset.feature_names == ("a", "b", "few gaps", "flat")
    assert (dataset.X.shape, dataset.missing_rows) == ((N - 1, 4), 1)
    assert dataset.points().axis_names == ("a", "b")


def test_a_quarter_of_each_class_is_held_out_unless_the_file_says_which():
    table = table_of(GOOD | {"label": SIDE})
    dataset = build(table, propose(table))
    assert np.bincount(SIDE[dataset.held_out]).tolist() == [8, 7]
    assert not build(table, propose(table, held_out=False)).held_out.any()
    marked = table_of(GOOD | {"is_train": np.arange(N) % 3 // 2 ^ 1, "label": SIDE})
    dataset = build(marked, propose(marked, features="all"))
    assert dataset.feature_names == ("a", "b")
    assert dataset.held_out.tolist() == [False, False, True] * (N // 3)


def test_a_supplied_split_that_leaves_one_class_to_train_on_is_passed_over():
    table = table_of(GOOD | {"split": np.where(SIDE, "train", "test"), "label": SIDE})
    assert propose(table).held_out is True
