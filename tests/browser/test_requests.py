"""The server's routes, asked as no browser of ours would, and left without a goodbye."""

import http.client
import json
from urllib.parse import urlsplit

import pytest

from svm_explainer.scene import Scene
from svm_explainer.scene.document import to_document

pytestmark = pytest.mark.only_on("app")

HEAVY = "/?n=5000&kernel=rbf&gamma=100&margin=hard"


def post(app, path, body):
    connection = http.client.HTTPConnection(urlsplit(app.url).netloc)
    body = body if isinstance(body, bytes) else json.dumps(body)
    connection.request("POST", f"/live/{path}", body, {"Content-Type": "application/json"})
    return connection.getresponse().status


def test_a_malformed_request_gets_a_4xx(app):
    scene = to_document(Scene.opening())
    wrong = [b"", b"{", b"\xff", b"[" * 5000, [], [["scene", 1]], "text", 7, None]
    wrong += [{"scene": 5}, {"scene": [1]}, {"edit": "set"}, {"edit": [1]}, {"edit": {"a": 1}}]
    wrong += [{"known": 3}, {"known": [[]]}, {"patient": "yes"}, {"address": {}}]
    for body in wrong:
        assert post(app, "view/playground", body) == 400, body
        assert post(app, "download/playground", body) == 400, body
    for body in ({}, {"scene": scene}, {"download": "csv"}, {"scene": scene, "download": "x"}):
        assert post(app, "download/playground", body) == 400, body
    for broken in ({}, {"points": 5}, scene | {"points": [[1]]}, scene | {"own": 3}):
        assert post(app, "download/playground", {"scene": broken, "download": "csv"}) in (400, 422)
        assert post(app, "view/playground", {"scene": broken}) == 200  # with a notice
    assert post(app, "download/playground", {"scene": scene, "download": "csv"}) == 200


def test_a_heavy_link_shows_its_points_and_its_progress_and_takes_edits(app):
    app.page.goto(app.url + HEAVY)
    note = app.page.get_by_test_id("work-note")
    note.get_by_text("has had 2 of at most 15 seconds").wait_for()
    assert app.fact("points") == 5000 and not app.notice
    app.page.get_by_role("button", name="Linear").click()
    note.wait_for(state="hidden")
    assert app.settle().scene.kernel == "linear"


def test_a_file_is_taken_only_with_a_key_and_a_type_that_no_form_can_send(app):
    def status(kind, key):
        connection = http.client.HTTPConnection(urlsplit(app.url).netloc)
        connection.request("POST", "/live/attach", b"1,2,a", {"Content-Type": kind, "X-File": key})
        return connection.getresponse().status

    assert status("application/octet-stream", "a" * 44) == 200
    assert status("application/octet-stream", "short") == 400
    assert status("text/plain", "a" * 44) == 415
