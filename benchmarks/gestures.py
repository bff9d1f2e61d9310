"""Every page's drags in Chromium: python -m benchmarks.gestures [--site] [n ...]"""

import asyncio
import time

import numpy as np
from playwright.async_api import async_playwright

from benchmarks.hosts import from_command_line
from benchmarks.stopwatch import Stopwatch
from svm_explainer.lessons.outliers import moves as outlier
from svm_explainer.scene.document import from_document
from svm_explainer.scene.guess import Guess
from tests.browser.chromium import launch

SEED = int(time.time()) % 10**6
RBF = "example=moons&kernel=rbf&c=100"
APART = "example=separable"
ANY_PLOT = (".plot :is(.js-line, .point, .cursor)", None)
KEPT = "JSON.parse(sessionStorage.getItem('svm-explainer')).scene"


def slider(label, start=0.3, end=0.75):
    async def ends(watch, scene):
        return [await watch.on_slider(label, share) for share in (start, end)]

    return ends


def from_place(place_in, key="plane", by=(90, -110)):
    async def ends(watch, scene):
        start = await watch.pixel(place_in(scene), key)
        return start, (start[0] + by[0], start[1] + by[1])

    return ends


C = slider("c")
POINT = from_place(lambda scene: scene.points.X[np.abs(scene.points.X).sum(axis=1).argmin()])
HANDLE = from_place(lambda scene: Guess.of(scene).handles(scene)["turn"], by=(150, -90))
PROBE = from_place(lambda scene: scene["probe"])
DRAGS = [
    ("Playground: c", "/?", C),
    ("Playground: c, RBF", f"/?{RBF}", C),
    ("Playground: c, cubic", "/?kernel=poly", C),
    ("Playground: point", "/?", POINT),
    ("Playground: point, RBF", f"/?{RBF}", POINT),
    ("Playground: γ", f"/?{RBF}", slider("γ", 0.1, 0.8)),
    ("Start: error", f"/start?step=noise&{APART}", slider("Measuring error", 0.1, 0.9)),
    ("Start: c", "/start?step=soft", C),
    ("Margin: handle", "/margin?step=objective", HANDLE),
    (
        "Margin: w",
        f"/margin?step=weight-plane&{APART}",
        from_place(lambda scene: (1, 0), "weights"),
    ),
    ("Margin: c, hulls", "/margin?step=hulls", C),
    ("Game: handle", f"/duality_game?step=adversary&{APART}", HANDLE),
    (
        "Game: multiplier",
        f"/duality_game?step=optimizer&{APART}",
        from_place(lambda scene: (2, 0), "multipliers", (0, -70)),
    ),
    (
        "Game: saddle",
        f"/duality_game?step=saddle&{APART}",
        from_place(lambda scene: (0, 0), "saddle"),
    ),
    ("Support vectors: c", "/support_vectors?step=three-cases", C),
    ("Solvers: scrub", "/solvers?step=pegasos", slider("step", 0.05, 0.95)),
    ("Solvers: scrub the race", "/solvers?step=race", slider("moment", 0.05, 0.95)),
    ("Solvers: c, the race", "/solvers?step=race", C),
    ("Kernels: lift", "/kernels?example=circles", slider("Lift", 0.05, 0.95)),
    ("Kernels: turn", "/kernels?example=circles", from_place(lambda scene: (0, 0), "lift")),
    ("Kernels: rotate", f"/kernels?{RBF}&step=gram", slider("Rotate the points", 0.05, 0.9)),
    ("Kernels: probe", f"/kernels?{RBF}&step=rbf", PROBE),
    ("Kernels: c, four side by side", "/kernels?example=moons&step=compare", C),
    ("Choosing c: c", "/choosing_c?step=path", C),
    ("Choosing c: threshold", f"/choosing_c?{RBF}&step=roc", slider("Threshold on the score")),
    ("Outliers: outlier", "/outliers?step=far-and-right", from_place(outlier.handle, by=(-300, 0))),
    ("Many classes: c", "/multiclass?step=one-vs-one&example=three_species", C),
    ("Rare classes: c", "/imbalance?step=balanced&balance_classes=on", C),
    ("Rare classes: weight", "/imbalance?step=weight", slider("Weight of the rare class")),
    ("Regression: c", f"/regression?step=kernels&{RBF}", C),
    ("Regression: ε", "/regression?step=tube", slider("ε", 0.1, 0.7)),
    ("Novelty: ν", "/novelty?step=nu&example=moons", slider("ν", 0.1, 0.8)),
]


async def drag_rate(watch, url, ends):
    await watch.open(url)
    start, end = await ends(watch, from_document(await watch.page.evaluate(KEPT)))
    rate, _ = await watch.drag(start, end, ANY_PLOT, seconds=1.5)
    return f"{rate:.0f}" if rate else "–"


async def main(host, sizes):
    heading = f"| n = {' | '.join(map(str, sizes))} |\n" + "|---" * (len(sizes) + 1) + "|"
    async with async_playwright() as playwright:
        watch = await Stopwatch.start(await launch(playwright))
        with host() as server:
            print(f"seed {SEED}\n\n| pictures a second {heading}")
            for title, address, ends in DRAGS:
                urls = (f"{server.url}{address}&n={n}&seed={SEED}" for n in sizes)
                rates = [await drag_rate(watch, url, ends) for url in urls]
                print(f"| {title} | {' | '.join(rates)} |", flush=True)


if __name__ == "__main__":
    asyncio.run(main(*from_command_line([20, 60, 200, 2000])))
