"""The page "Your data" in Chromium: python -m benchmarks.data_page [--site] [rows ...]"""

import asyncio
import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.async_api import async_playwright

from benchmarks.hosts import from_command_line
from benchmarks.stopwatch import Stopwatch
from tests.browser.chromium import launch

SEED = int(time.time()) % 10**6
MOVED = ('[data-testid="plane"]', "data-c")


def write_table(folder, rows, features):
    """Two overlapping clouds, as CSV."""
    random, path = np.random.default_rng(SEED), Path(folder, f"{rows}.csv")
    y, apart = random.integers(0, 2, rows), 3 * random.standard_normal(features) / features**0.5
    table = np.column_stack([random.standard_normal((rows, features)) + np.outer(y, apart), y])
    header = ",".join([*(f"feature {j}" for j in range(features)), "label"])
    np.savetxt(path, table, "%.6g", ",", header=header, comments="")
    return path


async def timed(watch, url, path):
    await watch.open(f"{url}/data")
    began = time.perf_counter()
    await watch.page.get_by_label("Choose a file").set_input_files(path)
    await watch.page.get_by_test_id("report").wait_for()
    await watch.page.evaluate("() => new Promise(requestAnimationFrame)")
    picture = time.perf_counter() - began
    await watch.settled()
    everything = time.perf_counter() - began
    ends = [await watch.on_slider("c", share) for share in (0.3, 0.6)]
    rate, _ = await watch.drag(*ends, MOVED)
    await watch.page.context.close()
    return f"{picture:.1f} | {everything:.1f} | {rate:.0f}"


async def main(host, sizes):
    async with async_playwright() as playwright:
        browser = await launch(playwright)
        with host() as server, tempfile.TemporaryDirectory() as folder:
            print(f"seed {SEED}\n\n| table | picture, s | all results, s | c: pictures a second |")
            print("|---" * 4 + "|")
            for rows in sizes:
                features = min(max(10**6 // rows, 2), 64 if rows < 1000 else 200)
                path = write_table(folder, rows, features)
                cells = await timed(await Stopwatch.start(browser), server.url, path)
                print(f"| {rows:,} × {features} | {cells} |", flush=True)


if __name__ == "__main__":
    asyncio.run(main(*from_command_line([360, 5000, 100_000])))
