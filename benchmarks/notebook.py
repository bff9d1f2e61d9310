"""The widget in JupyterLab: python -m benchmarks.notebook"""

import asyncio
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
from playwright.async_api import async_playwright

from benchmarks.browser import SEED, SOLVED
from benchmarks.stopwatch import Stopwatch
from svm_engine import compile_all
from tests.browser.chromium import launch
from tests.browser.notebook.jupyterlab import (
    KERNEL_IS_IDLE,
    LAB_FRAME,
    SETTLED,
    JupyterLab,
    notebook_of,
)


class InFrame:
    """Stands in for the stopwatch's page: the mouse is the tab's, and all else the frame's."""

    def __init__(self, frame):
        self.frame, self.mouse = frame, frame.page.mouse

    def __getattr__(self, name):
        return getattr(self.frame, name)


class WidgetStopwatch(Stopwatch):
    async def enter_widget(self):
        self.element = self.page.locator(LAB_FRAME)
        await self.element.evaluate("frame => frame.scrollIntoView({ block: 'end' })")
        self.page = InFrame(await (await self.element.element_handle()).content_frame())
        await self.settled()

    async def settled(self):
        await self.page.wait_for_function(SETTLED, timeout=100_000)

    async def pixel(self, place, key="plane"):
        x, y = await super().pixel(place, key)
        box = await self.element.bounding_box()
        return box["x"] + x, box["y"] + y


async def widget(browser, lab, example, kernel):
    call = f"show(example={example!r}, n=180, kernel={kernel!r}, c=100, seed={SEED})"
    watch = await WidgetStopwatch.start(browser)
    tab = watch.page
    await tab.goto(lab.address_of(example, notebook_of(f"from svm_explainer import show\n{call}")))
    await tab.wait_for_function(KERNEL_IS_IDLE, timeout=100_000)
    await tab.locator("#jupyterlab-splash").wait_for(state="detached")
    began = time.perf_counter()
    await tab.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    await watch.enter_widget()
    first = time.perf_counter() - began
    await asyncio.sleep(5)  # until the kernel has loaded its solvers

    ends = [await watch.on_slider("c", share) for share in (0.2, 0.75)]
    rate, delay = await watch.drag(*ends, (".plot .js-line", "d"))
    box = watch.page.get_by_label("Value of c", exact=True)
    await box.fill("100")
    await box.press("Enter")
    await watch.settle()
    clicks = []
    for place in np.random.default_rng(SEED).uniform(-1, 1, (15, 2)):
        click = partial(tab.mouse.click, *await watch.pixel(place))
        clicks.append(await watch.answer(click, SOLVED))
        await asyncio.sleep(0.2)
    await tab.context.close()
    return f"{first:.1f} | {rate:.0f} | {delay:.1f} | {median(clicks):.0f}"


async def main():
    compile_all()  # or the kernel would compile while it is timed
    with tempfile.TemporaryDirectory() as folder, JupyterLab(Path(folder)) as lab:
        async with async_playwright() as playwright:
            browser = await launch(playwright)
            print(f"seed {SEED}\n")
            print("| n = 180 | cell to first picture: s | c: pictures/s | c: ms | click: ms |")
            print("|---|---|---|---|---|")
            for example, kernel in (("blobs", "linear"), ("moons", "rbf")):
                print(f"| {kernel} | {await widget(browser, lab, example, kernel)} |", flush=True)


if __name__ == "__main__":
    asyncio.run(main())
