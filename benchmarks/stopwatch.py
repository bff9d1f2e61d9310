"""Times gestures in Chromium from outside: from the input event to the frame that shows it.

A picture is a frame in which a watched element has changed. It counts as shown once the browser
has laid it out and painted it. Nothing here relies on the app's own reports.
"""

import asyncio
import statistics
import time

from tests.browser.driver import SETTLED, TO_PIXEL

MOUSE_RATE = 90  # reports a second: more than one a frame, without the harness taking a core
WATCH = """([selector, attribute, second]) => {
  window.observer?.disconnect();
  const log = (window.log = { inputs: [], pictures: [], second: [] });
  if (!window.listening) {
    for (const type of ["pointermove", "pointerup", "keydown"]) {
      addEventListener(type, (event) => window.log.inputs.push([type, event.timeStamp]), true);
    }
  }
  window.listening = true;
  const watched = [{ selector, pictures: log.pictures }];
  if (second) watched.push({ selector: second, pictures: log.second });
  const painted = new MessageChannel();
  const afterPaint = () => {
    for (const part of watched) {
      if (part.painting) part.pictures.push([part.painting, performance.now()]);
      part.painting = null;
    }
  };
  painted.port1.onmessage = afterPaint;
  window.observer = new MutationObserver((changes) => {
    for (const part of watched) {
      const real = ({ type, target, attributeName, oldValue }) =>
        (type !== "attributes" || target.getAttribute(attributeName) !== oldValue) &&
        (target.closest ? target : target.parentElement)?.closest(part.selector);
      if (changes.some(real)) part.changedAt = performance.now();
    }
  });
  const all = { childList: true, characterData: true, attributes: true };
  const what = attribute ? { attributeFilter: [attribute] } : all;
  window.observer.observe(document.body, { subtree: true, attributeOldValue: true, ...what });
  (function frame() {
    if (window.log !== log) return;
    afterPaint(); // after an input, Chromium may start further frames before it delivers messages
    requestAnimationFrame(frame);
    // This runs after every animation callback of the frame, and the message after its paint.
    new ResizeObserver((_, once) => {
      once.disconnect();
      for (const part of watched) {
        part.painting ??= part.changedAt; // the first frame gets here twice
        part.changedAt = null;
      }
      if (watched.some((part) => part.painting)) painted.port2.postMessage(null);
    }).observe(document.body);
  })();
}"""
BOUNDARY = ('[data-testid="plane"] .js-line', "d")


def rate(log, part="pictures"):
    """Return the pictures a second while the pointer moved."""
    (_, first), (_, last) = log["inputs"][0], log["inputs"][-1]
    return 1000 * sum(first <= shown <= last for _, shown in log[part]) / (last - first)


def delays(log):
    """Return the milliseconds from a move to its picture, for each picture.

    This is fair only where the picture is drawn from the latest move, as on a slider with its path.
    """
    moves = [at for _, at in log["inputs"]]
    return [
        shown - max(at for at in moves if at <= changed)
        for changed, shown in log["pictures"]
        if moves[0] <= changed
    ]


class Stopwatch:
    def __init__(self, page, mouse):
        self.page, self.mouse = page, mouse

    @classmethod
    async def start(cls, browser):
        context = await browser.new_context(viewport={"width": 1366, "height": 768})
        page = await context.new_page()
        return cls(page, await context.new_cdp_session(page))

    async def open(self, url):
        await self.page.goto(url)
        await self.settle()

    async def settled(self):
        await self.page.wait_for_function(SETTLED, timeout=100_000)

    async def settle(self):
        await self.settled()
        await asyncio.sleep(0.15)

    async def pixel(self, place, key="plane"):
        return await self.page.get_by_test_id(key).evaluate(TO_PIXEL, list(map(float, place)))

    async def on_slider(self, label, share):
        box = await self.page.get_by_role("slider", name=label, exact=True).bounding_box()
        return box["x"] + share * box["width"], box["y"] + box["height"] / 2

    async def drag(self, start, end, watch=BOUNDARY, seconds=2.5):
        """Return pictures a second, and the median milliseconds from a move to its picture."""
        log = await self.drag_log(start, end, watch, seconds)
        return rate(log), statistics.median(delays(log) or [0])

    async def drag_log(self, start, end, watch, seconds):
        """Drag, and return when each input came and when each picture was made and shown."""
        await self.page.mouse.move(*start)
        await self.page.mouse.down()
        await asyncio.sleep(0.1)
        await self.page.evaluate(WATCH, watch)
        sent, began = [], time.perf_counter()
        while (share := (time.perf_counter() - began) / seconds) < 1:
            x, y = (a + share * (b - a) for a, b in zip(start, end, strict=True))
            event = {"type": "mouseMoved", "x": x, "y": y, "button": "left", "buttons": 1}
            sent.append(asyncio.create_task(self.mouse.send("Input.dispatchMouseEvent", event)))
            await asyncio.sleep(1 / MOUSE_RATE)
        await asyncio.gather(*sent)
        log = await self.page.evaluate("window.log")
        await self.page.mouse.move(*end)
        await self.page.mouse.up()
        await self.settle()
        return log

    async def answer(self, gesture, watch=BOUNDARY):
        """Return the milliseconds from the gesture's last input to the first picture after it."""
        await self.page.evaluate(WATCH, watch)
        await gesture()
        found = """() => {
          const input = log.inputs.at(-1)[1];
          return log.pictures.find(([changed]) => changed >= input)?.[1] - input || 0;
        }"""
        handle = await self.page.wait_for_function(found, polling=50, timeout=60_000)
        return await handle.json_value()

    async def pictures(self, gesture, watch):
        """Return the milliseconds to each picture that the gesture brings, slow work included."""
        await self.page.evaluate(WATCH, watch)
        await gesture()
        await asyncio.sleep(0.2)  # so that asking does not compete with the answer
        await self.settle()
        log = await self.page.evaluate("window.log")
        _, began = log["inputs"][-1]
        return [shown - began for changed, shown in log["pictures"] if changed >= began]
