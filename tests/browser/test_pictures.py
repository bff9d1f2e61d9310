"""Charts saved as SVG and PNG, and a step's sliders in its exported page."""

import base64
import os
import re
import shutil
import struct
import subprocess
from dataclasses import replace
from urllib.parse import unquote
from xml.etree import ElementTree

import numpy as np
import pytest
from pytest import approx

from svm_engine import solve
from svm_explainer.scene import Scene
from svm_explainer.scene.document import write_file
from tests.browser.test_files import save

SVG = "{http://www.w3.org/2000/svg}"


class Picture:
    def __init__(self, path):
        self.path, self.root = path, ElementTree.parse(path).getroot()
        self.charts = {g.get("data-chart"): g for g in self.root.iterfind(".//*[@data-chart]")}
        self.texts = ["".join(text.itertext()) for text in self.root.iter(f"{SVG}text")]

    def marks(self, style):
        """Return where the plane has markers with this in their style."""
        points = self.charts["plane"].iterfind(".//*[@class='point']")
        places = (p.get("transform") for p in points if style in p.get("style"))
        return np.array([[*map(float, re.findall(r"-?[\d.]+", place))] for place in places])

    def text_in_pdf(self):
        if not (
            os.environ.get("CI") or (shutil.which("rsvg-convert") and shutil.which("pdftotext"))
        ):
            pytest.skip("This needs rsvg-convert and pdftotext.")
        pdf = self.path.with_suffix(".pdf")
        subprocess.run(["rsvg-convert", "--format=pdf", "--output", pdf, self.path], check=True)
        words = subprocess.check_output(["pdftotext", "-raw", pdf, "-"], encoding="utf-8")
        return " ".join(words.split())  # each word of an upright title comes on a line of its own


BLUE, RING = "fill: rgb(11, 102, 184)", "stroke: rgb(28, 35, 48)"  # in the light theme


def png_size(content):
    assert content.startswith(b"\x89PNG")
    return struct.unpack(">II", content[16:24])


def exporting(app, address):
    return app.open(address).press("Share").press("Export…")


def test_the_picture_follows_the_slider_and_is_light_and_laid_out_for_its_size(visit, tmp_path):
    app = exporting(visit(color_scheme="dark"), "/?kernel=rbf&gamma=0.5").press("Caption")
    app.hold_slider("c", 0.6).release()
    scene, drawn = app.scene, app.drawn("points")
    assert scene.c != Scene.opening().c
    solution, blue = solve(scene.problem), scene.points.X[scene.points.y > 0]
    free = np.sum((solution.alpha > 0) & (solution.alpha < scene.C * (1 - 1e-9)))
    for size, width in (("Slide", "338.67mm"), ("Column", "85mm")):
        picture = Picture(save(app.press(size), "SVG", tmp_path))
        assert picture.root.get("width") == width
        assert list(picture.charts) == ["plane", "multipliers", "objectives", "gap"]
        assert picture.root.find(f"{SVG}rect").get("fill") == "rgba(255, 255, 255, 1.0)"
        assert len(picture.marks(RING)) == free
        across, up = np.ptp(picture.marks(BLUE), axis=0) / np.ptp(blue, axis=0)
        assert across == approx(up, rel=0.005)  # so it is not squeezed
    assert app.drawn("points").tolist() == drawn.tolist()

    app.page.locator(".picture-preview:not([data-outdated])").wait_for()
    preview = unquote(
        app.page.locator(".picture-preview img").get_attribute("src").partition(",")[2]
    )
    assert "".join(ElementTree.fromstring(preview).itertext()) == "".join(picture.root.itertext())

    words = picture.text_in_pdf()
    caption = f"RBF kernel, γ = 0.5, c = {scene.c:g}"
    for expected in (caption, "Lagrange multipliers α", "x₁", "x₂", "10⁻⁶", "boundary"):
        assert words.count(expected) == 1


def test_one_chart_or_some_layers_can_be_chosen(app, tmp_path):
    whole = Picture(save(exporting(app, "/"), "SVG", tmp_path))
    assert {"margin, f = +1", "slack", "boundary"} <= {*whole.texts}
    for layer in ("margin", "support vectors", "slack"):
        app.press(layer)
    app.page.get_by_label("Chart", exact=True).select_option("plane")
    plane = Picture(save(app.settle(), "SVG", tmp_path))
    assert list(plane.charts) == ["plane"]
    assert {"margin, f = +1", "slack", "boundary"} & {*plane.texts} == {"boundary"}
    assert (len(plane.marks(RING)), len(plane.marks(BLUE))) == (0, 20)

    app.page.get_by_label("Chart", exact=True).select_option("gap")
    png = save(app.settle(), "PNG", tmp_path)
    assert png.name == "svm-playground-gap.png"
    assert png_size(png.read_bytes()) == (1920, 1080)
    # The next page has no such chart.
    app.go_to("Kernels").press("Share").press("Export…")
    lift = Picture(save(app, "SVG", tmp_path))
    assert list(lift.charts) == ["plane", "lift"]
    assert "x₃" in lift.text_in_pdf()


def test_a_heat_map_has_enough_pixels_to_stay_sharp_in_a_pdf(app, tmp_path):
    gram = Picture(save(exporting(app, "/kernels?step=gram"), "SVG", tmp_path)).charts["gram"]
    address = gram.find(f".//{SVG}image").get("{http://www.w3.org/1999/xlink}href")
    assert min(png_size(base64.b64decode(address.partition(",")[2]))) > 500


def test_names_stay_text_in_the_svg_and_in_its_pdf(app, tmp_path):
    axes, classes = (
        ("<b>x</b> &lt; $a$", "Größe \"µ\" & 'ß'"),
        ("</svg><script>", "<a href=x>y</a>"),
    )
    scene = Scene.opening()
    content = write_file(replace(scene, points=replace(scene.points, axes=axes, classes=classes)))
    file = {"name": "scene.json", "mimeType": "application/json", "buffer": content}
    exporting(app, "/?n=9").page.locator(".panel input[type=file]").set_input_files(file)
    app.page.locator("[data-points='40']").wait_for()
    if app.settle().scene.panel != "export":
        app.press("Export")
    picture = Picture(save(app, "SVG", tmp_path))
    assert {*axes, *classes} <= {*picture.texts}
    assert not {f"{SVG}script", f"{SVG}a"} & {element.tag for element in picture.root.iter()}
    words = picture.text_in_pdf()
    assert all(name in words for name in (*axes, *classes))


def test_an_exported_step_stops_its_slider_at_exact_fits(app, visit, tmp_path):
    scene = exporting(app, "/kernels?step=cost").scene
    offline = visit(offline=True)
    offline.page.goto(save(app, "HTML", tmp_path).as_uri())
    offline.page.locator("[data-support]").wait_for()
    offline.hold_slider("degree", 0.99).page.mouse.up()
    for degree in (8, 7):
        offline.page.get_by_text(f"and degree {degree}:").wait_for()
        offline.frames()
        solution = solve(scene.set(kernel="poly", degree=degree).problem)
        assert offline.fact("support") == len(solution.support)
        offline.page.keyboard.press("ArrowLeft")
