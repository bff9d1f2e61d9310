"""The panel with the link to a scene, its QR code, and what the link hides or locks."""

import html
import re
from collections.abc import Sequence
from dataclasses import replace

import segno

from ..live import Element, choose, edit, el, variable
from ..page import State, memo
from ..scene import Scene, Workspace
from .controls import button, row
from .site_address import SET_SITE

QR_LENGTH = 700  # characters; a denser code cannot be scanned from a projector
QUIET_ZONE = 4  # modules of white that a scanner needs around the code
STATIC_HOST_LENGTH = 8000  # characters; by default nginx refuses an address of over 8 KB
THIS_COMPUTER = re.compile(r"https?://(localhost|127\.0\.0\.1|\[::1\])[:/]")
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


def _page_address(state: State, page: str) -> str:
    """Return a page's address for others. A static site has a folder for each page."""
    seen_from = replace(state, address=state.site, folders=True) if state.site else state
    return seen_from.address_of(page)


def _site_row(state: State) -> Element:
    box = el(
        "input.link",
        value=state.site,
        placeholder=state.address,
        aria_label="Site",
        title="Links, embeds and QR codes point to this address. This browser remembers it.",
        inputmode="url",
        autocapitalize="off",
        spellcheck="false",
        on={"change": edit(SET_SITE)},
    )
    clear = button("Clear", on=edit(SET_SITE, value=""), disabled=not state.site)
    return row(el("span.label", "Site"), box, clear)


def _warning(state: State, link: str) -> Element | None:
    """Say where the link or the embed code will not work."""
    if THIS_COMPUTER.match(link):
        warning = (
            "This address works on this computer only. "
            "For a class, enter your site’s address above, or run svm-explainer --lan."
        )
    elif link.startswith("http://"):
        warning = (
            "Browsers block this http:// embed inside an https:// page, as on most course "
            "systems. Use the link there, or enter an https:// site above."
        )
    elif state.site and len(link) > STATIC_HOST_LENGTH:
        warning = "Some hosts refuse a link this long. Try it first, or save a scene file."
    else:
        return None
    return el("p.hint", warning)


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


def link_to_copy(state: State, page: str, query: str) -> list[Element | None]:
    """A link to give out, with the site that it points to."""
    link = f"{_page_address(state, page)}?{query}"
    warning = _warning(state, link) if THIS_COMPUTER.match(link) else None
    return [_site_row(state), _copyable("link", "Link", link), warning]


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


def share_panel(state: State) -> Sequence[Element | None]:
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
    link = f"{_page_address(state, state.page.name)}?{query}"
    frame = f'<iframe src="{html.escape(link)}&amp;embed=true" width="100%" height="720"></iframe>'
    return [
        _site_row(state),
        _copyable("link", "Link", link),
        _copyable("embed", "Embed", frame),
        _warning(state, link),
        _restrictions(scene, "link_hides", "They will not see", HIDEABLE),
        _restrictions(scene, "link_locks", "They cannot change", LOCKABLE),
        memo(_qr_code, link) if len(link) <= QR_LENGTH else el("p.hint", "Too long for a QR code."),
        export,
    ]
