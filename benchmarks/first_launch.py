"""The very first launch beside a later one: python -m benchmarks.first_launch"""

import asyncio
import os
import tempfile
import time
from statistics import median

from playwright.async_api import async_playwright

from benchmarks.stopwatch import Stopwatch
from svm_engine import compile_all
from tests.browser.chromium import launch
from tests.browser.server import Server

ROUNDS = 5
# Between them these use every solver. All are opened while a first launch is still compiling.
STEPS = (
    "solvers?step=race",
    "choosing_c?step=cross-validation",
    "choosing_c?step=grid",
    "kernels?step=compare",
    "outliers?step=losses",
)


async def one_launch(browser, environment):
    """Return the milliseconds until each picture is complete."""
    watch, times = await Stopwatch.start(browser), {}
    page, began = watch.page, time.perf_counter()

    def note(name):
        times[name] = 1000 * (time.perf_counter() - began)

    with Server(environment=environment) as server:
        await page.goto(server.url, wait_until="commit")
        await page.wait_for_function("document.querySelector('[data-support]')", polling=10)
        note("Launch to the first picture")
        await watch.settled()
        note("Launch to the primal and dual chart")
        rbf = page.get_by_role("button", name="RBF", exact=True)
        times["The first click on RBF"] = await watch.answer(rbf.click)
        await watch.settle()
        for step in STEPS:
            began = time.perf_counter()
            await page.goto(f"{server.url}/{step}", wait_until="commit")
            await watch.settled()
            note(f"Opening {step}")
    await page.context.close()
    return times


async def main():
    compile_all()
    first, later = [], []
    async with async_playwright() as playwright:
        browser = await launch(playwright)
        for _ in range(ROUNDS):
            with tempfile.TemporaryDirectory() as empty:
                first.append(await one_launch(browser, os.environ | {"NUMBA_CACHE_DIR": empty}))
            later.append(await one_launch(browser, None))
    print("| ms | first launch | later | ratio |\n|---|---|---|---|")
    for name in first[0]:
        a, b = (median(times[name] for times in launches) for launches in (first, later))
        print(f"| {name} | {a:.0f} | {b:.0f} | {a / b:.2f} |")


if __name__ == "__main__":
    asyncio.run(main())
