"""Steps, buttons and clicks in Chromium: python -m benchmarks.clicks [--site] [n ...]"""

import asyncio
import time
from functools import partial
from statistics import median

import numpy as np
from playwright.async_api import async_playwright

from benchmarks.hosts import from_command_line
from benchmarks.stopwatch import Stopwatch
from svm_explainer.course.text import outline
from tests.app.visitor import BY_NAME
from tests.browser.chromium import launch

SEED = int(time.time()) % 10**6
# What only an answer changes. The marks that acknowledge a click at once do not count.
ANSWERED = (".plot svg, .commentary, .lesson, .sheet, .panel, .notice, .bar", None)
COMMON = [
    *("Undo", "RBF", "Polynomial", "Linear", "More tools", "Zoom in", "Fit", "Hide the answer"),
    *("Reveal", "Table", "Share", "Export", "Close", "Present", "Leave", "Check"),
]
ORDER = [*outline(), "exercises", "data", "playground"]


async def gestures_on(watch, page):
    """Yield the name and the action of each thing to do on this page, as it comes into view."""
    tab = watch.page
    box = await tab.get_by_test_id("plane").bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    yield "click", partial(tab.mouse.click, *middle)
    for name in COMMON:
        button = tab.locator(".svm-root").get_by_role("button", name=name, exact=True)
        if await button.count() == 1 and await button.is_enabled():
            yield name, button.click
    for number, step in enumerate(outline()[page.name].steps if page.name in outline() else ()):
        if number:
            yield step.name, partial(tab.keyboard.press, "PageDown")
        for name in await tab.locator(".controls button:not(.icon)").all_inner_texts():
            button = tab.locator(".controls").get_by_role("button", name=name, exact=True)
            if await button.count() == 1:
                yield f"{step.name}: {name}", button.click
        for name in ("My points", "Lesson’s example"):
            yield f"{step.name}: {name}", tab.get_by_role("button", name=name).click


async def visit(watch, page):
    """Return the milliseconds to open the page, and to each gesture's first and last picture."""
    if page.name in outline():
        await watch.page.get_by_role("button", name="Learn", exact=True).click()
    link = watch.page.get_by_role("link", name=page.title, exact=True)
    drawn = (f'.svm[data-page="{page.name}"] [data-key="plane"] svg', None)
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


async def main(host, sizes):
    async with async_playwright() as playwright:
        watch = await Stopwatch.start(await launch(playwright))
        with host() as server:
            for n in sizes:
                print(f"\nseed {SEED}, n = {n}, in ms\n")
                print("| page | opens | gestures | median | 95% | slowest | slowest last picture |")
                print("|---" * 7 + "|")
                openings, everything = [], []
                await watch.open(f"{server.url}/?n={n}&seed={SEED}")
                for page in (BY_NAME[name] for name in ORDER):
                    opening, times = await visit(watch, page)
                    print(summary(page.title, opening, times), flush=True)
                    openings.append(opening)
                    everything += [(*pair, f"{page.title}, {name}") for *pair, name in times]
                print(summary("all", max(openings), everything))
                print(f"\nOver 100 ms: {sum(first > 100 for first, *_ in everything)}")


if __name__ == "__main__":
    asyncio.run(main(*from_command_line([200, 2000])))
