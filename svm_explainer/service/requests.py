"""The shape of a request. One that no browser of ours would send is refused before any work."""

from typing import Any

from ..export import FILES
from ..page import Page

KINDS: dict[str, type] = {
    **dict.fromkeys(("scene", "edit"), dict),
    **dict.fromkeys(("held", "patient", "skipView", "folders"), bool),
    **dict.fromkeys(("address", "download", "site"), str),
    **dict.fromkeys(("known", "lost"), list),
}


class Malformed(ValueError):
    """The request itself is wrong, whatever its scene holds."""


def checked(page: Page, request: Any, download: bool) -> dict[str, Any]:
    """Return the request without its null fields, or raise `Malformed` with the cause."""
    if not isinstance(request, dict):
        raise Malformed("The request is not a JSON object.")
    request = {name: value for name, value in request.items() if value is not None}
    for name, kind in KINDS.items():
        if name in request and not isinstance(request[name], kind):
            raise Malformed(f"The request's {name} is of the wrong type.")
    if not all(isinstance(name, str) for name in request.get("known", ())):
        raise Malformed("The request's known arrays must be named by text.")
    if "edit" in request and not isinstance(request["edit"].get("operation"), str):
        raise Malformed("The request's edit does not name its operation.")
    offered = request.get("download") in FILES | page.downloads
    if download and not (offered and request.get("scene")):
        raise Malformed("A download needs a scene, and the name of a file that this page offers.")
    return request


def points_in(request: dict[str, Any]) -> int:
    """Count the points of the scene that came with the request, without reading them."""
    points = request.get("scene", {}).get("points")
    return len(points) if isinstance(points, list) else 0
