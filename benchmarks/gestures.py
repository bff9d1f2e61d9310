"""Every page's drags in Chromium: python -m benchmarks.gestures [--site] [n ...] [--only TEXT ...]

Without an n, each step is timed on its own example, which n = 0 stands for too.
"""

import argparse
import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from playwright.async_api import async_playwright

from benchmarks.hosts import the_app, the_site
from benchmarks.stopwatch import Stopwatch, rate
from svm_explainer.lessons.outliers import moves as outlier
from svm_explainer.scene.document import from_document
from svm_explainer.scene.guess import Guess
from tests.browser.chromium import launch

SEED = int(time.time()) % 10**6
SECONDS = 1.5
AIMS = {"c": 55, "other": 45, "held": 60}
RBF = "example=moons&kernel=rbf&c=100"
APART = "example=separable"
# On a few points the optimum stands still over whole ranges of c. `data-c` says that it was drawn.
ANY_MARK = ".plot :is(.js-line, .point, .cursor, [data-c])"
# A held mark moves ahead of Python's answer, so only the rest says that there is a new picture.
ALL_BUT_MARKS = ".plot .js-line, .commentary"
KEPT = "JSON.parse(sessionStorage.getItem('svm-explainer')).scene"
MARKS_ON_SLIDER = """() => {
  const marks = document.querySelector(".scale path");
  const places = marks.getAttribute("d").match(/(?<=M)\\d+/g) ?? [];
  return places.map((place) => place / marks.ownerSVGElement.viewBox.baseVal.width);
}"""
TRACES_OF = """(plot, meta) => plot.data.filter((trace) => trace.meta === meta)
  .map(({ uid }) => `[data-testid="${plot.dataset.testid}"] .trace${uid} .point`).join()"""


@dataclass(frozen=True)
class Move:
    ends: Callable  # gives the two pixels, from the stopwatch and the scene
    aim: int = AIMS["other"]
    held: tuple[str, str] | None = None  # the plot, and the `meta` of the mark that is dragged


def slider(label, start=0.3, end=0.75):
    async def ends(watch, scene):
        return [await watch.on_slider(label, share) for share in (start, end)]

    return Move(ends)


def from_place(place_in, key="plane", by=(90, -110), mark="handles"):
    async def ends(watch, scene):
        start = await watch.pixel(place_in(scene), key)
        return start, (start[0] + by[0], start[1] + by[1])

    return Move(ends, held=mark and (key, mark))


async def into_other_class(watch, scene):
    """The point stays a support vector on this way, so that every move changes the boundary."""
    X, y = scene.points.X, scene.points.y
    chosen = np.abs(X - X.mean(axis=0)).sum(axis=1).argmin()
    start, goal = [
        np.array(await watch.pixel(place)) for place in (X[chosen], X[y != y[chosen]].mean(axis=0))
    ]
    return start.tolist(), (start + 140 * (goal - start) / np.hypot(*(goal - start))).tolist()


async def where_c_matters(watch, scene):
    """Between the slider's first and last marks, the support vectors change."""
    marks = await watch.page.evaluate(MARKS_ON_SLIDER)
    end = min(max(marks), 0.98) if marks else 0.75
    start = max(min(*marks, end - 0.2), 0.02) if marks else 0.3
    return [await watch.on_slider("c", share) for share in (start, end)]


C = Move(where_c_matters, AIMS["c"])
POINT = Move(into_other_class, held=("plane", "points"))
HANDLE = from_place(lambda scene: Guess.of(scene).handles(scene)["turn"], by=(150, -90))
PROBE = from_place(lambda scene: scene["probe"])
W = from_place(lambda scene: Guess.of(scene).w, "weights", by=(90, 60))
BAR = from_place(lambda scene: (2, 0.3), "multipliers", (0, -70))
STAR = from_place(outlier.handle, by=(-300, 0), mark="outlier")


def turning(key):
    return from_place(lambda scene: (0, 0), key, mark=None)


# A title, an address, the move, and what the address needs besides when it is given n points.
DRAGS = [
    ("Playground: c", "/?example=blobs", C, ""),
    ("Playground: c, RBF", f"/?{RBF}", C, ""),
    ("Playground: c, cubic", "/?example=blobs&kernel=poly", C, ""),
    ("Playground: point", "/?example=blobs", POINT, ""),
    ("Playground: point, RBF", f"/?{RBF}", POINT, ""),
    ("Playground: γ", f"/?{RBF}", slider("γ", 0.1, 0.8), ""),
    ("Start: error", "/start?step=noise", slider("Measuring error", 0.1, 0.9), APART),
    ("Start: c", "/start?step=soft", C, ""),
    ("Margin: handle", "/margin?step=objective", HANDLE, ""),
    ("Margin: w", "/margin?step=weight-plane", W, APART),
    ("Margin: c, hulls", "/margin?step=hulls", C, ""),
    ("Game: handle", "/duality_game?step=adversary", HANDLE, APART),
    ("Game: multiplier", "/duality_game?step=optimizer", BAR, APART),
    ("Game: saddle", "/duality_game?step=saddle", turning("saddle"), APART),
    ("Game: c", "/duality_game?step=recap", C, ""),
    ("Support vectors: c", "/support_vectors?step=three-cases", C, ""),
    ("Solvers: scrub", "/solvers?step=pegasos", slider("step", 0.05, 0.95), ""),
    ("Solvers: scrub the race", "/solvers?step=race", slider("moment", 0.05, 0.95), ""),
    ("Solvers: c, the race", "/solvers?step=race", C, ""),
    ("Kernels: lift", "/kernels?step=lift", slider("Lift", 0.05, 0.95), "example=circles"),
    ("Kernels: turn", "/kernels?step=lift", turning("lift"), "example=circles"),
    ("Kernels: rotate", "/kernels?step=gram", slider("Rotate the points", 0.05, 0.9), RBF),
    ("Kernels: probe", "/kernels?step=rbf", PROBE, RBF),
    ("Kernels: c, four side by side", "/kernels?step=compare", C, "example=moons"),
    ("Choosing c: c", "/choosing_c?step=path", C, ""),
    ("Choosing c: threshold", "/choosing_c?step=roc", slider("Threshold on the score"), RBF),
    ("Outliers: outlier", "/outliers?step=far-and-right", STAR, ""),
    ("Outliers: c", "/outliers?step=recap", C, ""),
    ("Many classes: c", "/multiclass?step=one-vs-one", C, "example=three_species"),
    ("Many classes: c, two schemes", "/multiclass?step=compare", C, "example=three_species"),
    ("Rare classes: c", "/imbalance?step=balanced", C, "balance_classes=on"),
    ("Rare classes: c, precision and recall", "/imbalance?step=precision-recall", C, ""),
    ("Rare classes: c, probabilities", "/imbalance?step=probabilities", C, ""),
    ("Rare classes: weight", "/imbalance?step=weight", slider("Weight of the rare class"), ""),
    ("Regression: c", "/regression?step=kernels", C, RBF),
    ("Regression: c, the solver", "/regression?step=dual", C, RBF),
    ("Regression: ε", "/regression?step=tube", slider("ε", 0.1, 0.7), ""),
    ("Novelty: c", "/novelty?step=region", C, "example=moons"),
    ("Novelty: ν", "/novelty?step=nu", slider("ν", 0.1, 0.8), "example=moons"),
]


async def timed(watch, url, move):
    """Return a cell: the pictures a second and, in brackets, the rate of the mark that is held."""
    await watch.open(url)
    start, end = await move.ends(watch, from_document(await watch.page.evaluate(KEPT)))
    watched = (ANY_MARK, None)
    if move.held:
        key, meta = move.held
        marks = await watch.page.get_by_test_id(key).evaluate(TRACES_OF, meta)
        watched = (ALL_BUT_MARKS, None, marks)
    log = await watch.drag_log(start, end, watched, SECONDS)
    if not rate(log):
        return "–"
    return f"{rate(log):.0f}" + (f" ({rate(log, 'second'):.0f})" if move.held else "")


async def main(host, sizes, wanted):
    columns = [f"n = {n}" if n else "own example" for n in sizes]
    async with async_playwright() as playwright:
        watch = await Stopwatch.start(await launch(playwright))
        with host() as server:
            print(f"seed {SEED}; in brackets, the point or handle that is held\n")
            print(f"| pictures a second | {' | '.join(columns)} | aim |")
            print("|---" * (len(sizes) + 2) + "|")
            for title, address, move, setting in DRAGS:
                if not any(text.lower() in title.lower() for text in wanted):
                    continue
                queries = (f"&{setting}&n={n}&seed={SEED}" if n else "" for n in sizes)
                cells = [await timed(watch, server.url + address + q, move) for q in queries]
                aim = f"{move.aim} ({AIMS['held']})" if move.held else move.aim
                print(f"| {title} | {' | '.join(cells)} | {aim} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[0], metavar="n")
    parser.add_argument("--site", action="store_true", help="time the static site, not the app")
    parser.add_argument(
        "--only", nargs="+", default=[""], metavar="TEXT", help="the rows with this in their title"
    )
    given = parser.parse_args()
    asyncio.run(main(the_site if given.site else the_app, given.sizes, given.only))
