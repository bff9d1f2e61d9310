"""The panel with the link to a scene, its QR code, and what the link hides or locks."""

import html
from dataclasses import replace
from urllib.parse import urlsplit

import segno

from ..live import Element, choose, edit, el, variable
from ..page import State, memo
from ..scene import Scene, Workspace
from .controls import button, row

QR_LENGTH = 700  # characters; a denser code cannot be scanned from a projector
QUIET_ZONE = 4  # modules of white that a scanner needs around the code
HIDEABLE = {
    "answer": "the answer",
    "charts": "the charts",
    "steps": "a lesson’s text",
    "menu": "Share and Export",
    "navigation": "the other pages",
}
LOCKABLE = {
    "points": "the points",
    "example": "the example",
    "kernel": "the kernel",
    "formulation": "the kind of margin",
    "c": "c",
    "zoom": "the zoom",
}


def _qr_code(link: str) -> Element:
    rows = segno.make(link, error="L", micro=False).matrix
    dark = (f"M{x} {y}h1v1h-1z" for y, bits in enumerate(rows) for x, on in enumerate(bits) if on)
    size = len(rows) + 2 * QUIET_ZONE
    frame = f"{-QUIET_ZONE} {-QUIET_ZONE} {size} {size}"
    return el(
        "svg.qr", el("path", d="".join(dark)), viewBox=frame, role="img", aria_label="QR code"
    )


def _copyable(name: str, label: str, content: str) -> Element:
    title = choose(variable("copied") == content, "Copied", "Copy")
    return row(
        el("span.label", label),
        el("input.link", value=content, readonly="", id=f"svm-{name}", aria_label=label),
        button(title, on={"do": "copy", "from": f"#svm-{name}"}),
    )


def _restrictions(scene: Scene, setting: str, label: str, titles: dict[str, str]) -> Element:
    chips = (
        button(
            title,
            on=edit("set", **{setting: sorted({*scene[setting]} ^ {name})}),
            pressed=name in scene[setting],
            kind="chip",
        )
        for name, title in titles.items()
    )
    return el("div.chips", el("span", label), *chips, role="group", aria_label=label)


def _for_receiver(state: State) -> Workspace:
    scene = state.page.shared(state.workspace.scene)
    scene = scene.set(hide=scene.hide + scene.link_hides, lock=scene.lock + scene.link_locks)
    return replace(state.workspace, scene=scene)


def share_panel(state: State) -> list[Element]:
    scene, shared = state.scene, _for_receiver(state)
    query, whole = state.page.link(shared)
    export = el(
        "div.offer",
        el("span", "A picture, a table, a script or a scene file"),
        button("Export…", on=edit("set", panel="export")),
    )
    if shared.scene.points.origin == "upload":
        return [
            el("p", "These points came from your file, so they stay in this tab and out of links."),
            row(button("Put the points in the link", on=edit("share_points"), kind="primary")),
            export,
        ]
    if not whole:
        return [el("p", "These are too many points for a link. Save a scene file."), export]
    link = f"{state.address_of(state.page.name)}?{query}"
    frame = f'<iframe src="{html.escape(link)}&amp;embed=true" width="100%" height="720"></iframe>'
    parts = [
        _copyable("link", "Link", link),
        _copyable("embed", "Embed", frame),
        _restrictions(scene, "link_hides", "They will not see", HIDEABLE),
        _restrictions(scene, "link_locks", "They cannot change", LOCKABLE),
        memo(_qr_code, link) if len(link) <= QR_LENGTH else el("p.hint", "Too long for a QR code."),
    ]
    if urlsplit(state.address).hostname in ("localhost", "127.0.0.1"):
        advice = "This address works on this computer only. For a class, run svm-explainer --lan."
        parts.append(el("p.hint", advice))
    return [*parts, export]
