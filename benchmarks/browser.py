"""The Playground beside a plain Streamlit app: python -m benchmarks.browser"""

import asyncio
import time
from functools import partial
from statistics import median

import numpy as np
from playwright.async_api import async_playwright

from benchmarks.stopwatch import Stopwatch
from svm_engine import compile_all
from svm_explainer.scene.link import read_link
from svm_explainer.scene.query import parse_query
from tests.browser.chromium import launch
from tests.browser.server import Server

SEED = int(time.time()) % 10**6
SOLVED = ('[data-testid="plane"]', "data-points")


async def baseline(browser, url):
    """Return the median time from releasing st.slider to the new picture."""
    watch = await Stopwatch.start(browser)
    page = watch.page
    await page.goto(url)
    await page.wait_for_selector(".js-plotly-plot .point", timeout=60_000)
    box = await page.get_by_test_id("stSlider").bounding_box()
    times = []
    for share in np.tile([0.35, 0.6, 0.45, 0.7], 4):
        await asyncio.sleep(0.5)
        await page.mouse.move(box["x"] + share * box["width"], box["y"] + 0.7 * box["height"])
        await page.mouse.down()
        times.append(await watch.answer(page.mouse.up, (".js-plotly-plot path", "d")))
    await page.context.close()
    return median(times)


async def playground(browser, url, query):
    watch = await Stopwatch.start(browser)
    await watch.open(f"{url}/?{query}")
    c_rate, c_delay = await watch.drag(
        *[await watch.on_slider("c", s) for s in (0.2, 0.75)], (".plot .js-line", "d")
    )
    await watch.open(f"{url}/?{query}")
    X = read_link(parse_query(query)).points.X
    start = await watch.pixel(X[np.abs(X).sum(axis=1).argmin()])
    dots = ('[data-testid="plane"] .point', "transform")
    await watch.page.mouse.move(*start)
    drag_rate, _ = await watch.drag(start, (start[0] + 170, start[1] - 130), dots)
    clicks = []
    for place in np.random.default_rng(SEED).uniform(-1.5, 1.5, (15, 2)):
        click = partial(watch.page.mouse.click, *await watch.pixel(place))
        clicks.append(await watch.answer(click, SOLVED))
        await asyncio.sleep(0.2)
    await watch.page.context.close()
    return c_rate, c_delay, drag_rate, median(clicks)


async def main():
    compile_all()  # or the server would compile while it is timed
    async with async_playwright() as playwright:
        browser = await launch(playwright)
        print(f"seed {SEED}\n")
        print(
            "| n = 180 | c: pictures/s | c: ms | baseline: ms | ratio | drag: "
            "pictures/s | click: ms |"
        )
        print("|---|---|---|---|---|---|---|")
        with Server() as ours, Server("benchmarks/baseline_app.py") as plain:
            await asyncio.sleep(5)  # until the app has loaded its solvers
            for example, kernel in (("blobs", "linear"), ("moons", "rbf")):
                query = f"example={example}&n=180&kernel={kernel}&c=100&seed={SEED}"
                rate, delay, drag, click = await playground(browser, ours.url, query)
                slow = await baseline(browser, f"{plain.url}/?{query}")
                cells = f"{rate:.0f} | {delay:.1f} | {slow:.0f} | {slow / delay:.1f}× | {drag:.0f}"
                print(f"| {kernel} | {cells} | {click:.0f} |", flush=True)


if __name__ == "__main__":
    asyncio.run(main())
