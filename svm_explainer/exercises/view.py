"""An exercise on the screen: its words on the left, and its picture on the right."""

from ..course.navigation import page_link
from ..figures.plane import plane
from ..live import Element, edit, el
from ..page import HOME, State
from ..scene import Scene, SceneError
from ..scene.examples import EXAMPLES
from ..ui.controls import button, control, row
from ..ui.layout import blank
from . import answering, form, printing
from .exercise import MAX_WORKED_POINTS, Kind
from .inputs import side_by_side
from .marking import check
from .picture import answer_figure, solved_figure
from .rational import NoExactSolutionError

WORKED_EXAMPLES = ("three_points", "four_points", "fourteen_points")
OWN_SCENE = (
    f"This page works out any small scene in fractions: up to {MAX_WORKED_POINTS} points "
    "on the grid, with the linear kernel. Draw one with Snap switched on, and then come back."
)


def _ways_on(scene: Scene) -> Element:
    """Offer scenes that do work. They open as a link's do, beside the user's own points."""
    examples = (
        button(EXAMPLES[name].title, on=edit("open_example", name=name)) for name in WORKED_EXAMPLES
    )
    back = button("Back to the numbered problems", on=edit("pose", name="kind", value=Kind.SOLVE))
    invitation = el("p", "Or work out one of these. Your own points stay as they are.")
    return control(scene, "example", invitation, row(*examples), row(back), kind="stack")


def _too_hard(state: State, cause: str) -> list[Element]:
    playground = page_link(state.address, HOME, "Draw a scene on the Playground")
    words = (el("p", cause, role="status"), el("p", OWN_SCENE), el("p", playground))
    title = el("h1", form.TITLES[answering.OWN])
    return [el("section.question.prose", title, *words, _ways_on(state.scene))]


def _content(state: State) -> tuple[list[Element], Element]:
    """Return the words and the picture."""
    scene = state.scene
    if scene["printing"] and answering.is_seeded(scene):
        return [printing.choices(scene)], printing.class_list(scene)
    if answering.needs_name(scene):
        return [form.welcome(scene)], blank("Your points will appear here.")
    try:
        exercise = answering.exercise_of(scene)
    except NoExactSolutionError as error:
        return _too_hard(state, str(error)), plane(scene, None, stroke=None, keyboard=None)
    answer, working = answering.answer_of(scene), answering.shows_working(scene)
    verdict = check(exercise, answer, scene.gives_answers) if scene["checked"] else None
    words = [form.question(scene, exercise), form.reply(scene, exercise, verdict)]
    if working:
        words.append(form.working(exercise))
    if related := form.related(scene):
        words.append(related)
    return words, answer_figure(scene, exercise, answer, verdict.points if verdict else (), working)


def view(state: State) -> Element:
    return el("main.stage.exercise", form.bar(state), side_by_side(*_content(state)))


def exported_view(state: State) -> Element:
    """The question with its worked solution, and nothing of the student's."""
    answering.refuse_if_withheld(state.workspace.scene)
    try:
        exercise = answering.exercise_of(state.scene)
    except NoExactSolutionError as error:
        raise SceneError(str(error)) from error
    scene = state.scene.set(personal=False)
    picture = solved_figure(scene, exercise)
    words = [form.question(scene, exercise), form.working(exercise)]
    return el("main.stage.exercise", side_by_side(words, picture))
