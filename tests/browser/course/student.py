"""Works through a step as a student does: by its words, with the pointer, and by looking."""

import time

import numpy as np
import pytest
from playwright.sync_api import expect

from svm_explainer.course.text import outline
from tests.browser.course.drawing import READ, Drawing, numbers
from tests.browser.driver import App

PATIENCE = 30  # seconds
THUMB = 8  # pixels at each end of a slider that its thumb's middle cannot reach
TESTED = set()  # each (lesson, step) that has a test


class Student(App):
    def open_step(self, lesson, name):
        """Go to a step by its dot, which spares loading the page again."""
        words = next(step for step in outline()[lesson].steps if step.name == name)
        if not self.page.locator(f".svm[data-page={lesson}]").count() or self.step == name:
            return self.open(f"/{lesson}?step={name}")
        self.page.locator(".dots").get_by_title(words.title, exact=True).click()
        return self.arrive(lesson, name)

    def arrive(self, lesson, name):
        self.page.locator(f".svm[data-page={lesson}] [data-step={name}]").wait_for()
        return self.settle()

    @property
    def step(self):
        return self.page.locator("[data-step]").get_attribute("data-step")

    def until(self, look):
        """Look at every frame until the answer is true, and return that."""
        deadline = time.monotonic() + PATIENCE
        while not (seen := look()):
            assert time.monotonic() < deadline, f"It never happened. The caption: {self.caption}"
            self.frames(1)
        return seen

    def see(self, key="plane"):
        return Drawing(self.plot(key).evaluate(READ))

    def see_all(self):
        figures = self.page.locator(".plot > [data-testid]:visible")
        return [Drawing(read) for read in figures.evaluate_all(f"all => all.map({READ})")]

    @property
    def caption(self):
        return self.page.locator(".commentary .sentence > span").first.inner_text()

    @property
    def said(self):
        """The numbers in the caption."""
        return numbers(self.caption)

    @property
    def caveat(self):
        caveat = self.page.get_by_test_id("caveat")
        return caveat.inner_text() if caveat.is_visible() else ""

    @property
    def done(self):
        return self.page.get_by_test_id("done").is_visible()

    def slot(self, name):
        """Return a live number of the step's text."""
        (value,) = numbers(self.page.locator(f".text [data-slot={name}]").first.text_content())
        return value

    def multipliers(self):
        """Return the numbers beside the bars, which a chart of few points has."""
        beside = self.see("multipliers").all("text")[-1]
        return np.array(numbers(" ".join(beside.texts)))

    def table(self):
        """Return the numbers in each row of the chart's table."""
        rows = self.page.locator(".charts tr:has(td)").all_inner_texts()
        return [found for row in rows if (found := numbers(row))]

    def dial(self, label):
        return self.page.get_by_role("slider", name=label, exact=True)

    @property
    def c(self):
        """Where the thumb of the slider for c stands."""
        return 10 ** float(self.dial("c").input_value())

    def share_of(self, label, position):
        return self.dial(label).evaluate("(e, at) => (at - e.min) / (e.max - e.min)", position)

    def _grip(self, label):
        """Press a slider's thumb. Return its share of the way, and a function that moves it."""
        dial = self.dial(label)
        box = dial.bounding_box()
        start = self.share_of(label, float(dial.input_value()))

        def move(share):
            x = box["x"] + THUMB + share * (box["width"] - 2 * THUMB)
            self.page.mouse.move(x, box["y"] + box["height"] / 2)

        move(start)
        self.page.mouse.down()
        return start, move

    def slide(self, label, share):
        """Drag a slider's thumb to this share of its length."""
        start, move = self._grip(label)
        for between in np.linspace(start, share, 4)[1:]:
            move(between)
        return self.release()

    def slide_until(self, label, end, look, stride=0.02):
        """Drag a slider that answers at once towards an `end`, and let go when `look` is true."""
        start, move = self._grip(label)
        for share in np.linspace(start, end, 2 + int(abs(end - start) / stride))[1:]:
            move(share)
            self.frames(2)
            if look():
                return self.release()
        self.release()
        raise AssertionError(f"It never happened along the slider. The caption: {self.caption}")

    def play(self):
        self.page.get_by_role("button", name="Play the").click()
        self.page.get_by_role("button", name="Pause the").wait_for()
        self.page.get_by_role("button", name="Play the").wait_for()
        return self.settle()

    def handle(self, name):
        """Return the place of the diamond beside which this word stands."""
        labels = next(trace for trace in self.see().all("text") if name in trace.texts)
        return self.see().in_units(labels.spots)[labels.texts.index(name)]

    def answer(self, right):
        """Try each wrong answer to a closing question, and then the one with these words."""
        replies = self.page.get_by_role("group", name="Answers").get_by_role("button")
        for wrong in replies.filter(has_not_text=right).all():
            wrong.click()
            expect(wrong).to_have_attribute("aria-pressed", "true")
            expect(self.page.get_by_test_id("mistaken")).to_contain_text("Not quite")
            assert not self.done
        replies.filter(has_text=right).click()
        expect(self.page.get_by_test_id("done")).to_contain_text("Right")
        return self.settle()

    def share(self):
        link = self.press("Share").page.get_by_label("Link", exact=True).input_value()
        self.press("Close")
        return link

    def differences(self, other, caption=True):
        """Say how another student's view differs from this one."""
        parts = ["[data-testid=lesson]", ".charts", ".controls", *[".commentary"] * caption]
        mine, theirs = (
            student.page.locator(", ".join(parts)).all_inner_texts() for student in (self, other)
        )
        # A figure's own words are compared with its traces, where their order does not matter.
        mine, theirs = (sorted("\n".join(texts).splitlines()) for texts in (mine, theirs))
        found = [f"the words {set(mine) ^ set(theirs)}"] if set(mine) != set(theirs) else []
        figures = self.see_all(), other.see_all()
        if [drawing.key for drawing in figures[0]] != [drawing.key for drawing in figures[1]]:
            return [*found, "the figures"]
        return found + [part for a, b in zip(*figures, strict=True) for part in a.differences(b)]

    def check_link(self, friend, caption=True):
        """The link in the Share panel opens this very view for someone else."""
        link = self.share()
        friend.open(link.removeprefix(friend.url))
        deadline = time.monotonic() + PATIENCE / 3  # a payoff may still be running away
        while (found := self.differences(friend, caption)) and time.monotonic() < deadline:
            friend.frames()
        assert found == [], link


def task(lesson, step, narrates=False):
    """Make a step's test of the function that does its task and checks its claims.

    Around that, the step opens undone and without a caveat, ends as done, and its link holds.
    A caption that `narrates` the latest gesture is not expected at the other end of a link.
    """
    TESTED.add((lesson, step))

    def decorate(do):
        def test(student, friend):
            student.open_step(lesson, step)
            assert (student.done, student.caveat) == (False, "")
            do(student)
            assert (student.done, student.caveat) == (True, "")
            student.check_link(friend, caption=not narrates)

        is_sample = step == outline()[lesson].steps[1].name  # one task of each lesson
        return pytest.mark.site_too(test) if is_sample else test

    return decorate
