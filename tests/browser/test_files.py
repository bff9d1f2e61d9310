"""Files in, and links and files out."""

from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from pytest import approx

from svm_engine import solve
from svm_explainer.scene import Scene
from svm_explainer.scene.document import write_file

NAMES = ("<b>x</b>", "$a$")
TABLE = f"id;{NAMES[0]};{NAMES[1]};class\r\n" + "".join(
    f"{k};{k % 7},5;{(k * 37) % 11 * 1000};{'=1+1' if k % 7 > 3 else '</script><i>'}\r\n"
    for k in range(1, 31)
)
TABLE += "31;NA;4000;=1+1\r\n"


def upload(app, content, name="table.csv"):
    file = {"name": name, "mimeType": "text/csv", "buffer": content}
    app.page.get_by_label("Choose a file").set_input_files(file)


def with_table(app):
    upload(app.open("/data"), TABLE.encode())
    app.page.locator("[data-points='30']").wait_for()
    return app.settle()


def save(app, button, folder):
    with app.page.expect_download() as started:
        app.page.get_by_role("button", name=button, exact=True).click()
    path = Path(folder, started.value.suggested_filename)
    started.value.save_as(path)
    return path


@pytest.mark.core
def test_an_upload_reaches_every_page_as_text_and_stays_out_of_the_address(app, visit):
    points = with_table(app).scene.points
    assert app.page.get_by_text("1 row left out for missing values").is_visible()
    assert points.axes == tuple(f"{name} (standardised)" for name in NAMES)
    assert "standardised" not in app.press("Standardise").plot().text_content()
    drawn = app.go_to("Playground").plot().text_content()
    assert all(name in drawn for name in (*NAMES, "=1+1", "</script><i>"))
    app.page.reload()
    assert app.settle().scene.points.X[0].tolist() == [1.5, 4000]
    assert "points=kept" in app.page.url
    stranger = visit().open(app.page.url.removeprefix(app.url))
    assert stranger.scene.points.origin == "example"
    link = (
        app.press("Share")
        .press("Put the points in the link")
        .page.get_by_label("Link")
        .input_value()
    )
    assert stranger.open(link.removeprefix(app.url)).scene.points == app.scene.points


def test_a_failed_load_leaves_the_scene_and_pasted_text_loads(app):
    before = with_table(app).scene
    upload(app, b"%PDF-1.7", "paper.pdf")
    app.page.get_by_text("Everything is as it was").wait_for()
    assert app.scene == before
    app.press("Paste…")
    app.page.locator("textarea").fill("1\t2\ta\n2\t4\ta\n5\t3\tb\n7\t1\tb")
    app.page.get_by_role("button", name="Read the table").click()
    app.page.locator("[data-points='4']").wait_for()
    assert app.settle().scene.points.classes == ("a", "b")


@pytest.mark.parametrize(
    ("content", "count"),
    [(TABLE.encode(), 30), (write_file(Scene.opening().set(n=17).with_example()), 17)],
    ids=["table", "scene"],
)
def test_a_links_lock_does_not_keep_anyone_from_their_own_file(app, content, count):
    upload(app.open("/?example=xor&lock=points").go_to("Your data"), content)
    app.page.locator(f"[data-points='{count}']").wait_for()
    assert not app.settle().notice
    assert app.go_to("Playground").fact("points") == count


@pytest.mark.parametrize("size", [(1366, 768), (390, 844)])
def test_the_bar_stands_on_the_data_page_as_on_any_other(visit, size):
    app = visit(viewport={"width": size[0], "height": size[1]})
    bar = app.page.locator("nav.site")
    app.open("/")
    elsewhere = bar.bounding_box()
    app.open("/data")
    assert bar.bounding_box() == approx(elsewhere, abs=1)
    assert elsewhere["width"] == approx(size[0], abs=1)
    heading = app.page.get_by_role("heading", name="Your own data")
    assert heading.bounding_box()["y"] >= elsewhere["y"] + elsewhere["height"]
    bar.locator("button.learn").click()
    app.go_to("Margin")
    heading.wait_for(state="detached")
    app.page.go_back()
    heading.wait_for()
    assert app.settle().scene.page == "data"


def test_the_label_and_the_features_can_be_changed(app):
    with_table(app).page.get_by_label("Across").select_option("$a$")
    assert app.settle().plot().locator(".xtitle").text_content().startswith("$a$")
    app.page.get_by_label("Class +1").select_option("</script><i>")
    assert app.settle().plot().locator(".legendtext").first.text_content() == "</script><i>"
    assert app.settle().scene.points.classes == ("=1+1", "</script><i>")


@pytest.mark.core
def test_a_shared_link_has_a_qr_code_and_can_lock_and_hide_controls(app, visit):
    app.open("/?example=xor").press("Share")
    for group, name in (("They cannot change", "the points"), ("They will not see", "the charts")):
        app.page.get_by_role("group", name=group).get_by_role("button", name=name).click()
    assert app.settle().page.get_by_label("QR code").is_visible()
    student = visit().open(app.page.get_by_label("Link").input_value().removeprefix(app.url))
    assert student.click((0, 0)).fact("points") == 40
    assert not student.page.locator(".charts").is_visible()
    assert app.page.locator(".charts").is_visible()


def test_a_saved_scene_opens_in_another_browser(app, visit, tmp_path):
    app.open("/?kernel=rbf&c=33").click((1, 1)).press("Share").press("Export…")
    other = visit().open("/margin").press("Share").press("Export…")
    other.page.locator(".panel input[type=file]").set_input_files(save(app, "Save", tmp_path))
    other.page.locator("[data-points='41']").wait_for()
    assert other.settle().scene.model() == app.scene.model()


@pytest.mark.core
def test_figures_and_tables_download(app, tmp_path):
    with_table(app).go_to("Playground").press("Share").press("Export…")
    svg = save(app, "SVG", tmp_path).read_text("utf-8")
    assert NAMES[0] in "".join(ElementTree.fromstring(svg).itertext())
    assert svg.count('class="point"') > 30
    assert save(app, "PNG", tmp_path).read_bytes().startswith(b"\x89PNG")
    assert len(save(app, "CSV", tmp_path).read_text("utf-8").splitlines()) == 31
    assert "SVC(" in save(app, "Python", tmp_path).read_text("utf-8")
    assert "\\begin{document}" in save(app.open("/exercises"), "Answer key", tmp_path).read_text(
        "utf-8"
    )


@pytest.mark.parametrize("kernel", ["Linear", "RBF"])
def test_the_exported_page_moves_c_exactly_with_no_network(app, visit, tmp_path, kernel):
    scene = with_table(app).go_to("Playground").press(kernel).press("Share").press("Export…").scene
    offline = visit(offline=True)
    offline.page.goto(save(app, "HTML", tmp_path).as_uri())
    offline.page.locator("[data-support]").wait_for()
    assert "</script><i>" in offline.plot().text_content()
    for share in (0.55, 0.75):
        offline.hold_slider("c", share).page.mouse.up()
        solution = solve(scene.set(c=offline.fact("c")).problem)
        assert offline.fact("c") != scene.c
        assert offline.fact("support") == len(solution.support)
        assert np.abs(solution.decision_function(offline.drawn("boundary"))).min() == approx(
            0, abs=2e-3
        )
