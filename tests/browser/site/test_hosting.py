"""The site on other people's servers: offline, after a new release, and in a frame."""

import re

import pytest

from svm_explainer.hosts.site import build
from tests.browser.static_host import StaticHost

pytestmark = pytest.mark.only_on("site")

INK = "plot => plot.data.find((trace) => trace.meta === 'boundary').line.color"
CACHES = "async () => (await caches.keys())"


def saved_for_offline(app):
    app.page.locator("#offline:not([hidden])").wait_for(state="attached")
    return app


def test_it_asks_no_other_host_and_works_where_no_file_type_is_known(visit, site):
    unknown = dict.fromkeys((".wasm", ".zip", ".json", ".woff2"), "application/octet-stream")
    with StaticHost(site, types=unknown) as host:
        app, asked = visit(host.url), []
        app.page.context.on("request", lambda request: asked.append(request.url))
        assert saved_for_offline(app.open("/index.html").click((1, 1))).fact("points") == 41
        assert any(url.endswith(".wasm") for url in asked)
        assert [url for url in asked if not url.startswith((host.url, "blob:"))] == []
        assert app.page.url.startswith(f"{host.url}/?")


def test_after_one_visit_every_page_works_offline(app, server, visit):
    saved_for_offline(app.open("/"))
    server.down = True
    assert app.open("/kernels?step=rbf").page.get_by_test_id("lesson").is_visible()
    assert app.open("/?example=iris").click((5, 1)).fact("points") == 101
    with app.press("Export").page.expect_download():
        app.page.get_by_role("button", name="HTML", exact=True).click()


def next_release(site):
    """Return the site's files, with a change in its style sheet and so in its folder's name."""
    files = {f.relative_to(site).as_posix(): f.read_bytes() for f in site.rglob("*") if f.is_file()}
    del files[build.CONTENTS], files[build.SERVICE_WORKER]
    old = next(site.glob("app-*")).name
    files[f"{old}/style.css"] += b".brand::after { content: ' 2'; }"
    files = {
        name.replace(old, "app-2"): text.replace(old.encode(), b"app-2")
        if ".html" in name
        else text
        for name, text in files.items()
    }
    return files | {build.SERVICE_WORKER: build.service_worker(files)}


def test_a_new_release_replaces_the_old_one_and_an_open_tab_works_on(app, server, site, tmp_path):
    mark = "() => getComputedStyle(document.querySelector('.brand'), '::after').content"
    old_caches = saved_for_offline(app.open("/").click((1, 1))).page.evaluate(CACHES)
    build.write_files(next_release(site), tmp_path)
    server.folder = tmp_path
    fresh = type(app)(app.page.context.new_page(), app.url).open("/margin/")
    assert fresh.page.evaluate(mark) == '" 2"'
    while len(now := fresh.page.evaluate(CACHES)) != 1 or now == old_caches:
        fresh.page.wait_for_timeout(100)

    server.down = True
    assert fresh.open("/start/").page.evaluate(mark) == '" 2"'
    app.page.bring_to_front()
    assert app.click((2, 1)).fact("points") == 42
    assert app.go_to("Kernels").page.evaluate(mark) == "none"
    assert app.page.evaluate("document.fonts.check('1em \"SVM Math\"')")


def test_it_works_in_a_frame_on_another_site(app, tmp_path):
    (tmp_path / "index.html").write_text(
        f'<iframe src="{app.url}/?example=xor&embed=true" width="1100" height="700"></iframe>'
    )
    with StaticHost(tmp_path) as course:
        app.page.goto(course.url.replace("127.0.0.1", "localhost") + "/")
        frame = app.page.frame_locator("iframe")
        frame.locator("[data-points='40']").click()
        frame.locator("[data-points='41']").wait_for()


def test_a_chosen_theme_colours_the_figures_and_is_remembered(app):
    app.open().page.get_by_role("button", name="Theme and licences").click()
    app.page.get_by_label("Dark").check()
    app.page.wait_for_function(f"({INK})(document.querySelector('.canvas')).startsWith('rgba(238')")
    assert app.open("/margin").plot().evaluate(INK).startswith("rgba(238")
    embedded = app.open("/?embed=true&embed_options=light_theme")
    assert embedded.plot().evaluate(INK).startswith("rgba(28")


def test_the_licences_are_one_click_away_from_any_page(app):
    app.open("/margin").go_to("Playground").page.get_by_label("Theme and licences").click()
    app.page.get_by_role("link", name="Licences").click()
    notices = app.page.locator("body").inner_text()
    names = re.findall(r"^(\S+).*\n=+\n\n(?:.+\n+){3}", notices, re.MULTILINE)
    assert {"SVM", "Pyodide", "plotly.js", "numpy", "segno", "latex2mathml"} <= set(names)
    assert notices.count("licensed under the SIL Open Font License") == 2


@pytest.mark.parametrize("query", ["n=2000&kernel=rbf&gamma=30", "n=5000&kernel=rbf&margin=hard"])
def test_a_click_ends_slow_work(app, query):
    """The worker gives up the first request, and answers the second."""
    app.page.goto(f"{app.url}/?{query}")
    app.page.locator("[data-points]").wait_for(timeout=60_000)
    app.page.wait_for_timeout(500)
    assert app.page.locator(".svm-root .svm").get_attribute("data-waiting") != "0"
    app.page.evaluate("""() => {
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (question) {
        this.addEventListener("message", ({ data }) => (window.results ??= []).push(data));
        Worker.prototype.postMessage = post;
        post.call(this, question);
      };
    }""")
    app.page.get_by_role("button", name="Share").click()
    app.page.get_by_label("Link", exact=True).wait_for()
    assert app.page.evaluate("results.map(({ content }) => Boolean(content))")[:2] == [False, True]
