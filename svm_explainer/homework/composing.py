"""The page on which a teacher composes a set, and gets its link."""

from ..exercises import TOPICS
from ..live import Element, edit, el, renumbering
from ..page import State
from ..scene import Integer, Scene, SceneError
from ..scene.edits import named_edits
from ..ui.controls import button, choice
from ..ui.sharing import link_to_copy
from .pages import (
    COMPOSING,
    MARKING,
    SET_OPTIONS,
    WORKING,
    SetPage,
    caution,
    columns,
    link_to,
    paper,
    set_of,
)
from .problem_set import (
    GRADED,
    LONGEST_TITLE,
    MOST_PROBLEMS,
    PRACTICE,
    UNTITLED,
    clean_title,
    kind_titles,
)

INTRODUCTION = (
    "Choose some problems, and give your class one link. Each student gets their own numbers, "
    "and hands in one code or file through your course’s system."
)
MODE_HINTS = {
    GRADED: "Check says only whether an answer is complete. There are no worked solutions.",
    PRACTICE: "Check says whether an answer is right, and students can open a worked solution.",
}
FINAL = (
    "The link is the whole set, so keep it. Any change here, even to the title, makes another "
    "set with other numbers."
)


def _kinds(scene: Scene) -> list[str]:
    homework = set_of(scene)
    return list(homework.kinds) if homework else []


def _with_kinds(scene: Scene, kinds: list[str]) -> Scene:
    changed = scene.set(problems=",".join(kinds))
    set_of(changed)  # which refuses too many, and unknown ones
    return changed


def _position(kinds: list[str], position: int) -> int:
    if not kinds:
        raise SceneError("This set has no problems yet.")
    return Integer(0, 0, len(kinds) - 1).parse("The problem", position)


def name_set(scene: Scene, value: str) -> Scene:
    return scene.set(title=clean_title(value))


def add_problem(scene: Scene, kind: str) -> Scene:
    return _with_kinds(scene, [*_kinds(scene), kind])


def remove_problem(scene: Scene, position: int) -> Scene:
    kinds = _kinds(scene)
    del kinds[_position(kinds, position)]
    return _with_kinds(scene, kinds)


def move_problem(scene: Scene, position: int, to: int) -> Scene:
    kinds = _kinds(scene)
    target = _position(kinds, to)
    kinds.insert(target, kinds.pop(_position(kinds, position)))
    return _with_kinds(scene, kinds)


def _chosen(kinds: list[str]) -> Element:
    def tool(sign: str, label: str, operation: str, usable: bool = True, **which: int) -> Element:
        action = renumbering(edit(operation, **which))
        return button(sign, on=action, kind="icon.quiet", aria_label=label, disabled=not usable)

    def entry(k: int, kind: str) -> Element:
        name, is_last = f"problem {k + 1}", k + 1 == len(kinds)
        return el(
            "li",
            el("span.number", str(k + 1)),
            el("span.what", kind_titles()[kind]),
            tool("↑", f"Move {name} up", "move_problem", k > 0, position=k, to=k - 1),
            tool("↓", f"Move {name} down", "move_problem", not is_last, position=k, to=k + 1),
            tool("×", f"Remove {name}", "remove_problem", position=k),
        )

    return el("ol.problems", *(entry(k, kind) for k, kind in enumerate(kinds)))


def _form(scene: Scene) -> list[Element]:
    title = el(
        "input.link",
        value=scene["title"],
        placeholder=UNTITLED,
        maxlength=LONGEST_TITLE,
        autocomplete="off",
        aria_label="Title",
        on={"change": edit("name_set")},
    )
    is_full = len(_kinds(scene)) == MOST_PROBLEMS

    def offer(kind: str, name: str) -> Element:
        adding, label = edit("add_problem", kind=kind), f"Add: {name}"
        return button(f"+ {name}", on=adding, kind="chip", aria_label=label, disabled=is_full)

    topics = (
        el(
            "div.chips",
            el("span.topic", topic),
            *(offer(str(kind), name) for kind, name in titles.items()),
            role="group",
            aria_label=topic,
        )
        for topic, titles in TOPICS.items()
    )
    more = f"Add a kind again for other numbers. A set has up to {MOST_PROBLEMS} problems."
    return [
        el("h2", "1. Describe the set"),
        el("label.row", el("span.label", "Title"), title),
        choice(scene, "mode", "Mode", {GRADED: "Graded", PRACTICE: "Practice"}),
        el("p.hint", MODE_HINTS[scene["mode"]]),
        el("h2", "2. Add problems"),
        el("p.hint", more),
        *topics,
    ]


def _link(state: State) -> list[Element | None]:
    homework = set_of(state.scene)
    sharing: list[Element | None] = [
        el("p.blank", "Your problems and their link will appear here.")
    ]
    if homework:
        trial = link_to(state, WORKING, homework, "Try it as a student")
        link = link_to_copy(state, WORKING, homework.query)
        sharing = [_chosen(list(homework.kinds)), *link, el("p", FINAL), el("p", trial)]
    marking = link_to(state, MARKING, homework, "Mark hand-ins")
    return [
        el("h2", "3. Check your set, and give out its link"),
        *sharing,
        el("h2", "4. Mark what comes back"),
        el("p", marking, " takes the files or the codes, and gives you a spreadsheet."),
        caution(),
    ]


def view(state: State) -> Element:
    return paper("Set homework", INTRODUCTION, columns(_form(state.scene), _link(state)))


PAGE = SetPage(
    COMPOSING,
    "Set homework",
    view,
    options=SET_OPTIONS,
    edits=named_edits(name_set, add_problem, remove_problem, move_problem),
)
