"""Who is at the computer, their work on the set, and the edits that change it."""

from contextlib import suppress
from typing import Any

from ..exercises import clean_name, name_key, respond
from ..page import Download, State
from ..scene import Field, Flag, Integer, Scene, SceneError, Stroke, Text
from ..scene.edits import named_edits
from .hand_in import HandIn
from .pages import set_of
from .problem_set import ProblemSet
from .progress import Progress, Work, read_progress, with_work, without, write_progress

# What is open on the screen. It closes at every other edit.
OPENED: dict[str, Field] = {"_checked": Flag(), "_solution": Flag(), "_removing": Flag()}
PRIVATE_OPTIONS: dict[str, Field] = OPENED | {
    "_student": Text(),
    "_progress": Text("", 1_000_000),
    "_revision": Integer(0, 0),  # of the progress; see live/js/memory.js
}


def _set_in_hand(scene: Scene) -> ProblemSet:
    if homework := set_of(scene):
        return homework
    raise SceneError("Open the link that your teacher gave you first.")


def progress_of(scene: Scene) -> Progress:
    return read_progress(scene["_progress"], len(_set_in_hand(scene).kinds))


def work_of(scene: Scene) -> Work | None:
    return progress_of(scene).get(name_key(scene["_student"]))


def _work_in_hand(scene: Scene) -> Work:
    if work := work_of(scene):
        return work
    raise SceneError("Give your name first.")


def _closed(scene: Scene) -> Scene:
    return scene.reset(OPENED).set(panel="none")


def _keeping(scene: Scene, progress: Progress) -> Scene:
    return scene.set(_progress=write_progress(progress), _revision=scene["_revision"] + 1)


def _saving(scene: Scene, work: Work) -> Scene:
    return _keeping(_closed(scene), with_work(progress_of(scene), work))


def start(scene: Scene, value: str) -> Scene:
    """Go on with this student's work, or begin it."""
    name = clean_name(value)
    blank = Work(name, tuple({} for _ in _set_in_hand(scene).kinds))
    earlier = progress_of(scene).get(name_key(name), blank)
    return _saving(scene.set(_student=name), Work(name, earlier.answers, earlier.position))


def ask_for_name(scene: Scene) -> Scene:
    """The box sends its own entry as it is left. If there was none, say what is missing."""
    return scene if work_of(scene) else start(scene, "")


def leave(scene: Scene) -> Scene:
    return _closed(scene).set(_student="")


def remove_work(scene: Scene) -> Scene:
    return leave(_keeping(scene, without(progress_of(scene), scene["_student"])))


def turn(scene: Scene, to: int) -> Scene:
    return _saving(scene, _work_in_hand(scene).turned_to(to))


def answer(scene: Scene, **change: Any) -> Scene:
    work = _work_in_hand(scene)
    if work.is_handing_in:
        return scene
    exercise = _set_in_hand(scene).exercise(work.position, work.student)
    changed = work.with_answer(respond(exercise, work.answers[work.position], **change))
    return _saving(scene, changed).set(_solution=scene["_solution"])


def _replayed(scene: Scene, operation: str, **arguments: Any) -> Scene:
    if "stroke" in arguments:
        arguments["stroke"] = Stroke.from_json(**arguments["stroke"])
    replay = named_edits(answer, turn).get(operation)
    return replay(scene, **arguments) if replay else scene


def recall(scene: Scene, value: str, revision: int, unanswered: list[dict[str, Any]]) -> Scene:
    """Take what the browser has kept, with any edits on which a tab was closed."""
    scene = _closed(scene).set(_progress=value, _revision=revision)
    if not (unanswered and (progress := progress_of(scene))):
        return scene
    theirs = scene.set(_student=[*progress.values()][-1].student)
    for edit in unanswered:
        with suppress(SceneError):  # it would have been refused then, too
            theirs = _replayed(theirs, **edit)
    return theirs.set(_student=scene["_student"])


def hand_in_of(scene: Scene) -> HandIn:
    work = _work_in_hand(scene)
    return HandIn(_set_in_hand(scene), work.student, work.answers)


def hand_in_file(state: State) -> Download:
    return hand_in_of(state.scene).file


EDITS = named_edits(start, ask_for_name, leave, remove_work, turn, answer, recall)
