"""The static site beside the app: python -m benchmarks.static_site"""

import asyncio
from functools import partial
from statistics import median

import numpy as np
from playwright.async_api import async_playwright

from benchmarks.browser import SEED, SOLVED
from benchmarks.hosts import the_app, the_site
from benchmarks.stopwatch import Stopwatch
from tests.browser.chromium import launch

ROUNDS = 3
# Notes, by the page's own clock, when each of these first holds.
MILESTONES = """{
  const tests = {
    picture: () => document.querySelector("[data-support] .js-line"),
    answered: () => JSON.parse(sessionStorage.getItem("svm-explainer"))?.scene,
  };
  window.reached = {};
  (function look() {
    for (const [name, holds] of Object.entries(tests)) {
      if (!reached[name] && holds()) setTimeout(() => (reached[name] ??= performance.now()));
    }
    if (!reached.picture || !reached.answered) requestAnimationFrame(look);
  })();
}"""
BYTES_BEFORE_PICTURE = """() => [...performance.getEntriesByType("navigation"),
  ...performance.getEntriesByType("resource")]
  .filter(({ startTime }) => startTime < reached.picture)
  .reduce((sum, { transferSize }) => sum + transferSize, 0)"""
# A click leaves two results waiting: first the path, and then the solver's run.
PATH_ARRIVED = ('.svm:is([data-waiting="1"], [data-waiting="0"])', "data-waiting")


async def opening(browser, url):
    """Time a first visit, with an empty cache, and a second one."""
    watch, figures = await Stopwatch.start(browser), {}
    await watch.page.add_init_script(MILESTONES)
    for visit in ("first visit", "second visit"):
        await watch.page.goto(url, wait_until="commit")
        await watch.page.wait_for_function("reached.picture && reached.answered", polling=250)
        reached = await watch.page.evaluate("reached")
        figures[f"{visit}: picture, ms"] = reached["picture"]
        figures[f"{visit}: picture and Python ready, ms"] = max(reached.values())
        if visit == "first visit":
            figures["kB before the picture"] = await watch.page.evaluate(BYTES_BEFORE_PICTURE) / 1e3
        await asyncio.sleep(3)  # the site saves its offline copy
        await watch.page.evaluate("sessionStorage.clear()")
        await watch.page.goto("about:blank")
    await watch.page.context.close()
    return figures


async def gestures(browser, url, seed):
    watch = await Stopwatch.start(browser)
    await watch.open(f"{url}&c=100&seed={seed}")
    await asyncio.sleep(3)
    ends = [await watch.on_slider("c", share) for share in (0.2, 0.65)]
    rate, _ = await watch.drag(*ends, (".plot .js-line", "d"))
    clicks, paths = [], []
    for place in np.random.default_rng(seed).uniform(-1.5, 1.5, (6, 2, 2)):
        click, next_click = [partial(watch.page.mouse.click, *await watch.pixel(p)) for p in place]
        clicks.append(await watch.answer(click, SOLVED))
        await watch.settle()
        paths += (await watch.pictures(next_click, PATH_ARRIVED))[:1]
    await watch.page.context.close()
    return {
        "c, pictures a second": rate,
        "click to picture, ms": median(clicks),
        "click to the new path, ms": median(paths),
    }


async def compare(title, measure, addresses, rounds=ROUNDS):
    """The hosts take turns, so that a slow spell of the machine falls on both."""
    turns = [[await measure(address, k) for address in addresses] for k in range(rounds)]
    for name in turns[0][0]:
        app, site = (median(turn[host][name] for turn in turns) for host in (0, 1))
        print(f"| {title}, {name} | {app:.0f} | {site:.0f} | {site / app:.2f} |", flush=True)


async def main():
    async with async_playwright() as playwright:
        browser = await launch(playwright)
        with the_site() as site, the_app() as app:
            print(f"seed {SEED}\n\n| | app | site | ratio |\n|---|---|---|---|")
            for title, path in (("Playground", ""), ("Start here", "start")):
                addresses = f"{app.url}/{path}", f"{site.url}/{path}/".rstrip("/") + "/"
                await opening(browser, addresses[1])  # the host compresses each file once
                await compare(title, lambda address, _: opening(browser, address), addresses)
            for n, rounds in ((180, ROUNDS), (1000, 1)):
                for kernel, example in (("linear", "blobs"), ("rbf", "moons")):
                    query = f"/?example={example}&kernel={kernel}&n={n}"
                    await compare(
                        f"{kernel}, n = {n}",
                        lambda address, k: gestures(browser, address, SEED + k),
                        (app.url + query, site.url + query),
                        rounds,
                    )


if __name__ == "__main__":
    asyncio.run(main())
