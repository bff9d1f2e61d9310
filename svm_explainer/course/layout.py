"""The page of one step: its words on the left, and its picture on the right."""

from dataclasses import replace
from functools import cache

from svm_engine import KERNELS, Status

from ..figures.plane import obstacle, plane
from ..live import (
    Action,
    Condition,
    Element,
    Sendable,
    choose,
    edit,
    el,
    latch,
    markup,
    remember,
    text,
    variable,
)
from ..page import State
from ..scene import Scene
from ..scene.workspace import EXAMPLE, MINE
from ..ui import toolbar
from ..ui.controls import button, control
from ..ui.keys import slider_keys
from ..ui.narration import GUESS, no_boundary, no_points, remedy_button, way_out, why_uncertified
from ..writing.markdown import to_html
from .navigation import back_and_next, exercises_link, neighbours, progress_name, step_dots
from .step import Picture, Step
from .text import StepText, outline

CREDIT = (
    "After Daniel Hsu, *SVM optimization problem and its dual*, and David S. Rosenberg, "
    "*SVM: Main Takeaways from Duality*."
)
BEYOND_THE_NOTES = "Further"  # the part of the course that neither of them covers
ASSUMPTIONS = {
    ("margin", "hard"): "a hard margin",
    ("margin", "soft"): "a soft margin",
    ("bias", True): "a bias",
    ("bias", False): "no bias",
} | {("kernel", name): f"the {kind.title} kernel" for name, kind in KERNELS.items()}
UNBALANCED = f"Your setting “{toolbar.BALANCE}” is left out in this step."
ALGEBRA = variable("algebra")  # the step whose algebra is open


@cache
def _words(page: str, step: str) -> StepText:
    return next(words for words in outline()[page].steps if words.name == step)


def _picture(state: State, step: Step) -> Picture:
    """Return the step's picture, or the reason why these points give none."""
    if reason := no_boundary(state) if step.needs_boundary else no_points(state):
        traces = obstacle(state.solution) if state.solution.problem.X.shape[1] == 2 else []
        caveat = "This step cannot be shown on these points."
        return Picture(plane(state.scene, None, traces), reason, caveat=caveat)
    picture = step.view(state)
    return replace(picture, numbers={}) if state.scene.hides_answer else picture


def _slots(picture: Picture) -> dict[str, Sendable]:
    return {name: text("{value}", value=value) for name, value in picture.numbers.items()}


def _caveat(state: State, step: Step, picture: Picture) -> Element:
    """Say so if the text does not hold for what is shown, and offer the way back."""
    unmet = {name: value for name, value in step.assumes.items() if state.scene[name] != value}
    words, mend = picture.caveat, None if "margin" in step.requires else way_out(state)
    if state.solution.status == Status.IMPRECISE:
        words, mend = why_uncertified(state), remedy_button(state)
    elif unmet:
        wanted = " and ".join(ASSUMPTIONS[item] for item in unmet.items())
        words = f"The text describes an SVM with {wanted}, which this one is not."
        mend = button("Switch to that", on=edit("set", **unmet), kind="chip")
    return el("span.caveat", words, " ", mend, hidden=words == "", data_testid="caveat")


def _balance_note(state: State, step: Step) -> Element | None:
    """Say so if the user's points look different here, because the step does not balance them."""
    scene, workspace = state.scene, state.workspace
    allowed = state.page.can_balance and step.requires.get("balance_classes", True)
    irrelevant = workspace.source == EXAMPLE or scene.hard or state.page.ignores_classes(scene)
    if allowed or irrelevant or not workspace.origin.balance_classes:
        return None
    return el("span.hint", " ", UNBALANCED)


def _caption(state: State, step: Step, picture: Picture) -> Element:
    caption = GUESS if state.scene.hides_answer else picture.caption
    remarks = _caveat(state, step, picture), _balance_note(state, step)
    sentence = el("p.sentence", el("span", caption), " ", *remarks)
    return el("div.commentary", sentence, role="status")


def _replies(scene: Scene, words: StepText) -> Element:
    buttons = (
        button(
            markup("span", to_html(reply.text, explain_terms=False)),
            on=edit("set", reply=index),
            pressed=scene["reply"] == index,
            kind="option",
        )
        for index, reply in enumerate(words.replies)
    )
    return el("div.replies", *buttons, role="group", aria_label="Answers")


def _response(state: State, words: StepText, picture: Picture, key: str) -> Element:
    """What the page says once the task is done, or the closing question is answered."""
    done: Condition = picture.done
    said, right, shown = f"**Done.** {words.done}", True, variable(key) == 1
    if words.replies:
        reply = dict(enumerate(words.replies)).get(state.scene["reply"])
        done = right = bool(reply and reply.right)
        said = f"**{'Right' if right else 'Not quite'}.** {reply.response}" if reply else ""
        shown = reply is not None
    return el(
        "div.response",
        latch(key, done),
        latch(progress_name(state.page.name, words.name), done, lasting=True),
        markup(
            "div.prose",
            to_html(said),
            _slots(picture),
            hidden=choose(shown, 0, 1),
            data_right=int(right),
            data_testid="done" if right else "mistaken",
        ),
        role="status",
    )


def _text_column(state: State, words: StepText, picture: Picture) -> Element:
    scene, key = state.scene, f"{state.page.name} {words.name} {state.workspace.source}"
    algebra_open = ALGEBRA == key  # noqa: SIM300
    task = el(
        "div.task",
        markup("div.prose", to_html(f"**Try it.** {words.task}"), _slots(picture)),
        _replies(scene, words) if words.replies else None,
    )
    credit = "" if outline()[state.page.name].part == BEYOND_THE_NOTES else CREDIT
    algebra = markup(
        "div.prose.algebra",
        to_html(f"{words.algebra}\n\n{credit}"),
        _slots(picture),
        hidden=choose(algebra_open, 0, 1),
        data_testid="algebra",
    )
    switch = button(
        choose(algebra_open, "Back to the explanation", "Show the algebra"),
        on=remember("algebra", choose(algebra_open, -1, key)),
        kind="plain",
        aria_expanded=choose(algebra_open, "true", "false"),
    )
    reading = el(
        "div.reading",
        markup("div.prose", to_html(words.body), _slots(picture), hidden=algebra_open),
        algebra if words.algebra else None,
        tabindex=0,
        data_key=f"reading {key}",
    )
    more = el(
        "div.more",
        switch if words.algebra else None,
        exercises_link(state) if words.replies else None,
    )
    lesson = el("section.lesson", el("h1", words.title), reading, more, task, data_testid="lesson")
    return el(
        "div.text",
        step_dots(state),
        lesson,
        _response(state, words, picture, key),
        back_and_next(state),
    )


def _slide_heading(state: State, words: StepText, picture: Picture) -> Element:
    """Present mode: the question, one formula, and the conclusion once it is revealed."""
    revealed = state.scene["reveal"]
    if words.replies:
        middle = [markup("div.prose", to_html(words.task, False)), _replies(state.scene, words)]
    else:
        middle = [markup("div.prose", to_html(words.main_formula), _slots(picture))]
    conclusion = markup(
        "div.prose.conclusion", to_html(words.conclusion, False), data_testid="conclusion"
    )
    reveal = button("Reveal", on=edit("reveal"), kind="primary", title="R")
    return el(
        "div.text",
        el(
            "section.lesson",
            el("h1", words.title),
            *middle,
            conclusion if revealed else el("div.conclusion", reveal),
            data_testid="lesson",
        ),
        back_and_next(state),
    )


def _bar(state: State, untouched: bool) -> Element:
    scene, source = state.scene, state.workspace.source
    again = button("Start again", on=edit("show", source=source), kind="plain", hidden=untouched)
    sources = toolbar.source_picker(state, {EXAMPLE: "Lesson’s example", MINE: "My points"})
    ending = el(
        "div.ending",
        toolbar.reveal_button(scene),
        toolbar.tools_button(scene, "Edit points"),
        toolbar.menu(scene, brief=True),
    )
    return el("div.bar", sources, again, ending)


def _work(state: State, step: Step, picture: Picture, bar: Element | None) -> Element:
    charts = control(state.scene, "charts", *picture.charts, kind="charts")
    figures = el(
        "div.figures",
        el("div.figure", picture.figure),
        charts if picture.charts else None,
        data_beside=int(picture.beside),
    )
    controls = el("div.controls", *picture.controls)
    return el("div.work", bar, figures, controls, _caption(state, step, picture))


def step_view(state: State, step: Step, untouched: bool) -> Element:
    scene, words = state.scene, _words(state.page.name, step.name)
    picture = _picture(state, step)
    column = (_slide_heading if scene.present else _text_column)(state, words, picture)
    return el(
        "main.stage.step",
        None if "steps" in scene.hide else column,
        _work(state, step, picture, _bar(state, untouched)),
        data_step=step.name,
        data_source=state.workspace.source,
    )


def exported_view(state: State, step: Step) -> Element:
    """The step without its task and its navigation, which would need Python."""
    words, picture = _words(state.page.name, step.name), _picture(state, step)
    source = words.main_formula if state.scene.present else words.body
    reading = el("div.reading", markup("div.prose", to_html(source), _slots(picture)))
    column = el("div.text", el("section.lesson", el("h1", words.title), reading))
    return el("main.stage.step", column, _work(state, step, picture, None))


def step_keys(state: State, step: Step) -> dict[str, Action]:
    before, after = neighbours(state)
    keys = slider_keys(step.main_slider)
    keys |= {"PageUp": before.action} if before else {}
    keys |= {"PageDown": after.action} if after else {}
    if state.scene.present or "reveal" in step.options:
        # A clicker's third button sends B or a full stop.
        keys |= dict.fromkeys(("r", "b", "."), edit("reveal"))
    return keys
