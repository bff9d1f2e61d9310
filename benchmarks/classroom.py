"""A class on one server, over the real protocol, on loopback: python -m benchmarks.classroom

Each visitor holds a Streamlit websocket session, pings as the page does, and once a second moves
one of 60 points. Like the browser, it then asks for the path and the solver's run. An answer is
timed from when its edit was due, so a backlog counts. The visitors share the server's cores.

With --stalls it only times one visitor's clicks beside heavy scenes, and exits with 1 if their
median is more than 3 times that on the idle server. With --only 80 it only times a class of 80.
"""

import argparse
import asyncio
import random
import re
import sys
import time

import numpy as np
import orjson
import psutil
import websockets
from streamlit.proto.BackMsg_pb2 import BackMsg

from svm_explainer.scene import Scene
from svm_explainer.scene.document import to_document
from svm_explainer.scene.points import Points
from tests.browser.server import Server

SCENES = ("example=blobs&n=60", "example=moons&n=60&kernel=rbf&c=100")
HEAVY = "example=moons&n=5000&kernel=rbf&gamma=10&c=1e5"
HARD_RBF = "n=5000&kernel=rbf&gamma=100&margin=hard"  # one solve takes many seconds
MOST_SLOWDOWN = 3
CLASS_HEADING = (
    "\n| visitors | seconds | answers | errors | median ms | 95% ms | edits that got their path |\n"
    f"{'|---' * 7}|"
)


class Visitor:
    def __init__(self, port, seed, page="playground"):
        self.page = page
        self.port, self.random = port, random.Random(seed)
        self.scene, self.known, self.connections = None, [], []
        self.completed = 0  # edits whose slow work arrived before the next edit

    async def http(self, line, body=b""):
        """A bare client, so that the visitors leave the cores to the server."""
        while self.connections and self.connections[-1][0].at_eof():
            self.connections.pop()[1].close()
        fresh = not self.connections
        reader, writer = (
            await asyncio.open_connection("127.0.0.1", self.port)
            if fresh
            else self.connections.pop()
        )
        head = f"{line} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
        writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
        try:
            header = await reader.readuntil(b"\r\n\r\n")
        except asyncio.CancelledError:  # as when a tab is closed
            writer.close()
            raise
        content = await reader.readexactly(int(re.search(rb"content-length: (\d+)", header)[1]))
        self.connections.append((reader, writer))
        if not header.startswith(b"HTTP/1.1 200") or re.search(
            b"data-failed|fault is ours", content
        ):
            raise RuntimeError(f"{header[:40]} {content[:200]}")
        return content

    async def ask(self, request):
        body = orjson.dumps(request | {"known": self.known})
        reply = orjson.loads(await self.http(f"POST /live/view/{self.page}", body))
        self.known = [*self.known, *reply["blobs"]][-48:]
        return reply["message"]

    async def edit(self, edit):
        self.latest = {"scene": self.scene, "edit": edit}
        reply = await self.ask(self.latest)
        self.scene = reply["scene"]
        return reply

    async def move_a_point(self):
        start = self.random.choice(self.scene["points"])[:2]
        trail = [start, [x + self.random.gauss(0, 0.2) for x in start]]
        stroke = {"trail": trail, "pixel": [0.01, 0.01], "reach": 11}
        return await self.edit({"operation": "draw", "stroke": stroke})

    async def slow_work(self, request):
        await asyncio.sleep(0.05)
        while (await self.ask(request | {"patient": True}))["waiting"]:
            pass
        self.completed += 1

    async def attend(self, link, seconds, times):
        address = f"ws://127.0.0.1:{self.port}/_stcore/stream"
        async with websockets.connect(
            address, subprotocols=["streamlit"], proxy=None, max_queue=None
        ) as session:
            await asyncio.sleep(3 * self.random.random())
            await session.send(BackMsg(rerun_script={}).SerializeToString())
            await session.recv()
            await self.edit({"operation": "open_link", "link": link})
            began, slow = time.perf_counter() + 3, None
            for second in range(seconds):
                if time.perf_counter() > began + seconds + 10:
                    break  # hopelessly behind
                await asyncio.sleep(began + second - time.perf_counter())
                if slow and not slow.cancel():  # the page gives up on it too
                    slow.result()  # raises what went wrong in it
                await self.move_a_point()
                times.append(time.perf_counter() - began - second)
                slow = asyncio.create_task(self.slow_work(self.latest))
                if second % 4 == 0:
                    await self.http("GET /live/ping")
            await slow


async def lesson(port, visitors, seconds, heavy=False):
    times, seed = [], time.time_ns() % 900_000
    students = [Visitor(port, seed + k) for k in range(visitors)]
    crowd = [
        student.attend(f"{SCENES[k % 2]}&seed={seed + k}", seconds, times)
        for k, student in enumerate(students)
    ]
    crowd += [Visitor(port, seed).attend(HEAVY, seconds, [])] if heavy else []
    errors = [error for error in await asyncio.gather(*crowd, return_exceptions=True) if error]
    middle, high = 1000 * np.percentile(times, [50, 95])
    paths = sum(student.completed for student in students) / len(times)
    who = f"{visitors}{' and one with 5,000 points' * heavy}"
    print(
        f"| {who} | {seconds} | {len(times)} | {len(errors)} | {middle:.0f} | {high:.0f} |",
        f"{paths:.0%} |",
        *map(repr, errors[:1]),
        flush=True,
    )


def salaries(seed):
    """Return a scene of 5,000 unstandardised ages and salaries under the RBF kernel."""
    rng = np.random.default_rng(seed)
    X = np.column_stack([rng.integers(18, 65, 5000), rng.normal(6e4, 2e4, 5000).round(-1)])
    y = np.where(X @ [1 / 40, 1 / 6e4] + rng.normal(0, 0.3, 5000) > 2, 1, -1)
    scene = Scene.opening().starting_over(Points.from_rows(np.column_stack([X, y])))
    return to_document(scene.set(kernel="rbf"))


async def heavy_tab(port, page, link, scene=None):
    """Open a heavy scene and wait for all its slow work, again and again, until cancelled."""
    while True:
        seed = random.randrange(900_000)  # so that the cache cannot help
        visitor = Visitor(port, seed, page)
        visitor.scene = scene and scene(seed)
        opening = None if scene else {"operation": "open_link", "link": f"{link}&seed={seed}"}
        await visitor.edit(opening)
        await visitor.slow_work(visitor.latest)


async def click_times(port, seconds):
    """Return the median and the 95th percentile of a small scene's edits, in milliseconds."""
    visitor, end = Visitor(port, time.time_ns()), time.perf_counter() + seconds
    await visitor.edit({"operation": "open_link", "link": SCENES[0]})
    times = [time.perf_counter() - (end - seconds)]  # on a stalled server, perhaps the only one
    while time.perf_counter() < end:
        await asyncio.sleep(visitor.random.uniform(0.05, 0.15))
        began = time.perf_counter()
        await visitor.move_a_point()
        times.append(time.perf_counter() - began)
    return 1000 * np.percentile(times, [50, 95])


async def stalls(server, seconds):
    """Print what heavy scenes do to a small click. Return the largest slowdown of its median."""
    hard, path = ("playground", HARD_RBF), ("playground", "", salaries)
    errors = (
        "choosing_c",
        "example=moons&n=2000&kernel=rbf&gamma=10&step=cross-validation",
    )
    grid = ("choosing_c", "example=moons&n=600&kernel=rbf&step=5")
    cases = {  # the tabs, and whether they are closed after two seconds
        "nothing": ([], False),
        "three closed tabs of a hard RBF margin, 5,000 points": ([hard] * 3, True),
        "three open tabs of it": ([hard] * 3, False),
        "5,000 ages and salaries, RBF": ([path], False),
        "cross-validation along c, 2,000 points": ([errors], False),
        "a grid of c and γ, 600 points": ([grid], False),
    }
    print("\n| a click beside | median ms | 95% ms | median ÷ idle | server's cores |")
    print("|---" * 5 + "|")
    process, medians = psutil.Process(server.process.pid), []
    for name, (tabs, closed) in cases.items():
        tasks = [asyncio.create_task(heavy_tab(server.port, *tab)) for tab in tabs]
        await asyncio.sleep(2)
        for task in tasks if closed else ():
            task.cancel()
        process.cpu_percent()
        middle, high = await click_times(server.port, seconds)
        medians.append(middle)
        ratio, cores = middle / medians[0], process.cpu_percent() / 100
        print(f"| {name} | {middle:.1f} | {high:.1f} | {ratio:.1f} | {cores:.2f} |", flush=True)
        for task in tasks:
            if not task.cancel() and not closed:
                task.result()  # raises what went wrong in it
    return max(medians) / medians[0]


async def memory(server, edits):
    """Print the server's resident memory as edits, each with its slow work, go by."""
    visitor, process, sizes = Visitor(server.port, 0), psutil.Process(server.process.pid), []
    for count in range(1, edits + 1):
        if count % 100 == 1:
            await visitor.edit(
                {"operation": "open_link", "link": f"{SCENES[count // 100 % 2]}&seed={count}"}
            )
        await visitor.move_a_point()
        await visitor.ask(visitor.latest | {"patient": True})
        if count % (edits // 10) == 0:
            sizes.append(f"{process.memory_info().rss / 2**20:.0f}")
    print(f"\nMB after each tenth of {edits:,} edits: {', '.join(sizes)}")


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=120, help="for the class of 40")
    parser.add_argument("--larger", type=int, nargs="*", default=[60, 80], help="30 s each")
    parser.add_argument("--edits", type=int, default=20_000)
    parser.add_argument("--stalls", action="store_true", help="only clicks beside heavy scenes")
    parser.add_argument("--only", type=int, help="only a class of this size, for --seconds")
    options = parser.parse_args()
    with Server() as server:
        for link in SCENES if options.only else (*SCENES, HEAVY):  # load every solver first
            await Visitor(server.port, 0).attend(link, 1, [])
        await asyncio.sleep(8)  # the server imports its slower libraries in the background
        if options.only:
            print(CLASS_HEADING)
            await lesson(server.port, options.only, options.seconds)
            return 0
        slowdown = await stalls(server, 12)
        if options.stalls:
            return int(slowdown > MOST_SLOWDOWN)
        print(CLASS_HEADING)
        await lesson(server.port, 40, options.seconds)
        await lesson(server.port, 40, options.seconds, heavy=True)
        for visitors in options.larger:
            await lesson(server.port, visitors, 30)
        if options.edits:
            await memory(server, options.edits)
    return int(slowdown > MOST_SLOWDOWN)


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
