"""A move of c on many points: python -m benchmarks.many_support_vectors [--site] [n ...]

The kernel is RBF, and c stays so small that most points are support vectors.
"""

import asyncio
import time
from functools import partial
from statistics import median

import numpy as np
from playwright.async_api import async_playwright

from benchmarks.hosts import from_command_line
from benchmarks.stopwatch import Stopwatch
from tests.browser.chromium import launch

SEED = int(time.time()) % 10**6
SCENE = f"example=moons&noise=0.3&kernel=rbf&c=0.3&seed={SEED}"
ENDS = (0.3, 20)  # of the drag, in c
MOVES = 30
DRAWN_FOR_C = ('[data-testid="plane"]', "data-c")  # set as the plane is drawn
AIMS = {2000: "1.6", 5000: "3"}


async def pixel_of(watch, c):
    slider = watch.page.get_by_role("slider", name="c", exact=True)
    share = "({ min, max }, c) => (Math.log10(c) - min) / (max - min)"
    return await watch.on_slider("c", await slider.evaluate(share, c))


async def support(watch):
    return int(await watch.page.get_by_test_id("plane").get_attribute("data-support"))


async def single_moves(watch, start, end):
    """Return the milliseconds from each of many small moves to its picture. None overlap."""
    mouse, times = watch.page.mouse, []
    await mouse.move(*start)
    await mouse.down()
    await asyncio.sleep(0.1)
    for place in np.linspace(start, end, MOVES + 1)[1:].tolist():
        times.append(await watch.answer(partial(mouse.move, *place), DRAWN_FOR_C))
    await mouse.up()
    await watch.settle()
    return times


async def main(host, sizes):
    async with async_playwright() as playwright:
        watch = await Stopwatch.start(await launch(playwright))
        with host() as server:
            print(f"seed {SEED}; the first move also sums over every support vector\n")
            print(
                "| n | support vectors | first move: ms | median: ms | ratio | aim | pictures/s |"
            )
            print("|---" * 7 + "|")
            least = None
            for n in sizes:
                await watch.open(f"{server.url}/?{SCENE}&n={n}")
                most = await support(watch)
                low, high = [await pixel_of(watch, c) for c in ENDS]
                times = await single_moves(watch, low, high)
                fewest, least = await support(watch), least or median(times)
                rate, _ = await watch.drag(high, low, DRAWN_FOR_C, seconds=1.5)
                print(
                    f"| {n} | {most} to {fewest} | {times[0]:.0f} | {median(times):.1f} "
                    f"| {median(times) / least:.2f} | {AIMS.get(n, '')} | {rate:.0f} |",
                    flush=True,
                )


if __name__ == "__main__":
    asyncio.run(main(*from_command_line([180, 2000, 5000])))
