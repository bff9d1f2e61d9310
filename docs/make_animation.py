"""Records the README's animation of the c slider: python -m docs.make_animation"""

import io
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch
from tests.browser.driver import App
from tests.browser.server import Server

TARGET = Path(__file__).with_name("c-slider.gif")
# From the opening c to the left, far to the right, and back.
SHARES = np.interp(np.arange(44), [0, 10, 32, 44], [0.5, 0.3, 0.72, 0.5])

with sync_playwright() as playwright, Server() as server:
    page = launch(playwright).new_page(viewport={"width": 1200, "height": 700})
    app, shots = App(page, server.url).open(), [page.screenshot()]
    app.hold_slider("c", SHARES[0])
    for share in SHARES[1:]:
        app.slide_to("c", share)
        shots.append(page.screenshot())

frames = [Image.open(io.BytesIO(shot)).convert("RGB") for shot in shots]
palette = frames[0].quantize(128, Image.Quantize.MAXCOVERAGE)
first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
first.save(TARGET, save_all=True, append_images=rest, duration=130, loop=0, optimize=True)
print(f"{TARGET.name}: {TARGET.stat().st_size / 1e6:.2f} MB")
