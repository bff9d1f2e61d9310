"""Every page's steps, buttons and clicks in Chromium: python -m benchmarks.clicks [n ...]"""

import asyncio
import sys
import time
from functools import partial
from statistics import median

import numpy as np
from playwright.async_api import async_playwright

from benchmarks.stopwatch import Stopwatch
from pages import PAGES
from svm_engine import compile_all
from tests.browser.chromium import launch
from tests.browser.server import Server

SEED = int(time.time()) % 10**6
# What only an answer changes. The marks that acknowledge a click at once do not count.
ANSWERED = (".plot svg, .commentary, .steps, .sheet, .panel, .notice, .bar", None)
COMMON = [
    *("Undo", "Zoom in", "Fit", "RBF", "poly", "linear", "hard", "soft", "Hsu", "Rosenberg"),
    *("Table", "Share", "Export", "Close", "Hide answer", "Reveal", "Present", "Leave"),
    *("Check", "Worked solution", "Next"),
]


async def gestures_on(watch, page):
    """Yield the name and the action of each thing to do on this page, as it comes into view."""
    tab = watch.page
    box = await tab.get_by_test_id("plane").bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    yield "click", partial(tab.mouse.click, *middle)
    for name in COMMON:
        button = tab.locator(".svm").get_by_role("button", name=name, exact=True)
        if await button.count() == 1 and await button.is_enabled():
            yield name, button.click
    back = tab.get_by_role("button", name="Back to my points")
    for number in range(1, len(page.steps) + 1):
        if number > 1:
            yield f"step {number}", partial(tab.keyboard.press, "PageDown")
        for button in await tab.locator(".steps .stack button:not(.icon)").all():
            if await button.count() and await button.is_enabled():
                yield f"step {number}: {await button.inner_text()}", button.click
            if await back.count():
                yield "Back to my points", back.click


async def visit(watch, page):
    """Return the milliseconds to open the page, and to each gesture's first and last picture."""
    link = watch.page.get_by_role("link", name=page.title, exact=True)
    drawn = (f'.svm[data-page="{page.name}"] [data-testid="plane"]', "data-points")
    opening = await watch.answer(link.click, drawn)
    await watch.settle()
    times = []
    async for name, gesture in gestures_on(watch, page):
        if pictures := await watch.pictures(gesture, ANSWERED):
            times.append((pictures[0], pictures[-1], name))
    return opening, times


def summary(title, opening, times):
    first, slowest, last = [t[0] for t in times], max(times), max(times, key=lambda t: t[1])
    cells = f"{opening:.0f} | {len(times)} | {median(first):.0f} | {np.percentile(first, 95):.0f}"
    return f"| {title} | {cells} | {slowest[0]:.0f}, {slowest[2]} | {last[1]:.0f}, {last[2]} |"


async def main(sizes):
    compile_all()  # or the server would compile while it is timed
    async with async_playwright() as playwright:
        watch = await Stopwatch.start(await launch(playwright))
        with Server() as server:
            await asyncio.sleep(6)  # until the app has loaded its solvers
            for n in sizes:
                print(f"\nseed {SEED}, n = {n}, in ms\n")
                print("| page | opens | gestures | median | 95% | slowest | slowest last picture |")
                print("|---" * 7 + "|")
                openings, everything = [], []
                await watch.open(f"{server.url}/?n={n}&seed={SEED}")
                for page in (*PAGES[1:], PAGES[0]):
                    opening, times = await visit(watch, page)
                    print(summary(page.title, opening, times), flush=True)
                    openings.append(opening)
                    everything += [(*pair, f"{page.title}, {name}") for *pair, name in times]
                print(summary("all", max(openings), everything))
                print(f"\nOver 100 ms: {sum(first > 100 for first, *_ in everything)}")


if __name__ == "__main__":
    asyncio.run(main([int(n) for n in sys.argv[1:]] or [20, 200, 2000]))
