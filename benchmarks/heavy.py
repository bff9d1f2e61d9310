"""How soon the heaviest scenes can be used: python -m benchmarks.heavy

A visitor opens each link on the real server, over loopback, and asks for the slow work as the page
does. Times run from the first request to the answer that has the result, so drawing is left out.
"""

import asyncio
import re
import statistics
import time

import orjson

from benchmarks.classroom import Visitor
from tests.browser.server import Server

NARROW = (
    "example=moons&n=5000&kernel=rbf&gamma=100&c=1e4",
    "example=blobs&noise=1&n=5000&kernel=rbf&gamma=1000&c=100",
    "example=blobs&noise=1&n=5000&kernel=rbf&gamma=1000&c=1e4",
)
MAPS = ("example=moons&noise=0.3&n=2000", "example=blobs&noise=0.5&n=2000")
ROUNDS = 2


def c_follows_in_the_browser(reply):
    return re.search(rb'"spec":{"name":"c",.*?"local":(.)', orjson.dumps(reply))[1] == b"["


def says(words):
    return lambda reply: words.encode() in orjson.dumps(reply)


async def seconds_until(port, page, link, *conditions):
    """Return when each condition first held, with infinity for never."""
    visitor, times = Visitor(port, 0, page), {}
    link, began = f"{link}&seed={time.time_ns() % 900_000}", time.perf_counter()
    reply = await visitor.edit({"operation": "open_link", "link": link})
    idle = 0.05
    while True:
        now = time.perf_counter() - began
        times = {holds: now for holds in conditions if holds(reply)} | times
        if len(times) == len(conditions) or not reply["waiting"]:
            return [times.get(holds, float("inf")) for holds in conditions]
        await asyncio.sleep(idle)
        reply, idle = await visitor.ask(visitor.latest | {"patient": True}), 0


async def table(port, page, links, columns):
    print(f"\n| seconds until | {' | '.join(columns)} |\n" + "|---" * (len(columns) + 1) + "|")
    for link in links:
        runs = [await seconds_until(port, page, link, *columns.values()) for _ in range(ROUNDS)]
        means = (f"{statistics.mean(column):.2f}" for column in zip(*runs, strict=True))
        print(f"| {link} | {' | '.join(means)} |", flush=True)


def is_exact(reply):
    return not says("rough estimate")(reply)


def has_a_map(reply):
    """The title speaks of all points only once the sample's map is whole."""
    titles = says("on all of them"), says("on all 2,000 points")
    return any(title(reply) for title in titles)


async def main():
    with Server() as server:
        await asyncio.sleep(9)  # the server loads its compiled solvers in the background
        await seconds_until(server.port, "playground", NARROW[0], is_exact)
        slider = {"c follows the slider": c_follows_in_the_browser, "the exact optimum": is_exact}
        await table(server.port, "playground", NARROW, slider)
        maps = {"a sample's map": has_a_map, "the map of all points": says("on all 2,000 points")}
        await table(server.port, "choosing_c", [f"{link}&step=grid" for link in MAPS], maps)


if __name__ == "__main__":
    asyncio.run(main())
