"""The parts of the static site that need no browser."""

import json
import math
import re

import numpy as np
import orjson
import pytest

from pages import PAGES
from svm_explainer.hosts.site import orjson_stand_in as stand_in
from svm_explainer.hosts.site.build import write_files
from svm_explainer.hosts.site.downloads import FROM_NPM, SiteError, download_into
from svm_explainer.live import wire
from svm_explainer.live.assets import plotly_script
from svm_explainer.scene import Scene
from svm_explainer.scene.document import to_document
from svm_explainer.service.answer import answer


def names_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*")}


def test_a_second_build_replaces_the_first_and_nothing_else(tmp_path):
    (tmp_path / ".git").mkdir()
    write_files({"index.html": b"1", "app-1/js/a.js": b"", "old/index.html": b""}, tmp_path)
    (tmp_path / "CNAME").touch()
    (tmp_path / "old/notes.pdf").touch()
    write_files({"index.html": b"2", "app-2/a.js": b""}, tmp_path)
    ours = {"index.html", "app-2", "app-2/a.js", "site-files.json"}
    assert names_in(tmp_path) == ours | {".git", "CNAME", "old", "old/notes.pdf"}
    assert (tmp_path / "index.html").read_bytes() == b"2"


def test_a_folder_with_other_work_is_refused(tmp_path):
    (tmp_path / "index.html").write_text("My home page")
    with pytest.raises(SiteError, match="neither empty nor an earlier site"):
        write_files({"index.html": b""}, tmp_path)
    assert (tmp_path / "index.html").read_text() == "My home page"


def test_a_missing_npm_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SiteError, match="npm is not installed"):
        download_into(tmp_path)


def test_the_site_has_the_apps_version_of_plotly():
    installed = re.search(rb"plotly\.js v(\d+\.\d+)\.", plotly_script())[1].decode()
    assert FROM_NPM["plotly.js"].startswith(f"{installed}.")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_stand_in_for_orjson_writes_the_same_views(page, monkeypatch):
    while json.loads(answer(page, {"patient": True}))["message"]["waiting"]:
        pass
    expected = orjson.loads(answer(page, {}))
    monkeypatch.setattr(wire, "orjson", stand_in)
    assert orjson.loads(answer(page, {})) == expected


def test_the_stand_in_agrees_on_odd_values_and_on_scene_files():
    odd = ['NaN " \\', "-Infinity", math.nan, -math.inf, {"é": (1, math.inf)}, np.float32(2)]
    assert stand_in.dumps(odd, default=float) == orjson.dumps(odd, default=float)
    document = to_document(Scene.opening())
    indented = stand_in.dumps(document, option=stand_in.OPT_INDENT_2)
    assert indented == orjson.dumps(document, option=orjson.OPT_INDENT_2)
    for text in ("", "{\n[", "\n\nNaN", "[" * 200_000):
        with pytest.raises(orjson.JSONDecodeError) as theirs:
            orjson.loads(text)
        with pytest.raises(stand_in.JSONDecodeError) as ours:
            stand_in.loads(text)
        assert ours.value.lineno == theirs.value.lineno
