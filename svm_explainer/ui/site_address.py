"""Reads the address of the site that shared links should point to."""

import re
from collections.abc import Collection

from ..common import quote
from ..scene import SceneError

SITE_LENGTH = 300  # characters
LAST_PORT = 65_535
SET_SITE = "set_site"  # the one edit that changes the browser's own setting, and no scene
WEB_ADDRESS = re.compile(
    r"((?P<scheme>https?)://)?"
    r"(?P<host>[\w-]+(\.[\w-]+)*|\[[\da-f:]+\])(:(?P<port>\d+))?"
    r"(?P<path>/[^\s<>\"\\]*)?",
    re.IGNORECASE,
)
WITHOUT_CERTIFICATE = re.compile(r"localhost|.*\.local|[\d.]+|\[.*")  # as a rule


def site_address(entry: str, pages: Collection[str]) -> str:
    """Return the home address of a site, from any of its addresses as people paste them.

    It ends in a slash. An empty entry gives an empty address, which means no site.
    """
    if not entry.strip():
        return ""
    pasted = re.split("[?#]", entry)[0].strip().strip("<>\"'").rstrip(".")
    found = WEB_ADDRESS.fullmatch(pasted) if len(pasted) <= SITE_LENGTH else None
    # Without a dot, a scheme or a port, a word is more likely a folder's name than a host's.
    bare_word = re.fullmatch(r"(?!localhost\b)[\w-]+(/.*)?", pasted)
    if not found or bare_word or int(found["port"] or 0) > LAST_PORT:
        raise SceneError(
            f"{quote(entry.strip())} is not a web address. "
            "Enter one like https://name.github.io/svm-explainer/."
        )
    host = found["host"].lower()
    if host == "github.com":
        raise SceneError("That is a repository. Its site’s address is under Settings, Pages.")
    scheme = found["scheme"] or ("http" if WITHOUT_CERTIFICATE.fullmatch(host) else "https")
    port = f":{found['port']}" if found["port"] else ""
    folders = [name for name in (found["path"] or "").split("/") if name not in ("", "index.html")]
    if folders and folders[-1] in pages:
        folders.pop()
    return "/".join([f"{scheme.lower()}://{host}{port}", *folders, ""])
