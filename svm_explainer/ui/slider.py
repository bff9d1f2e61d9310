"""Sliders that report while they are held: a general one, a player, and the one for c."""

import math
from collections.abc import Sequence
from typing import TypedDict, Unpack

import numpy as np

from svm_engine import Path, Vector

from ..figures.chart import power_of_ten
from ..figures.optimum import C, Optimum, Sweep, decades
from ..live import Element, choose, el, keep, play, slide, text, variable
from ..scene import Scene
from .controls import box, button, control, group

USUAL_EFFECTS = ("a wide margin", "a closer fit")  # of a small and a large c


def slider(
    name: str,
    value: float,
    low: float,
    high: float,
    label: str,
    *,
    log: bool = False,
    whole: bool = False,
    local: bool | tuple[float, float] = False,
    seconds: float = 8,
    provisional: bool = False,
    disabled: bool = False,
) -> Element:
    """A slider for a setting or a page's option; `variable(name)` follows it at once.

    local: the view depends on it only through that variable (everywhere, or within a range), so
    nothing is sent until it is released. seconds: how long a sweep from end to end plays.
    """
    spec = {
        "name": name,
        "value": value,
        "now": variable(name),  # so that the thumb follows keys and sweeps too
        "range": [min(low, value), max(high, value)],
        "log": log,
        "whole": whole,
        "local": (low, high) if local is True else local,
        "seconds": seconds,
        "provisional": provisional,
    }
    element = el("input", data_key=f"slider {name}", aria_label=label, disabled=disabled)
    return element | {"widget": "slider", "spec": spec}


class DialKind(TypedDict, total=False):
    """The keywords of `slider` that a dial passes on."""

    log: bool
    whole: bool
    local: bool | tuple[float, float]
    seconds: float
    disabled: bool


def dial(
    scene: Scene, name: str, label: str, low: float, high: float, **kind: Unpack[DialKind]
) -> Element:
    """A slider with its name and value."""
    shown = el("span.value", text("{value}", value=variable(name)), aria_hidden="true")
    track = slider(name, scene[name], low, high, label, **kind)
    return el("div.field.dial", el("span.label", label), track, shown)


def play_button(name: str, what: str, disabled: bool = False) -> Element:
    playing = variable(f"{name}.playing") == 1
    label = choose(playing, f"Pause {what}", f"Play {what}")
    icon = el("span.play", data_playing=playing)
    return button(
        icon, on=play(name), kind="icon", aria_label=label, title=label, disabled=disabled
    )


def player(name: str, frame: int, last: int, label: str, seconds: float) -> Element:
    """Play, step and scrub through frames 0 to `last`, which the view holds."""
    buttons = group(
        f"Move through the {label}s",
        button("«", on=slide(name, to=0), kind="icon", aria_label="Back to the start"),
        button("‹", on=slide(name, by=-1), kind="icon", aria_label=f"One {label} back"),
        play_button(name, f"the {label}s"),
        button("›", on=slide(name, by=1), kind="icon", aria_label=f"One {label} forward"),
    )
    track = slider(name, min(frame, last), 0, last, label, whole=True, local=True, seconds=seconds)
    return el(
        "div.player",
        buttons,
        el("div.track", track),
        data_key="player",
    )


def _scale(low: float, high: float, marks: Vector | Sequence[float]) -> Element:
    """The decades, and a mark at each c where the set of support vectors changes."""
    first, last = round(math.log10(low)), round(math.log10(high))
    at = np.unique(np.rint(400 * (np.log10(marks) - first) / (last - first)).astype(int))
    ticks = el("path", d="".join(f"M{place} 0v1" for place in at))
    names = (el("span", power_of_ten(power)) for power in range(first, last + 1))
    return el(
        "div.scale",
        el("svg.spoiler", ticks, viewBox="0 0 400 1", preserveAspectRatio="none"),
        el("div.decades", *names),
        data_key="scale",
        aria_hidden="true",
    )


def support_changes(path: Path) -> Vector:
    """Return each c at which a point becomes a support vector, or stops being one."""
    return path.events.c[(path.events.before == 0) | (path.events.after == 0)]


def c_slider(
    scene: Scene,
    best: Optimum | None,
    editable: bool = True,
    playable: bool = False,
    effects: tuple[str, str] = USUAL_EFFECTS,
) -> Element:
    """The slider for c. Without an optimum whose path it can follow, round trips answer it.

    `effects` are what a small and a large c bring about.
    """
    sweep, path = (best.sweep, best.path) if best else (None, None)
    changes = support_changes(path) if path else None
    awaited = best is not None and not sweep
    return c_slider_over(scene, sweep, changes, awaited, editable, playable, effects)


def c_slider_over(
    scene: Scene,
    sweep: Sweep | None,
    changes: Vector | None,
    awaited: bool,
    editable: bool = True,
    playable: bool = False,
    effects: tuple[str, str] = USUAL_EFFECTS,
) -> Element:
    """The same for a view of several SVMs, which follows c by itself if it gives their `changes`.

    awaited: whether the sweep is still being computed.
    """
    low, high = (sweep.low, sweep.high) if sweep else decades(scene.c)
    scale = _scale(low, high, changes if changes is not None and (editable or playable) else [])
    provisional = awaited and not scene.hard
    track = slider(
        "c",
        scene.c,
        low,
        high,
        "c",
        log=True,
        local=changes is not None or bool(sweep and sweep.sketch),
        seconds=12,
        provisional=provisional,
        disabled=scene.hard,
    )
    if scene.hard:
        note = el("span.label", "A hard margin lets no point in, so it has no c to set.")
        return control(scene, "c", el("div", track, hidden=True), note, kind="player")
    if editable:
        value = el("label.field", "c =", box("c", C, "Value of c"))
    else:
        value = el("span.steady", text("c = {c:3g}", c=C))
    ends = el(
        "div.ends",
        el("span", "← small c: ", el("span.wide", "slack is cheap, "), effects[0]),
        el("span", "large c: ", el("span.wide", "slack is costly, "), f"{effects[1]} →"),
    )
    return control(
        scene,
        "c",
        play_button("c", "c") if editable or playable else None,
        el("div.track", ends, track, keep("scale", scale) if provisional else scale),
        value,
        kind="player",
    )
