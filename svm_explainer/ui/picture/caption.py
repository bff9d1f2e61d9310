"""A caption that records the settings behind a picture."""

from svm_engine import KERNELS

from ...figures.optimum import C
from ...live import Element, Live, Text, Value, text
from ...live.elements import classes_of, descendants
from ...scene import Scene
from .charts import text_of

PARAMETER_NAMES = {"gamma": "γ = {value:4g}", "degree": "degree {value}"}


def _c_shown(scene: Scene, elements: list[Element]) -> Value:
    """Follow the slider for c or, as in the steps on ν, another that decides it."""
    specs = [element["spec"] for element in elements if "spec" in element]
    if any(spec.get("name") == "c" for spec in specs):
        return C
    facts = (spec.get("facts", {}).get("c") for spec in specs)
    return next((c for c in facts if isinstance(c, Live)), scene.c)


def _reading(name: str, value: Text) -> Text:
    """A symbol joins the list of settings. A dial with words for a name gets a sentence."""
    template = ", {name} = {value}" if len(name) == 1 else ". {name}: {value}"
    return text(template, name=name, value=value)


def _other_dials(elements: list[Element]) -> list[Text]:
    dials = (element["children"] for element in elements if "dial" in classes_of(element))
    return [
        _reading("".join(map(str, label["children"])), text_of(value))
        for label, track, value in dials
        if track["spec"]["name"] not in PARAMETER_NAMES
    ]


def has_settings(view: Element) -> bool:
    """Say whether the scene's SVM is what the picture shows."""
    return not any(element.get("without_caption") for element in descendants(view))


def caption(scene: Scene, view: Element) -> Text:
    """Settings that differ between the panels of a comparison are left to the panels' titles."""
    elements = list(descendants(view))
    differing = {name for element in elements for name in element.get("compares", ())}
    kernel, parts = KERNELS[scene.kernel], list[Text]()
    if "kernel" not in differing:
        parts.append(f"{kernel.title} kernel")
        parts += [text(PARAMETER_NAMES[name], value=scene[name]) for name in kernel.parameters]
    if scene.hard:
        parts.append("hard margin")
    elif "c" not in differing:
        parts.append(text("c = {c:4g}", c=_c_shown(scene, elements)))
    if not scene.bias:
        parts.append("no bias")
    if scene.balance_classes and not scene.hard:
        parts.append("balanced classes")
    listed = [piece for part in parts for piece in (", ", part)][1:]
    return Live("join", *listed, *_other_dials(elements))
