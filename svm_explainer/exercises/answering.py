"""Which exercise is posed, and the student's answer so far."""

from typing import Any

from ..page import memo
from ..scene import Choice, Field, Flag, Integer, Numbers, Scene, SceneError, Text, Words
from ..scene.edits import Edit, named_edits
from .catalogue import LAST_PROBLEM, Exercise, make_exercise
from .exercise import MAX_WORKED_POINTS, Kind, from_scene
from .names import LONGEST_STUDENT_NAME, clean_name, is_blank, name_key
from .picture import with_exercise
from .responses import FIELDS, LONGEST_ENTRY, Answer, read_answer, respond, spelled, typed
from .roster import MOST_NAMES

OWN = "own"  # the scene's own points, instead of a seeded problem
ANSWER: dict[str, Field] = {
    "picked": Numbers(),
    "through": Numbers(None, 4),  # the ends of the line in older links; now they are typed too
    "typed": Text("", (LONGEST_ENTRY + 1) * FIELDS),
    "option": Integer(None, 0, 9),
    "checked": Flag(),
    "working": Flag(),
}
# What the teacher prints. The list of names stays on this page, and goes into no link or file.
PRINTING: dict[str, Field] = {
    "printing": Flag(),
    "printed": Words(tuple(map(str, Kind))),
    "roster": Text("", 2 * MOST_NAMES * LONGEST_STUDENT_NAME),
}
OPTIONS: dict[str, Field] = (
    ANSWER
    | PRINTING
    | {
        "kind": Choice((*(kind.value for kind in Kind), OWN)),
        "problem": Integer(1, 0, LAST_PROBLEM),
        "personal": Flag(),
        "student": Text("", LONGEST_STUDENT_NAME),
        "received": Flag(),  # whether it is on the points of a link or file, rather than the user's
    }
)


def is_seeded(scene: Scene) -> bool:
    return bool(scene["kind"] != OWN)


def needs_name(scene: Scene) -> bool:
    return is_seeded(scene) and scene["personal"] and is_blank(scene["student"])


def exercise_of(scene: Scene) -> Exercise:
    if scene["kind"] == OWN:
        return memo(from_scene, scene.problem)
    name = scene["student"] if scene["personal"] else None
    return make_exercise(scene["kind"], scene["problem"], name)


def posed(scene: Scene) -> Scene:
    """Return the scene with the exercise in place of the user's points."""
    if needs_name(scene):
        return with_exercise(scene, make_exercise(scene["kind"], scene["problem"]))
    if is_seeded(scene):
        return with_exercise(scene, exercise_of(scene))
    return scene.set(answer="shown")


def refuse_if_withheld(scene: Scene) -> None:
    if not scene.gives_answers:
        raise SceneError("The link that you opened hides the answer, and this file would show it.")


def shows_working(scene: Scene) -> bool:
    return bool(scene["working"]) and scene.gives_answers


def answer_of(scene: Scene) -> Answer:
    """Gather the answer from the page's options, which is how links and files hold it."""
    entries = typed({"typed": [entry[:LONGEST_ENTRY] for entry in scene["typed"].split(";")]})
    if scene["kind"] == Kind.SEPARATOR:
        for k, value in enumerate(scene["through"] or ()):
            entries[k] = entries[k] or spelled(value)
    picked = [index for index in range(MAX_WORKED_POINTS) if index in (scene["picked"] or ())]
    return read_answer({"picked": picked, "typed": entries, "option": scene["option"]})


def unanswered(scene: Scene) -> Scene:
    return scene.reset(ANSWER)


def without_printing(scene: Scene) -> Scene:
    return scene.reset(PRINTING)


def pose(scene: Scene, name: str, value: Any) -> Scene:
    """Change the problem, and clear the answer."""
    if name == "student":
        value = clean_name(value)
        if name_key(value) == name_key(scene["student"]):  # the same problem, so keep the work
            return scene.set(student=value)
    if name == "kind":
        scene = scene.set(printing=False)
    return unanswered(scene).set(**{name: value})


def answer(scene: Scene, **change: Any) -> Scene:
    before = answer_of(scene)
    after = respond(exercise_of(scene), before, **change)
    if after == before:
        return scene
    entries = ";".join(after.get("typed", ()))
    picked, option = after.get("picked"), after.get("option")
    return scene.set(picked=picked, typed=entries, option=option, through=None, checked=False)


EDITS: dict[str, Edit] = named_edits(pose, answer)
