"""The table of points: each box belongs to its point, wherever the row goes."""

import numpy as np
import pytest


@pytest.fixture
def table(app):
    app.open("/?n=60").use_tool("Table")
    return app.page.locator("[data-key=editor]")


def box(app, number, axis="x₁"):
    return app.page.get_by_label(f"{axis} of point {number}", exact=True)


def scroll(app, table, top):
    table.evaluate("(table, top) => (table.scrollTop = top)", top)
    app.frames()


def changed(before, after):
    """Return {(point number, axis): value} for each coordinate that differs."""
    return {(i + 1, k): after[i, k] for i, k in np.argwhere(before != after).tolist()}


@pytest.mark.parametrize(
    ("key", "numbers"), [("Tab", range(10, 32)), ("Shift+Tab", range(30, 8, -1))]
)
def test_tabbing_on_through_the_rows_edits_one_point_after_the_other(app, table, key, numbers):
    before = app.scene.points.X
    scroll(app, table, 28 * (numbers[0] - 10))
    box(app, numbers[0]).select_text()
    for number in numbers:
        app.page.keyboard.type(f"0.{number}1")
        for _ in range(4):
            app.page.keyboard.press(key)
            app.frames(2)
    assert changed(before, app.settle().scene.points.X) == {
        (number, 0): float(f"0.{number}1") for number in numbers
    }


def test_in_a_sorted_table_both_coordinates_go_to_one_point(app, table):
    before = app.scene.points.X
    lowest = before[:, 0].argmin() + 1
    app.press("x₁")
    box(app, lowest).fill("9")
    app.key("Tab").page.keyboard.type("7")
    assert changed(before, app.key("Enter").scene.points.X) == {(lowest, 0): 9, (lowest, 1): 7}
    table.focus()  # once the rows are left, they are sorted again
    scroll(app, table, 9999)
    assert table.locator("tbody tr:has(input) td:first-child").last.inner_text() == str(lowest)


def test_scrolling_away_keeps_an_entry(app, table):
    before = app.scene.points.X
    box(app, 2).select_text()
    app.page.keyboard.type("1.25")
    scroll(app, table, 100)
    assert box(app, 2).input_value() == "1.25"
    scroll(app, table, 9999)
    assert changed(before, app.settle().scene.points.X) == {(2, 0): 1.25}


def test_a_table_that_was_scrolled_to_its_end_has_rows_when_reopened(app, table):
    scroll(app, table, 9999)
    app.key("Escape").use_tool("Table")
    top, first = table.bounding_box()["y"], box(app, 1).bounding_box()["y"]
    assert top < first < top + 60


def test_a_double_click_deletes_one_point(app, table):
    before = app.scene.points.X
    cross = app.page.get_by_label("Delete point 3", exact=True)
    cross.dblclick(delay=150)
    assert app.settle().scene.points.X.tolist() == np.delete(before, 2, axis=0).tolist()
    cross.click()
    assert app.settle().fact("points") == 58


def test_no_row_takes_an_edit_while_a_deletion_is_about_to_renumber_it(app, table):
    before = app.scene.points.X
    with app.requests_held():
        for number in (3, 5):
            app.page.get_by_label(f"Delete point {number}", exact=True).click()
        app.frames()
        assert box(app, 7).is_disabled()
    assert app.settle().scene.points.X.tolist() == np.delete(before, 2, axis=0).tolist()
    assert box(app, 7).is_enabled()


def test_escape_cancels_an_entry_and_only_then_closes_the_table(app, table):
    before, shown = app.scene.points, box(app, 4).input_value()
    box(app, 4).select_text()
    app.page.keyboard.type("99")
    app.key("Escape")
    assert box(app, 4).input_value() == shown
    app.key("Escape")
    assert table.count() == 0
    assert app.scene.points == before
